{{- if include "fission.multitenant" . }}
{{- $labels := include "fission.labels" . | fromYaml }}
{{- $monitoring := include "fission.first" (list .Values.serviceMonitor.namespace .Release.Namespace) }}
{{- if .Values.serviceMonitor.enabled }}
{{- range compact (list "nswatcher" (ternary "archive-pruner" "" (not (empty .Values.storagesvc.archivePruner.enabled)))) }}
---
apiVersion: v1
kind: Service
{{ include "fission.metadata" (list $ (print . "-metrics") (dict "svc" .)) }}
spec:
  clusterIP: None
  selector: {svc: {{ . }}}
  # A watcher that is not ready must still be able to report that it does not lead.
  publishNotReadyAddresses: true
  ports:
    - {name: metrics, port: 8080, targetPort: metrics}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ . }}-monitor
  namespace: {{ quote $monitoring }}
  labels:
    {{- merge (include "fission.textMap" $.Values.serviceMonitor.additionalServiceMonitorLabels | fromJson) $labels | toYaml | nindent 4 }}
spec:
  namespaceSelector:
    matchNames: [{{ quote $.Release.Namespace }}]
  selector:
    matchLabels: {svc: {{ . }}}
  endpoints:
    - port: metrics
{{- end }}
{{- end }}
{{- if .Values.multitenant.alerts.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: fission-nswatcher
  namespace: {{ quote $monitoring }}
  labels:
    {{- merge (include "fission.textMap" .Values.multitenant.alerts.labels | fromJson) $labels | toYaml | nindent 4 }}
spec:
  {{- .Files.Get "files/monitoring/alerts.yaml" | fromYaml | toYaml | nindent 2 }}
{{- end }}
{{- if .Values.grafana.dashboards.enable }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: fission-tenants-dashboard
  namespace: {{ include "fission.first" (list .Values.grafana.namespace .Release.Namespace) | quote }}
  labels:
    {{- merge (dict "grafana_dashboard" "1") $labels | toYaml | nindent 4 }}
data:
  fission-tenants.json: {{ .Files.Get "files/monitoring/dashboard.json" | fromJson | toJson | quote }}
{{- end }}
{{- end }}
