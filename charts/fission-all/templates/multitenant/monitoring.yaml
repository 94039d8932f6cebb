{{- if include "fission.multitenant" . }}
{{- $monitoring := include "fission.first" (list .Values.serviceMonitor.namespace .Release.Namespace) }}
{{- if .Values.serviceMonitor.enabled }}
---
apiVersion: v1
kind: Service
{{ include "fission.metadata" (list . "nswatcher-metrics" (dict "svc" "nswatcher")) }}
spec:
  clusterIP: None
  selector: {svc: nswatcher}
  # A watcher that is not ready must still be able to report that it does not lead.
  publishNotReadyAddresses: true
  ports:
    - {name: metrics, port: 8080, targetPort: metrics}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
{{ include "fission.metadata" (list . "nswatcher-monitor" .Values.serviceMonitor.additionalServiceMonitorLabels $monitoring) }}
spec:
  namespaceSelector:
    matchNames: [{{ quote .Release.Namespace }}]
  selector:
    matchLabels: {svc: nswatcher}
  endpoints:
    - port: metrics
{{- end }}
{{- if or .Values.serviceMonitor.enabled .Values.multitenant.alerts.enabled .Values.grafana.dashboards.enable }}
---
{{- /* A pod's annotations can name one port, which in the router's pod is the engine's. */}}
apiVersion: v1
kind: Service
{{ include "fission.metadata" (list . "gateway-metrics" (dict "svc" "gateway")) }}
  {{- if not .Values.serviceMonitor.enabled }}
  annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8081"}
  {{- end }}
spec:
  clusterIP: None
  selector: {svc: router}
  # A gateway that drains is not ready, and still counts its last calls.
  publishNotReadyAddresses: true
  ports:
    - {name: metrics, port: 8081, targetPort: gateway-metrics}
{{- end }}
{{- if .Values.serviceMonitor.enabled }}
---
{{ include "fission.monitor" (list . "ServiceMonitor" "gateway" "gateway" .Values.serviceMonitor.namespace .Values.serviceMonitor.additionalServiceMonitorLabels) }}
  endpoints:
    - port: metrics
{{- end }}
{{- if .Values.multitenant.alerts.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
{{ include "fission.metadata" (list . "fission-nswatcher" .Values.multitenant.alerts.labels $monitoring) }}
spec:
  {{- .Files.Get "files/monitoring/alerts.yaml" | trim | nindent 2 }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
{{ include "fission.metadata" (list . "fission-usage" .Values.multitenant.alerts.labels $monitoring) }}
spec:
  {{- .Files.Get "files/monitoring/usage.yaml" | trim | nindent 2 }}
{{- end }}
{{- if .Values.grafana.dashboards.enable }}
---
apiVersion: v1
kind: ConfigMap
{{ include "fission.metadata" (list . "fission-tenants-dashboard" (dict "grafana_dashboard" "1") (include "fission.first" (list .Values.grafana.namespace .Release.Namespace))) }}
data:
  fission-tenants.json: {{ .Files.Get "files/monitoring/dashboard.json" | fromJson | toJson | quote }}
  fission-calls.json: {{ .Files.Get "files/monitoring/calls-dashboard.json" | fromJson | toJson | quote }}
  fission-usage.json: {{ .Files.Get "files/monitoring/usage-dashboard.json" | fromJson | toJson | quote }}
{{- end }}
{{- end }}
