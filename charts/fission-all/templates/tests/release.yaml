{{- define "fission.test" }}
name: {{ printf "%s-test" .Release.Name | quote }}
selector: {svc: release-test}
annotations:
  helm.sh/hook: test
  helm.sh/hook-delete-policy: before-hook-creation
{{- if include "fission.multitenant" . }}
program: watcher
container:
  name: doctor
  args: [doctor, --release, --wait=2m, {{ printf "--namespace=%s" .Release.Namespace | quote }}]
pod:
  serviceAccountName: fission-doctor
{{- else }}
{{- /* Without tenants the watcher's image may not exist. The router is ready only once it has read its routes. */}}
container:
  name: router
  image: {{ include "fission.mirroredImage" (list . .Values.busyboxImage "busybox") | quote }}
  command:
    - sh
    - -c
    - for try in $(seq 60); do wget -O /dev/null http://router.{{ .Release.Namespace }}/readyz && exit; sleep 2; done; exit 1
pod:
  serviceAccountName: fission-webhook
  automountServiceAccountToken: false
{{- end }}
{{- end }}

{{- $security := .Values.multitenant.watcher.securityContext }}
{{- if not (include "fission.multitenant" .) }}
{{- /* BusyBox runs as root unless it is given a user: the router's, the one that OpenShift picks, or nobody. */}}
{{- $security = .Values.router.securityContext | default dict }}
{{- $unnamed := not (and $security.enabled $security.runAsUser) }}
{{- if and $unnamed (not (.Capabilities.APIVersions.Has "security.openshift.io/v1")) }}{{ $security = dict "enabled" true "runAsUser" 65534 }}{{ end }}
{{- end }}
{{ include "fission.barePod" (list . "fission.test" (dict "securityContext" $security)) }}
