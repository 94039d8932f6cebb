{{- $settings := .Values.timer }}
{{- $extra := .Values.extraCoreComponentPodConfig | default dict }}
{{- $liveness := list . $settings "fission-timer" }}
apiVersion: apps/v1
kind: Deployment
{{ include "fission.metadata" (list . "timer" (dict "svc" "timer")) }}
spec:
  {{- include "fission.replicas" $settings.replicas | nindent 2 }}
  selector:
    matchLabels: {svc: timer}
  template:
    metadata:
      labels:
        {{- include "fission.podLabels" . | nindent 8 }}
        svc: timer
      {{- with include "fission.keysAnnotation" . }}
      annotations: {{- . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ $extra.serviceAccountName | default "fission-timer" | quote }}
      securityContext: {{ include "fission.podSecurityContext" (list $settings.securityContext $extra) }}
      {{- include "fission.podSettings" (list . $settings $extra) | nindent 6 }}
      {{- include "fission.initContainers" (list $extra (include "fission.sidecars.liveness" $liveness)) | nindent 6 }}
      containers:
        - name: timer
          {{- include "fission.engineProgram" (list . $settings) | nindent 10 }}
          args: [--timer]
          {{- with include "fission.pprofPort" . }}
          ports: {{- . | nindent 12 }}
          {{- end }}
          env:
            {{- include "fission.engineEnv" (list . false) | nindent 12 }}
            {{- include "fission.internalAuthEnv" . | nindent 12 }}
            {{- include "fission.callerEnv" . | nindent 12 }}
            {{- include "fission.callerLeaderEnv" (list . $settings) | nindent 12 }}
            {{- include "fission.profilingEnv" . | nindent 12 }}
          {{- with include "fission.coverageMount" . }}
          volumeMounts: {{- . | nindent 12 }}
          {{- end }}
          {{- include "fission.sidecars.livenessProbe" $liveness | nindent 10 }}
          {{- include "fission.awaitSuccessor" . | nindent 10 }}
          resources: {{ include "fission.resources" (list $settings.resources "10m" "32Mi") }}
          securityContext: {{ include "fission.restricted" . }}
        {{- include "fission.extraContainers" $extra.containers | nindent 8 }}
      {{- include "fission.engineVolumes" (list . $extra) | nindent 6 }}
