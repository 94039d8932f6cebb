{{/* fission.kafkaCertificates prints the data of the Secret. Each value is PEM text or the path of a file in the chart. */}}
{{- define "fission.kafkaCertificates" -}}
{{- range $key := list "caCert" "userCert" "userKey" }}
{{- $given := include "fission.text" (get $.Values.kafka.authentication.tls $key) }}
{{- $text := ternary $given ($.Files.Get $given) (contains "-----BEGIN" $given) }}
{{- if not $text }}
{{- fail (printf "kafka.authentication.tls.%s is neither PEM text nor a file in the chart: pass it with --set-file, or name an existingSecret" $key) }}
{{- end }}
{{ $key }}: {{ trimPrefix "\ufeff" $text | b64enc }}
{{- end }}
{{- end }}

{{- if .Values.kafka.enabled }}
{{- $settings := .Values.kafka }}
{{- if include "fission.multitenant" . }}
{{- /* The calls under way get the default time-out of a function to end, and their messages time to be committed. */}}
{{- $settings = merge (dict "terminationGracePeriodSeconds" 75) $settings }}
{{- end }}
{{- $tls := $settings.authentication.tls }}
{{- $extra := .Values.extraCoreComponentPodConfig | default dict }}
apiVersion: apps/v1
kind: Deployment
{{ include "fission.metadata" (list . "mqtrigger-kafka" (dict "messagequeue" "kafka" "svc" "mqtrigger")) }}
spec:
  {{- include "fission.replicas" $settings.replicas | nindent 2 }}
  selector:
    matchLabels: {messagequeue: kafka, svc: mqtrigger}
  template:
    metadata:
      labels:
        {{- include "fission.podLabels" . | nindent 8 }}
        messagequeue: kafka
        svc: mqtrigger
      annotations:
        {{- include "fission.metricsAnnotations" . | nindent 8 }}
        {{- include "fission.keysAnnotation" . | nindent 8 }}
        {{- if and $tls.enabled (not $tls.existingSecret) }}
        checksum/certificates: {{ include "fission.kafkaCertificates" . | sha256sum | quote }}
        {{- end }}
    spec:
      serviceAccountName: {{ $extra.serviceAccountName | default "fission-kafka" | quote }}
      securityContext: {{ include "fission.podSecurityContext" (list $settings.securityContext $extra) }}
      {{- include "fission.podSettings" (list . $settings $extra) | nindent 6 }}
      {{- include "fission.initContainers" (list $extra (include "fission.sidecars.kafka" .)) | nindent 6 }}
      containers:
        - name: mqtrigger
          {{- include "fission.engineProgram" (list . $settings) | nindent 10 }}
          args: [--mqt]
          ports:
            - {name: metrics, containerPort: 8080}
            {{- include "fission.pprofPort" . | nindent 12 }}
          {{- if include "fission.multitenant" . }}
          {{- include "fission.startProbes" (list 8080 "/metrics" "/metrics") | nindent 10 }}
          {{- /* The sidecar passes this on to the consumer, unless that waits for a message which it holds. */}}
          livenessProbe:
            httpGet: {port: 8093, path: /healthz}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 3
          lifecycle:
            preStop:
              httpGet: {port: 8093, path: /drain}
          {{- else }}
          {{- include "fission.probes" (list 8080 "/metrics" "/metrics") | nindent 10 }}
          {{- end }}
          env:
            {{- include "fission.engineEnv" (list . false) | nindent 12 }}
            {{- include "fission.internalAuthEnv" . | nindent 12 }}
            {{- if include "fission.multitenant" . }}
            - {name: ROUTER_INTERNAL_URL, value: "http://127.0.0.1:8092"}
            {{- else }}
            {{- include "fission.callerEnv" . | nindent 12 }}
            {{- end }}
            {{- include "fission.callerLeaderEnv" (list . $settings) | nindent 12 }}
            {{- include "fission.env" (dict
              "MESSAGE_QUEUE_TYPE" "kafka"
              "MESSAGE_QUEUE_URL" (required "kafka.enabled needs kafka.brokers" $settings.brokers)
              "MESSAGE_QUEUE_KAFKA_VERSION" $settings.version
            ) | nindent 12 }}
            {{- if $tls.enabled }}
            {{- include "fission.env" (dict
              "TLS_ENABLED" true
              "MESSAGE_QUEUE_SECRETS" "/etc/fission/secrets"
              "INSECURE_SKIP_VERIFY" ($tls.insecureSkipVerify | default false)
            ) | nindent 12 }}
            {{- end }}
            {{- include "fission.profilingEnv" . | nindent 12 }}
          {{- if or $tls.enabled .Values.coverage.enabled }}
          volumeMounts:
            {{- if $tls.enabled }}
            - {name: kafka-secrets, mountPath: /etc/fission/secrets, readOnly: true}
            {{- end }}
            {{- include "fission.coverageMount" . | nindent 12 }}
          {{- end }}
          resources: {{ include "fission.resources" (list $settings.resources "10m" "32Mi") }}
          securityContext: {{ include "fission.restricted" . }}
        {{- include "fission.extraContainers" $extra.containers | nindent 8 }}
      {{- $certificates := include "fission.first" (list $tls.existingSecret "mqtrigger-kafka-secrets") }}
      {{- include "fission.engineVolumes" (list . $extra (and $tls.enabled (dict "name" "kafka-secrets" "secret" (dict "secretName" $certificates)))) | nindent 6 }}
{{- if and $tls.enabled (not $tls.existingSecret) }}
---
apiVersion: v1
kind: Secret
{{ include "fission.metadata" (list . "mqtrigger-kafka-secrets" dict) }}
type: Opaque
data:
  {{- include "fission.kafkaCertificates" . | trim | nindent 2 }}
{{- end }}
{{- end }}
