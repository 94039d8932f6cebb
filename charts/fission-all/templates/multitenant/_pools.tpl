{{/*
The sidecar of the executor's pod; docs/explanation/architecture.md gives its jobs. It takes the executor's port, so that the
Service and the router's settings stay as they are. The executor's HTTP_PROXY is its forward address.
*/}}
{{- define "fission.sidecars.executor" -}}
{{- if include "fission.multitenant" . }}
- name: pools
  {{- include "fission.sidecar" (list . .Values.executor) | nindent 2 }}
  resources:
    requests: {cpu: 10m, memory: 56Mi}
    limits: {cpu: "1", memory: 1Gi}
  args:
    - pools
    - --address=:8888
    - --executor-url=http://127.0.0.1:8887
    - --forward-address=127.0.0.1:8092
    - --static-namespaces={{ include "fission.resourceNamespaces" . }}
    {{- include "fission.limits.flag" . | nindent 4 }}
    - --workload-namespaces={{ include "fission.staticNamespaces" . }}
    {{- if ne (.Values.functionNamespace | default "default" | toString) "default" }}
    - --unversioned-namespaces=default
    {{- end }}
    - {{ print "--function-pods=" (include "fission.functionPods" . | fromYaml | toJson) | replace "$" "$$" | quote }}
    {{- include "fission.profiles.sleepFlags" . | nindent 4 }}
  {{- with include "fission.internalAuthEnv" . | trim }}
  env: {{- . | nindent 4 }}
  {{- end }}
  ports:
    - {name: proxy, containerPort: 8888}
  readinessProbe:
    tcpSocket: {port: 8888}
    periodSeconds: 2
  livenessProbe:
    tcpSocket: {port: 8888}
    initialDelaySeconds: 30
{{- end }}
{{- end }}
