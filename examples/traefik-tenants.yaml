# A rate limit and a login for each tenant, as a file for Traefik's file provider:
#   traefik --entryPoints.web.address=:8000 --providers.file.filename=traefik-tenants.yaml
# Each tenant's logins are in /etc/traefik/users/TENANT, as htpasswd writes them. The paths are those of the default
# route ownership. Install Fission with routerServiceType=ClusterIP, so that outside callers cannot go around Traefik.
http:
  services:
    fission:
      loadBalancer:
        servers: [{url: "http://router.fission"}]
  routers:
    {{- range $tenant := list "team-a" "team-b" }}
    {{ $tenant }}:
      rule: Path(`/{{ $tenant }}`) || PathPrefix(`/{{ $tenant }}/`)
      service: fission
      # The limit comes before the login, because checking a password costs more than the call.
      middlewares: [{{ $tenant }}-name, {{ $tenant }}-limit, {{ $tenant }}-login]
    {{- end }}
  middlewares:
    {{- range $tenant := list "team-a" "team-b" }}
    # Traefik would otherwise count each caller's address apart.
    {{ $tenant }}-name:
      headers:
        customRequestHeaders: {X-Tenant: "{{ $tenant }}"}
    {{ $tenant }}-limit:
      rateLimit:
        average: 20
        burst: 5
        sourceCriterion: {requestHeaderName: X-Tenant}
    {{ $tenant }}-login:
      basicAuth:
        usersFile: /etc/traefik/users/{{ $tenant }}
        removeHeader: true
    {{- end }}
