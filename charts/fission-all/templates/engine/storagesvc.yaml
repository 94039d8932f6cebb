{{/* fission.storage is "s3", "volume", or "ephemeral" for archives that last as long as the pod. */}}
{{- define "fission.storage" -}}
{{- if not .Values.persistence.enabled }}ephemeral{{ else if has .Values.persistence.storageType (list "s3") }}s3{{ else }}volume{{ end -}}
{{- end }}

{{/*
The engine has no default, and Amazon's regions in China have a domain of their own. It uses plain HTTP for an address
with no scheme, and for every scheme but https in either case.
*/}}
{{- define "fission.s3Endpoint" -}}
{{- $region := include "fission.text" (.Values.persistence.s3).region }}
{{- $given := include "fission.text" (.Values.persistence.s3).endPoint }}
{{- if not $given }}
{{- printf "https://s3.%s.amazonaws.com%s" ($region | default "us-east-1") (ternary ".cn" "" (hasPrefix "cn-" $region)) }}
{{- else if regexMatch `^(?i)https?://[^/?#\s]` $given }}
{{- $given }}
{{- else if regexMatch `^([\w.-]+|\[[[:xdigit:]:.]+\])(:\d+)?/?$` $given }}
{{- print "https://" $given }}
{{- else }}
{{- fail "persistence.s3.endPoint must be HOST[:PORT] or start with https://, or with http:// if archives may travel unencrypted" }}
{{- end }}
{{- end }}

{{- $persistence := .Values.persistence }}
{{- $storage := include "fission.storage" . }}
{{- $s3 := .Values.persistence.s3 | default dict }}
{{- $given := .Values.storagesvc.deploymentStrategy | default dict }}
{{- /* A new pod on another node would wait for the volume for ever, and the old pod for the new. */}}
{{- $oneNode := and (eq $storage "volume") (or .Values.persistence.existingClaim (hasPrefix "ReadWriteOnce" .Values.persistence.accessMode)) }}
{{- $type := $given.type | default (ternary "Recreate" "RollingUpdate" (and (not (empty $oneNode)) (not $given.rollingUpdate))) }}
{{- $settings := .Values.storagesvc }}
{{- $port := ternary 8000 8001 (empty (include "fission.multitenant" .)) }}
{{- $extra := .Values.extraCoreComponentPodConfig | default dict }}
apiVersion: apps/v1
kind: Deployment
{{ include "fission.metadata" (list . "storagesvc" (dict "application" "fission-storage" "svc" "storagesvc")) }}
spec:
  replicas: 1
  strategy:
    type: {{ toJson $type }}
    {{- /* Kubernetes refuses these beside Recreate, and an upgrade to that removes them only if the chart has set them. */}}
    {{- if ne $type "Recreate" }}
    rollingUpdate:
      {{- range $field := list "maxSurge" "maxUnavailable" }}
      {{- $value := index ($given.rollingUpdate | default dict) $field }}
      {{ $field }}: {{ ternary "25%" $value (kindIs "invalid" $value) | toJson }}
      {{- end }}
    {{- end }}
  selector:
    matchLabels: {application: fission-storage, svc: storagesvc}
  template:
    metadata:
      labels:
        {{- include "fission.podLabels" . | nindent 8 }}
        application: fission-storage
        svc: storagesvc
      annotations:
        {{- include "fission.metricsAnnotations" . | nindent 8 }}
        {{- include "fission.keysAnnotation" . | nindent 8 }}
        {{- if and (eq $storage "s3") (or $s3.existingSecret $s3.accessKeyId $s3.secretAccessKey) }}
        checksum/s3: {{ list $s3.accessKeyId $s3.secretAccessKey | toJson | sha256sum | quote }}
        {{- end }}
    spec:
      serviceAccountName: {{ $extra.serviceAccountName | default "fission-storagesvc" | quote }}
      securityContext: {{ include "fission.podSecurityContext" (list $settings.securityContext $extra) }}
      {{- include "fission.podSettings" (list . $settings $extra) | nindent 6 }}
      {{- include "fission.initContainers" (list $extra (include "fission.sidecars.storagesvc" .)) | nindent 6 }}
      containers:
        - name: storagesvc
          {{- include "fission.engineProgram" (list . $settings) | nindent 10 }}
          args: [--storageServicePort, "{{ $port }}", --storageType, {{ ternary "s3" "local" (eq $storage "s3") }}]
          ports:
            - {name: http, containerPort: 8000}
            - {name: metrics, containerPort: 8080}
            {{- include "fission.pprofPort" . | nindent 12 }}
          {{- include "fission.probes" (list $port "/healthz" "/healthz") | nindent 10 }}
          volumeMounts:
            - {name: uploads, mountPath: /tmp}
            {{- if ne $storage "s3" }}
            - {name: fission-storage, mountPath: /fission}
            {{- end }}
            {{- include "fission.coverageMount" . | nindent 12 }}
          env:
            {{- include "fission.engineEnv" (list . false) | nindent 12 }}
            {{- include "fission.internalAuthEnv" . | nindent 12 }}
            {{- include "fission.enginePrunerEnv" . | nindent 12 }}
            {{- if include "fission.multitenant" . }}
            {{- /* The sidecar lets it hold 256 MiB of uploads, at twice their size. By default Go would keep as much garbage again. */}}
            {{- include "fission.env" (dict "GOMEMLIMIT" "600MiB") | nindent 12 }}
            {{- end }}
            {{- if eq $storage "s3" }}
            {{- include "fission.env" (dict
              "STORAGE_S3_ENDPOINT" (include "fission.s3Endpoint" .)
              "STORAGE_S3_BUCKET_NAME" (required "persistence.storageType=s3 needs persistence.s3.bucketName" $s3.bucketName)
              "STORAGE_S3_SUB_DIR" $s3.subDir
              "STORAGE_S3_REGION" $s3.region
            ) | nindent 12 }}
            {{- if or $s3.existingSecret $s3.accessKeyId $s3.secretAccessKey }}
            {{- $secret := include "fission.first" (list $s3.existingSecret "storagesvc-s3") | quote }}
            - name: STORAGE_S3_ACCESS_KEY_ID
              valueFrom: {secretKeyRef: {name: {{ $secret }}, key: accessKeyId}}
            - name: STORAGE_S3_SECRET_ACCESS_KEY
              valueFrom: {secretKeyRef: {name: {{ $secret }}, key: secretAccessKey}}
            {{- end }}
            {{- end }}
            {{- include "fission.profilingEnv" . | nindent 12 }}
          resources: {{ include "fission.resources" (list $settings.resources "10m" "64Mi") }}
          securityContext: {{ include "fission.restricted" . }}
        {{- include "fission.extraContainers" $extra.containers | nindent 8 }}
      {{- $claim := include "fission.first" (list $persistence.existingClaim "fission-storage-pvc") }}
      {{- include "fission.engineVolumes" (list . $extra
        (dict "name" "uploads" "emptyDir" dict)
        (and (eq $storage "volume") (dict "name" "fission-storage" "persistentVolumeClaim" (dict "claimName" $claim)))
        (and (eq $storage "ephemeral") (dict "name" "fission-storage" "emptyDir" dict))
      ) | nindent 6 }}
