rule_files: [../../../../../charts/fission-all/files/monitoring/alerts.yaml]
tests:
  - name: a failure alerts when it has lasted, and across a change of leader
    interval: 1m
    input_series:
      - {series: 'fission_nswatcher_tenants{phase="failed", pod="a"}', values: 0 1 1 0 2 2 2 stale}
      - {series: 'fission_nswatcher_tenants{phase="failed", pod="b"}', values: _x7 2 2 2 0}
      - {series: 'fission_nswatcher_tenants{phase="active", pod="a"}', values: 9x10}
    alert_rule_test:
      - {alertname: FissionTenantFailed, eval_time: 8m}
      - alertname: FissionTenantFailed
        eval_time: 9m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: "Failed Fission tenants: 2"
              description: Run `nswatcher status --phase=failed` for the reasons, then `nswatcher doctor NAMESPACE`.
      - {alertname: FissionTenantFailed, eval_time: 10m}

  - name: one old tenant is stuck, and a stream of new ones is not
    interval: 1m
    input_series:
      - {series: 'fission_nswatcher_longest_wait_seconds{phase="removing"}', values: 0+60x10}
      - {series: 'fission_nswatcher_longest_wait_seconds{phase="registering"}', values: 2x10}
    alert_rule_test:
      - {alertname: FissionTenantStuck, eval_time: 6m}
      - alertname: FissionTenantStuck
        eval_time: 7m
        exp_alerts:
          - exp_labels: {severity: warning, phase: removing}
            exp_annotations:
              summary: A Fission tenant has been removing for over 5 minutes
              description: Run `nswatcher status --phase=removing` to see what it waits for.

  - name: a handover is silent, but standbys alone or no pod at all are not
    interval: 1m
    input_series:
      - {series: 'fission_nswatcher_leader{pod="a"}', values: 1 1 stale}
      - {series: 'fission_nswatcher_leader{pod="b"}', values: 0 0 0 1 1 0 0 0 0 stale}
    alert_rule_test:
      - {alertname: FissionWatcherNoLeader, eval_time: 2m}
      - {alertname: FissionWatcherNoLeader, eval_time: 4m}
      - alertname: FissionWatcherNoLeader
        eval_time: 7m
        exp_alerts: &noLeader
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No Fission namespace watcher is leading
              description: Functions keep running, but no tenant is onboarded, healed or removed. Run `nswatcher doctor --release`.
      - {alertname: FissionWatcherNoLeader, eval_time: 20m, exp_alerts: *noLeader}

  - name: a tenant alerts when most of its calls fail, but not for a pause, a missing key or a few errors
    interval: 1m
    input_series:
      - {series: 'fission_gateway_calls_total{function_namespace="never", function_name="a", outcome="did_not_load"}', values: 0+2x20}
      - {series: 'fission_gateway_calls_total{function_namespace="full", function_name="a", outcome="ok"}', values: 0+10x20}
      - {series: 'fission_gateway_calls_total{function_namespace="full", function_name="a", outcome="error"}', values: 0+6x20}
      - {series: 'fission_gateway_refusals_total{function_namespace="full", cause="quota"}', values: 0+6x20}
      - {series: 'fission_gateway_calls_total{function_namespace="fine", function_name="a", outcome="ok"}', values: 0+10x20}
      - {series: 'fission_gateway_calls_total{function_namespace="fine", function_name="b", outcome="error"}', values: 0+9x20}
      - {series: 'fission_gateway_calls_total{function_namespace="fine", function_name="a", outcome="refused"}', values: 0+90x20}
      - {series: 'fission_gateway_refusals_total{function_namespace="fine", cause="denied"}', values: 0+90x20}
      - {series: 'fission_gateway_refusals_total{function_namespace="stopped", cause="paused"}', values: 0+90x20}
      - {series: 'fission_gateway_calls_total{function_namespace="quiet", function_name="a", outcome="error"}', values: 0x8 1x11}
    alert_rule_test:
      - {alertname: FissionTenantCallsFail, eval_time: 4m}
      - alertname: FissionTenantCallsFail
        eval_time: 13m
        exp_alerts:
          - exp_labels: {severity: warning, function_namespace: never}
            exp_annotations:
              summary: Most calls of the Fission tenant never fail
              description: Run `nswatcher top never` for the functions, then `nswatcher doctor never`.
          - exp_labels: {severity: warning, function_namespace: full}
            exp_annotations:
              summary: Most calls of the Fission tenant full fail
              description: Run `nswatcher top full` for the functions, then `nswatcher doctor full`.
