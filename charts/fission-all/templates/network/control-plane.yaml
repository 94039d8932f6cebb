{{- /*
Who may reach the control plane. The kubelet's probes and port-forwards are not subject to NetworkPolicies.
The watcher dials the router's internal port to learn whether these policies are enforced, so no rule may admit it there.
*/}}
{{- $multitenant := include "fission.multitenant" . }}
{{- if or .Values.networkPolicy.enabled (include "fission.network.isolatesTenants" .) }}
{{- $static := include "fission.staticNamespaces" . | splitList "," | toJson }}
{{- $tunnel := include "fission.network.tunnel" . }}

{{- include "fission.network.policy" (list . "executor-allow-internal" .Release.Namespace) }}
  podSelector:
    matchLabels: {svc: executor}
  policyTypes: [Ingress]
  ingress:
    {{- include "fission.network.probes" . | nindent 4 }}
    {{- include "fission.network.metrics" . | nindent 4 }}
    - ports: [{protocol: TCP, port: 8888}{{ $tunnel }}]
      from:
        - podSelector:
            matchLabels: {application: fission-router, svc: router}

{{- include "fission.network.policy" (list . "router-allow-ingress" .Release.Namespace) }}
  podSelector:
    matchLabels: {application: fission-router, svc: router}
  policyTypes: [Ingress]
  ingress:
    {{- include "fission.network.probes" . | nindent 4 }}
    {{- include "fission.network.metrics" . | nindent 4 }}
    - ports: [{protocol: TCP, port: 8888}{{ $tunnel }}]
    {{- if $multitenant }}
    {{- /* The gateway finds out for itself who calls these two. The CLI's calls come from the API server. */}}
    - ports: [{protocol: TCP, port: 8887}, {protocol: TCP, port: 8443}]
    {{- include "fission.network.metrics" . | replace "8080" "8081" | nindent 4 }}
    {{- end }}
    {{- /* A stopping gateway hands the calls that it has queued to another. */}}
    - ports: [{protocol: TCP, port: {{ include "fission.routerInternalPort" . }}}]
      from:
        - podSelector:
            matchExpressions:
              - {key: svc, operator: In, values: [kubewatcher, mcp, mqtrigger, timer{{ if $multitenant }}, router{{ end }}]}
        {{- if and .Values.mqt_keda.enabled (not .Values.internalAuth.enabled) (not .Values.networkPolicy.enabled) }}
        # KEDA's connectors have no label in common. Only static namespaces are trusted with this port, which calls any function.
        - namespaceSelector:
            matchExpressions:
              - {key: kubernetes.io/metadata.name, operator: In, values: {{ $static }}}
        {{- end }}

{{- include "fission.network.policy" (list . "storagesvc-allow-internal" .Release.Namespace) }}
  podSelector:
    matchLabels: {application: fission-storage, svc: storagesvc}
  policyTypes: [Ingress]
  ingress:
    {{- include "fission.network.probes" . | nindent 4 }}
    {{- include "fission.network.metrics" . | nindent 4 }}
    - ports: [{protocol: TCP, port: 8000}{{ $tunnel }}]
      from:
        {{- $served := list (printf "{key: kubernetes.io/metadata.name, operator: In, values: %s}" $static) }}
        {{- if $multitenant }}
        {{- $served = append $served `{key: fission.io/served, operator: In, values: ["true"]}` }}
        - podSelector:
            matchLabels: {application: fission-router, svc: router}
        {{- end }}
        {{- range $served }}
        - namespaceSelector:
            matchExpressions: [{{ . }}]
          podSelector:
            matchExpressions:
              - {key: executorType, operator: In, values: [poolmgr, newdeploy]}
        - namespaceSelector:
            matchExpressions: [{{ . }}]
          podSelector:
            matchLabels: {owner: buildermgr}
        {{- end }}

{{- /* The API server is often no pod at all, so no selector can name it. */}}
{{- include "fission.network.policy" (list . "webhook-server-allow-apiserver" .Release.Namespace) }}
  podSelector:
    matchLabels: {application: fission-webhook, svc: webhook-service}
  policyTypes: [Ingress]
  ingress:
    {{- include "fission.network.probes" . | nindent 4 }}
    {{- include "fission.network.metrics" . | nindent 4 }}
    - ports: [{protocol: TCP, port: 9443}{{ if $multitenant }}, {protocol: TCP, port: 4443}{{ end }}]

{{- if include "fission.network.isolatesTenants" . }}
{{- /* This closes every other pod of the release to tenants, whatever its sidecars listen on. Users' pods may share the namespace. */}}
{{- include "fission.network.policy" (list . "components-deny-tenants" .Release.Namespace) }}
  podSelector:
    matchLabels: {{- include "fission.podLabels" . | nindent 6 }}
    matchExpressions:
      - {key: svc, operator: Exists}
      - {key: svc, operator: NotIn, values: [executor, router, storagesvc, webhook-service]}
  policyTypes: [Ingress]
  ingress:
    {{- include "fission.network.probes" . | nindent 4 }}
    - from: [{{ include "fission.network.outsiders" . }}]

{{- /* Without a login the MCP server calls every tenant's tools for anyone, so then it stays closed to tenants. */}}
{{- if and .Values.mcp.enabled .Values.authentication.enabled }}
{{- include "fission.network.policy" (list . "mcp-allow-callers" .Release.Namespace) }}
  podSelector:
    matchLabels:
      {{- include "fission.podLabels" . | nindent 6 }}
      svc: mcp
  policyTypes: [Ingress]
  ingress:
    {{- include "fission.network.probes" . | nindent 4 }}
    - ports: [{protocol: TCP, port: {{ .Values.mcp.port | default 8890 | int }}}{{ $tunnel }}]
{{- end }}
{{- end }}
{{- end }}
