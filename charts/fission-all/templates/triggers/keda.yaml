{{- define "fission.keda" }}
name: mqtrigger-keda
program: engine
selector: {messagequeue: keda, svc: mqtrigger-keda}
portless: true
container:
  args: [--mqt_keda]
  env:
    {{- include "fission.engineEnv" (list . false) | nindent 4 }}
    {{- include "fission.callerEnv" . | nindent 4 }}
    {{- include "fission.leaderEnv" .Values.mqt_keda | nindent 4 }}
    {{- $variables := dict "CONNECTOR_IMAGE_PULL_POLICY" .Values.pullPolicy }}
    {{- range $key, $queueType := dict
      "kafka" "KAFKA"
      "rabbitmq" "RABBITMQ"
      "awskinesis" "AWS-KINESIS-STREAM"
      "aws_sqs" "AWS-SQS-QUEUE"
      "nats_steaming" "STAN"
      "nats_jetstream" "NATS-JETSTREAM"
      "gcp_pubsub" "GCP-PUBSUB"
      "redis" "REDIS"
    }}
    {{- $connector := get $.Values.mqt_keda.connector_images $key }}
    {{- $image := include "fission.mirroredImage" (list $ $connector.image `ghcr\.io/fission/[a-z-]+`) }}
    {{- $_ := set $variables (printf "%s_IMAGE" $queueType) (include "fission.image" (list "" $image $connector.tag)) }}
    {{- end }}
    {{- include "fission.env" $variables | nindent 4 }}
pod:
  serviceAccountName: fission-keda
{{- end }}

{{- if .Values.mqt_keda.enabled }}
{{ include "fission.deployment" (list . "fission.keda" .Values.mqt_keda) }}
{{- end }}
