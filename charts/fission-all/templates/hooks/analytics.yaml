{{/* fission.report is called with the root's fields and an "action", which is the hook's name or "yaml-post-install". */}}
{{- define "fission.report" }}
{{- $isHook := ne .action "yaml-post-install" }}
selector: {svc: analytics}
{{- if $isHook }}
name: {{ include "fission.hookName" (list . .action) | quote }}
annotations:
  helm.sh/hook: {{ .action }}
  helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
{{- else }}
{{- /* A Job's pod cannot be changed, so its name follows the text of the hook that has the same pod. */}}
{{- $twin := include "fission.job" (list (dict "action" "post-install" "Values" .Values "Chart" .Chart "Release" .Release) "fission.report" dict) }}
name: {{ include "fission.hookName" (list . (printf "report-%s" (sha256sum $twin | trunc 8))) | quote }}
{{- end }}
container:
  name: report
  image: {{ include "fission.image" (list .Values.repository .Values.postInstallReportImage .Values.imageTag) | quote }}
  command: [/reporter]
  args: [event, -c, fission-use, -a, {{ if $isHook }}helm-{{ end }}{{ .action }}, -l, {{ printf "%s-%s" .Chart.Name .Chart.Version | quote }}]
  env:
    {{- include "fission.env" (dict "GA_TRACKING_ID" (include "fission.text" .Values.gaTrackingID)) | nindent 4 }}
pod:
  automountServiceAccountToken: false
{{- end }}

{{- $actions := list }}
{{- if .Values.analytics }}{{ $actions = list "post-install" "post-upgrade" }}{{ end }}
{{- if .Values.analyticsNonHelmInstall }}{{ $actions = append $actions "yaml-post-install" }}{{ end }}
{{- range $actions }}
---
{{ include "fission.job" (list (dict "action" . "Values" $.Values "Chart" $.Chart "Release" $.Release) "fission.report" dict) }}
{{- end }}
