{{- if .Values.canaryDeployment.enabled }}
{{- $settings := .Values.canaryDeployment }}
{{- $extra := .Values.extraCoreComponentPodConfig | default dict }}
{{- $liveness := list . $settings (and (include "fission.leaderElects" $settings) "fission-canaryconfig") }}
apiVersion: apps/v1
kind: Deployment
{{ include "fission.metadata" (list . "canaryconfig" (dict "application" "fission-canaryconfig" "svc" "canaryconfig")) }}
spec:
  {{- include "fission.replicas" $settings.replicas | nindent 2 }}
  selector:
    matchLabels: {application: fission-canaryconfig, svc: canaryconfig}
  template:
    metadata:
      labels:
        {{- include "fission.podLabels" . | nindent 8 }}
        application: fission-canaryconfig
        svc: canaryconfig
      annotations:
        checksum/features: {{ include "fission.features" . | sha256sum | quote }}
    spec:
      serviceAccountName: {{ $extra.serviceAccountName | default "fission-canaryconfig" | quote }}
      securityContext: {{ include "fission.podSecurityContext" (list $settings.securityContext $extra) }}
      {{- include "fission.podSettings" (list . $settings $extra) | nindent 6 }}
      {{- include "fission.initContainers" (list $extra (include "fission.sidecars.liveness" $liveness)) | nindent 6 }}
      containers:
        - name: canaryconfig
          {{- include "fission.engineProgram" (list . $settings) | nindent 10 }}
          args: [--canaryConfig]
          {{- with include "fission.pprofPort" . }}
          ports: {{- . | nindent 12 }}
          {{- end }}
          volumeMounts:
            - {name: config-volume, mountPath: /etc/config/config.yaml, subPath: config.yaml}
            {{- include "fission.coverageMount" . | nindent 12 }}
          env:
            {{- include "fission.engineEnv" (list . false) | nindent 12 }}
            {{- include "fission.leaderEnv" $settings | nindent 12 }}
            {{- include "fission.profilingEnv" . | nindent 12 }}
          {{- include "fission.sidecars.livenessProbe" $liveness | nindent 10 }}
          resources: {{ include "fission.resources" (list $settings.resources "10m" "32Mi") }}
          securityContext: {{ include "fission.restricted" . }}
        {{- include "fission.extraContainers" $extra.containers | nindent 8 }}
      {{- include "fission.engineVolumes" (list . $extra (dict "name" "config-volume" "configMap" (dict "name" "feature-config"))) | nindent 6 }}
{{- end }}
