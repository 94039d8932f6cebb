{{- if .Values.mqt_keda.enabled }}
{{- $settings := .Values.mqt_keda }}
{{- $extra := .Values.extraCoreComponentPodConfig | default dict }}
{{- $liveness := list . $settings (and (include "fission.leaderElects" $settings) "fission-mqt-keda-scaler") }}
apiVersion: apps/v1
kind: Deployment
{{ include "fission.metadata" (list . "mqtrigger-keda" (dict "messagequeue" "keda" "svc" "mqtrigger-keda")) }}
spec:
  {{- include "fission.replicas" $settings.replicas | nindent 2 }}
  selector:
    matchLabels: {messagequeue: keda, svc: mqtrigger-keda}
  template:
    metadata:
      labels:
        {{- include "fission.podLabels" . | nindent 8 }}
        messagequeue: keda
        svc: mqtrigger-keda
    spec:
      serviceAccountName: {{ $extra.serviceAccountName | default "fission-keda" | quote }}
      securityContext: {{ include "fission.podSecurityContext" (list $settings.securityContext $extra) }}
      {{- include "fission.podSettings" (list . $settings $extra) | nindent 6 }}
      {{- include "fission.initContainers" (list $extra (include "fission.sidecars.liveness" $liveness)) | nindent 6 }}
      containers:
        - name: mqtrigger-keda
          {{- include "fission.engineProgram" (list . $settings) | nindent 10 }}
          args: [--mqt_keda]
          {{- with include "fission.pprofPort" . }}
          ports: {{- . | nindent 12 }}
          {{- end }}
          env:
            {{- include "fission.engineEnv" (list . false) | nindent 12 }}
            {{- /* The connectors get this address. They sign nothing, so the gateway does it for them. */}}
            {{- if and (include "fission.multitenant" .) .Values.internalAuth.enabled }}
            - {name: ROUTER_INTERNAL_URL, value: "http://router-private.{{ .Release.Namespace }}"}
            {{- else }}
            - {name: ROUTER_INTERNAL_URL, value: {{ include "fission.routerInternalURL" . | quote }}}
            {{- end }}
            {{- include "fission.leaderEnv" $settings | nindent 12 }}
            {{- include "fission.env" (dict
              "CONNECTOR_IMAGE_PULL_POLICY" .Values.pullPolicy
              "KAFKA_IMAGE" (include "fission.connectorImage" (list . "kafka"))
              "RABBITMQ_IMAGE" (include "fission.connectorImage" (list . "rabbitmq"))
              "AWS-KINESIS-STREAM_IMAGE" (include "fission.connectorImage" (list . "awskinesis"))
              "AWS-SQS-QUEUE_IMAGE" (include "fission.connectorImage" (list . "aws_sqs"))
              "STAN_IMAGE" (include "fission.connectorImage" (list . "nats_steaming"))
              "NATS-JETSTREAM_IMAGE" (include "fission.connectorImage" (list . "nats_jetstream"))
              "GCP-PUBSUB_IMAGE" (include "fission.connectorImage" (list . "gcp_pubsub"))
              "REDIS_IMAGE" (include "fission.connectorImage" (list . "redis"))
            ) | nindent 12 }}
            {{- include "fission.profilingEnv" . | nindent 12 }}
          {{- with include "fission.coverageMount" . }}
          volumeMounts: {{- . | nindent 12 }}
          {{- end }}
          {{- include "fission.sidecars.livenessProbe" $liveness | nindent 10 }}
          resources: {{ include "fission.resources" (list $settings.resources "10m" "32Mi") }}
          securityContext: {{ include "fission.restricted" . }}
        {{- include "fission.extraContainers" $extra.containers | nindent 8 }}
      {{- include "fission.engineVolumes" (list . $extra) | nindent 6 }}
{{- end }}
