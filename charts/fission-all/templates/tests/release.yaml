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

{{- /* The router's settings name a user who is not root, which busybox lacks. */}}
{{ include "fission.barePod" (list . "fission.test" (dict "securityContext" (ternary .Values.router.securityContext .Values.multitenant.watcher.securityContext (empty (include "fission.multitenant" .))))) }}
