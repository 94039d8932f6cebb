groups:
  - name: fission-nswatcher
    rules:
      - alert: FissionTenantFailed
        expr: max(fission_nswatcher_tenants{phase="failed"}) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "Failed Fission tenants: {{ $value }}"
          description: Run `nswatcher status --phase=failed` for the reasons, then `nswatcher doctor NAMESPACE`.
      # The alert goes by age, not by count: with steady arrivals some tenant is always registering.
      - alert: FissionTenantStuck
        expr: max by (phase) (fission_nswatcher_longest_wait_seconds) > 300
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: A Fission tenant has been {{ $labels.phase }} for over 5 minutes
          description: Run `nswatcher status --phase={{ $labels.phase }}` to see what it waits for.
      - alert: FissionWatcherNoLeader
        expr: absent(fission_nswatcher_leader == 1)
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: No Fission namespace watcher is leading
          description: Functions keep running, but no tenant is onboarded, healed or removed. Run `nswatcher doctor --release`.
  - name: fission-calls
    rules:
      # A call to a paused tenant, without its key or to no route is the caller's fault or the operator's wish, and is left out.
      - record: tenant:fission_gateway_failures:increase5m
        expr: >-
          sum by (function_namespace) (
            increase(fission_gateway_calls_total{outcome!~"ok|refused"}[5m]) or
            increase(fission_gateway_refusals_total{cause=~"limit|quota|unavailable"}[5m]))
      # A tenant that has never had a good call has no series of them.
      - alert: FissionTenantCallsFail
        expr: >-
          tenant:fission_gateway_failures:increase5m >= 3 unless on (function_namespace)
          sum by (function_namespace) (increase(fission_gateway_calls_total{outcome="ok"}[5m])) >= tenant:fission_gateway_failures:increase5m
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Most calls of the Fission tenant {{ $labels.function_namespace }} fail
          description: Run `nswatcher top {{ $labels.function_namespace }}` for the functions, then `nswatcher doctor {{ $labels.function_namespace }}`.
