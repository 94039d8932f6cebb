{{/* The sidecar of the builder manager's pod; docs/explanation/architecture.md gives its jobs. The builder manager's HTTP_PROXY is its forward address. */}}
{{- define "fission.sidecars.buildermgr" -}}
{{- if include "fission.multitenant" . }}
- name: builds
  {{- include "fission.sidecar" (list . .Values.buildermgr) | nindent 2 }}
  resources:
    requests: {cpu: 5m, memory: 32Mi}
    limits: {cpu: "1", memory: 768Mi}
  args:
    - builds
    - --builder-manager-url=http://127.0.0.1:8081
    - --forward-address=127.0.0.1:8092
    - --static-namespaces={{ include "fission.staticNamespaces" . }}
    {{- include "fission.limits.flag" . | nindent 4 }}
    - --workers={{ include "fission.builds.workers" . }}
  {{- with include "fission.internalAuthEnv" . }}
  env: {{- . | nindent 4 }}
  {{- end }}
{{- end }}
{{- end }}

{{/* Each build holds one of the builder manager's workers, and the sidecar shares them out. An idle one costs a goroutine. */}}
{{- define "fission.builds.workers" -}}1000{{- end }}