---
apiVersion: v1
kind: Service
{{ include "fission.metadata" (list . "storagesvc" (dict "application" "fission-storage" "svc" "storagesvc")) }}
spec:
  type: ClusterIP
  selector: {svc: storagesvc}
  ports:
    - {port: 80, targetPort: 8000}
{{- if and (eq $storage "volume") (not $persistence.existingClaim) }}
---
apiVersion: v1
kind: PersistentVolumeClaim
{{ include "fission.metadata" (list . "fission-storage-pvc" (dict "app" "fission-storage")) }}
  annotations:
    {{- /* Packages outlive an uninstall, and are useless without their archives. */}}
    {{- include "fission.keep" . | nindent 4 }}
spec:
  accessModes: [{{ $persistence.accessMode }}]
  resources:
    requests:
      storage: {{ include "fission.quote" $persistence.size }}
  {{- with include "fission.text" $persistence.storageClass }}
  storageClassName: {{ ternary "" . (eq . "-") | quote }}
  {{- end }}
{{- end }}
{{- if and (eq $storage "s3") (or $s3.accessKeyId $s3.secretAccessKey) }}
{{- if $s3.existingSecret }}
{{- fail "persistence.s3.existingSecret takes the place of accessKeyId and secretAccessKey: set one or the other" }}
{{- end }}
---
apiVersion: v1
kind: Secret
{{ include "fission.metadata" (list . "storagesvc-s3" dict) }}
type: Opaque
data:
  accessKeyId: {{ include "fission.text" $s3.accessKeyId | b64enc | quote }}
  secretAccessKey: {{ include "fission.text" $s3.secretAccessKey | b64enc | quote }}
{{- end }}
