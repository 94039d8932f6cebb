{{- $settings := .Values.webhook }}
{{- $extra := .Values.extraCoreComponentPodConfig | default dict }}
{{- $tenants := include "fission.multitenant" . }}
{{- $labels := dict "application" "fission-webhook" "svc" "webhook-service" }}
{{- /* With tenants a new executor cannot take over a function, nor a hardened pod start, while no webhook answers. */}}
{{- $replicas := include "fission.first" (list $settings.replicas (ternary 1 2 (empty $tenants))) }}
apiVersion: apps/v1
kind: Deployment
{{ include "fission.metadata" (list . "webhook" $labels) }}
spec:
  {{- include "fission.replicas" $replicas | nindent 2 }}
  selector:
    matchLabels: {application: fission-webhook, svc: webhook-service}
  template:
    metadata:
      labels:
        {{- include "fission.podLabels" . | nindent 8 }}
        application: fission-webhook
        svc: webhook-service
      annotations:
        {{- include "fission.metricsAnnotations" . | nindent 8 }}
    spec:
      serviceAccountName: {{ $extra.serviceAccountName | default "fission-webhook" | quote }}
      securityContext: {{ include "fission.podSecurityContext" (list $settings.securityContext $extra) }}
      {{- include "fission.podSettings" (list . $settings $extra) | nindent 6 }}
      {{- if and $tenants (not $extra.topologySpreadConstraints) }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {application: fission-webhook, svc: webhook-service}}
          matchLabelKeys: [pod-template-hash]
      {{- end }}
      {{- include "fission.initContainers" (list $extra (include "fission.sidecars.webhook" .)) | nindent 6 }}
      containers:
        - name: webhook
          {{- include "fission.engineProgram" (list . $settings) | nindent 10 }}
          args: [--webhookPort, "9443"]
          ports:
            - {name: https, containerPort: 9443}
            {{- if $tenants }}
            {{- /* This is the sidecar's port. Kubernetes 1.32 finds a port by its name only in an ordinary container. */}}
            - {name: admission, containerPort: 4443}
            {{- end }}
            - {name: metrics, containerPort: 8080}
            {{- include "fission.pprofPort" . | nindent 12 }}
          {{- /* The webhook has no health path, and logs an error for each connection that ends without a TLS handshake. */}}
          startupProbe: {tcpSocket: {port: 9443}, periodSeconds: 2, failureThreshold: 90}
          readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 5, timeoutSeconds: 5}
          livenessProbe: {tcpSocket: {port: 8080}, periodSeconds: 10, timeoutSeconds: 5, failureThreshold: 6}
          {{- /* The API server keeps calling until it has heard that the pod is stopping, and a failed call refuses a user's write. */}}
          {{- include "fission.pauseBeforeStopping" (list $settings $extra) | nindent 10 }}
          volumeMounts:
            - {name: serving-certs, mountPath: /tmp/k8s-webhook-server/serving-certs, readOnly: true}
            {{- include "fission.coverageMount" . | nindent 12 }}
          {{- with include "fission.profilingEnv" . }}
          env: {{- . | nindent 12 }}
          {{- end }}
          resources: {{ include "fission.resources" (list $settings.resources "10m" "32Mi") }}
          securityContext: {{ include "fission.restricted" . }}
        {{- include "fission.extraContainers" $extra.containers | nindent 8 }}
      {{- include "fission.engineVolumes" (list . $extra (dict "name" "serving-certs" "secret" (dict "secretName" (include "fission.webhookSecretName" .)))) | nindent 6 }}
{{- if and $tenants (gt (int $replicas) 1) }}
---
{{ include "fission.disruptionBudget" (list . "webhook" $labels (dict "maxUnavailable" 1)) }}
{{- end }}
---
apiVersion: v1
kind: Service
{{ include "fission.metadata" (list . "webhook-service" $labels) }}
spec:
  type: {{ .Values.serviceType }}
  selector: {svc: webhook-service}
  ports:
    {{- if $tenants }}
    - {name: https, port: 443, targetPort: 9443}
    {{- /* By its name, the port leads to no pod of an earlier release. The API server dials the pod's 4443, which EKS's usual module opens. */}}
    - {name: admission, port: 4443, targetPort: admission}
    {{- else }}
    - {port: 443, targetPort: 9443}
    {{- end }}
