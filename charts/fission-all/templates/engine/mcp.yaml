{{- if .Values.mcp.enabled }}
{{- $port := .Values.mcp.port | default 8890 | int }}
{{- $settings := .Values.mcp }}
{{- $extra := .Values.extraCoreComponentPodConfig | default dict }}
apiVersion: apps/v1
kind: Deployment
{{ include "fission.metadata" (list . "mcp" (dict "svc" "mcp" "application" "fission-mcp")) }}
spec:
  {{- include "fission.replicas" $settings.replicas | nindent 2 }}
  selector:
    matchLabels: {svc: mcp}
  template:
    metadata:
      labels:
        {{- include "fission.podLabels" . | nindent 8 }}
        svc: mcp
        application: fission-mcp
      {{- with print (include "fission.keysAnnotation" .) "\n" (include "fission.loginAnnotation" .) | trim }}
      annotations: {{- . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ $extra.serviceAccountName | default "fission-mcp" | quote }}
      securityContext: {{ include "fission.podSecurityContext" (list $settings.securityContext $extra) }}
      {{- include "fission.podSettings" (list . $settings $extra) | nindent 6 }}
      {{- include "fission.initContainers" (list $extra "") | nindent 6 }}
      containers:
        - name: mcp
          {{- include "fission.engineProgram" (list . $settings) | nindent 10 }}
          args: [--mcpPort, "{{ $port }}"]
          ports:
            - {name: mcp, containerPort: {{ $port }}}
            {{- include "fission.pprofPort" . | nindent 12 }}
          {{- include "fission.probes" (list $port "/healthz" "/readyz") | nindent 10 }}
          env:
            {{- include "fission.engineEnv" (list . false) | nindent 12 }}
            {{- include "fission.internalAuthEnv" . | nindent 12 }}
            {{- include "fission.callerEnv" . | nindent 12 }}
            {{- if .Values.authentication.enabled }}
            {{- include "fission.signingKeyEnv" . | nindent 12 }}
            {{- else if .Values.mcp.allowInsecure }}
            - {name: MCP_ALLOW_INSECURE, value: "true"}
            {{- else }}
            {{- fail "mcp.enabled would let anyone call every tool: set authentication.enabled=true, or mcp.allowInsecure=true to accept that" }}
            {{- end }}
            {{- include "fission.profilingEnv" . | nindent 12 }}
          {{- with include "fission.coverageMount" . }}
          volumeMounts: {{- . | nindent 12 }}
          {{- end }}
          resources: {{ include "fission.resources" (list $settings.resources "10m" "32Mi") }}
          securityContext: {{ include "fission.restricted" . }}
        {{- include "fission.extraContainers" $extra.containers | nindent 8 }}
      {{- include "fission.engineVolumes" (list . $extra) | nindent 6 }}
---
apiVersion: v1
kind: Service
{{ include "fission.metadata" (list . "mcp" (dict "application" "fission-mcp" "svc" "mcp")) }}
spec:
  type: ClusterIP
  selector: {svc: mcp}
  ports:
    - {name: mcp, port: {{ $port }}, targetPort: {{ $port }}}
{{- end }}
