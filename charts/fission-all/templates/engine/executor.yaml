{{- $labels := dict "svc" "executor" }}
{{- $port := ternary 8888 8887 (empty (include "fission.multitenant" .)) }}
{{- $settings := .Values.executor }}
{{- $extra := .Values.extraCoreComponentPodConfig | default dict }}
apiVersion: apps/v1
kind: Deployment
{{ include "fission.metadata" (list . "executor" $labels) }}
spec:
  {{- include "fission.replicas" $settings.replicas | nindent 2 }}
  {{- /* Two executors that overlap delete each other's pods, and a standby is never ready, which would stall a rolling update. */}}
  strategy: {{ $settings.strategy | default (dict "type" "Recreate") | toJson }}
  selector:
    matchLabels: {svc: executor}
  template:
    metadata:
      labels:
        {{- include "fission.podLabels" . | nindent 8 }}
        svc: executor
      annotations:
        {{- include "fission.metricsAnnotations" . | nindent 8 }}
        {{- include "fission.keysAnnotation" . | nindent 8 }}
        {{- if .Values.runtimePodSpec.enabled }}
        checksum/podspec: {{ toJson .Values.runtimePodSpec.podSpec | sha256sum | quote }}
        {{- end }}
    spec:
      serviceAccountName: {{ $extra.serviceAccountName | default "fission-executor" | quote }}
      securityContext: {{ include "fission.podSecurityContext" (list $settings.securityContext $extra) }}
      {{- include "fission.podSettings" (list . $settings $extra) | nindent 6 }}
      {{- include "fission.initContainers" (list $extra (include "fission.sidecars.executor" .)) | nindent 6 }}
      containers:
        - name: executor
          {{- include "fission.engineProgram" (list . $settings) | nindent 10 }}
          args: [--executorPort, "{{ $port }}"]
          ports:
            - {name: http, containerPort: {{ $port }}}
            - {name: metrics, containerPort: 8080}
            {{- include "fission.pprofPort" . | nindent 12 }}
          {{- include "fission.probes" (list $port "/healthz" "/readyz") | nindent 10 }}
          {{- if or .Values.runtimePodSpec.enabled .Values.coverage.enabled }}
          volumeMounts:
            {{- if .Values.runtimePodSpec.enabled }}
            - name: runtime-podspec-patch-volume
              mountPath: /etc/fission/runtime-podspec-patch.yaml
              subPath: runtime-podspec-patch.yaml
              readOnly: true
            {{- end }}
            {{- include "fission.coverageMount" . | nindent 12 }}
          {{- end }}
          env:
            {{- include "fission.engineEnv" (list . (include "fission.executorClusterMode" .)) | nindent 12 }}
            {{- include "fission.internalAuthEnv" . | nindent 12 }}
            {{- include "fission.leaderEnv" $settings | nindent 12 }}
            {{- include "fission.podMakerEnv" . | nindent 12 }}
            {{- include "fission.forwardProxyEnv" . | nindent 12 }}
            {{- /* An ending executor takes no new question, and the router repeats one for only 15 seconds. So it must not wait long for a cold start, which its successor does again. */}}
            - {name: GRACEFUL_SHUTDOWN_TIMEOUT, value: 2s}
            {{- /* The executor cannot remove its finalizer once a tenant's bindings are gone, so the namespace would never finish deleting. */}}
            {{- $finalizer := and (not (include "fission.multitenant" .)) (ne (toString .Values.finalizerEnabled) "false") }}
            {{- include "fission.env" (dict
              "FINALIZER_ENABLED" $finalizer
              "FETCHER_ALLOW_INSECURE_REGISTRIES" (include "fission.insecureRegistries" . | default nil)
              "RUNTIME_IMAGE_PULL_POLICY" .Values.pullPolicy
              "ADOPT_EXISTING_RESOURCES" ($settings.adoptExistingResources | default false)
              "POD_READY_TIMEOUT" $settings.podReadyTimeout
              "ENABLE_OCI_IMAGE_VOLUME" (include "fission.imageVolumes" .)
              "OCI_POOL_IDLE_REAP_TIME" $settings.ociPoolIdleReapTime
              "ENABLE_FUNCTION_SERVICES" $settings.functionServices.enabled
              "EXECUTOR_SPECIALIZATION_CONCURRENCY" ($settings.specializationConcurrency | default nil)
              "OBJECT_REAPER_INTERVAL" $settings.objectReaperInterval
              "POOLMGR_OBJECT_REAPER_INTERVAL" (($settings.poolmgr).objectReaperInterval | default nil)
              "NEWDEPLOY_OBJECT_REAPER_INTERVAL" (($settings.newdeploy).objectReaperInterval | default nil)
              "CONTAINER_OBJECT_REAPER_INTERVAL" (($settings.container).objectReaperInterval | default nil)
              "SERVICEACCOUNT_CHECK_ENABLED" (not (empty (include "fission.serviceAccountCheck" .)))
              "SERVICEACCOUNT_CHECK_INTERVAL" $settings.serviceAccountCheck.interval
            ) | nindent 12 }}
            {{- include "fission.profilingEnv" . | nindent 12 }}
          resources: {{ include "fission.resources" (list $settings.resources "50m" "64Mi") }}
          securityContext: {{ include "fission.restricted" . }}
        {{- include "fission.extraContainers" $extra.containers | nindent 8 }}
      {{- $patch := and .Values.runtimePodSpec.enabled (dict "name" "runtime-podspec-patch-volume" "configMap" (dict "name" "runtime-podspec-patch")) }}
      {{- include "fission.engineVolumes" (list . $extra $patch) | nindent 6 }}
---
apiVersion: v1
kind: Service
{{ include "fission.metadata" (list . "executor" $labels) }}
spec:
  type: ClusterIP
  selector: {svc: executor}
  ports:
    - {port: 80, targetPort: 8888}
{{- /* Only the leader is ever ready, so any budget would forbid its eviction for good. The gateway holds calls while it moves. */}}
{{- if and .Values.executor.podDisruptionBudget.enabled (not (include "fission.multitenant" .)) }}
---
{{ include "fission.disruptionBudget" (list . "executor" $labels .Values.executor.podDisruptionBudget) }}
{{- end }}
{{- if .Values.runtimePodSpec.enabled }}
---
{{ include "fission.podSpecPatch" (list . "runtime" .Values.runtimePodSpec.podSpec) }}
{{- end }}
