{{- $registry := .Values.packageRegistry }}
{{- $settings := .Values.buildermgr }}
{{- $extra := .Values.extraCoreComponentPodConfig | default dict }}
apiVersion: apps/v1
kind: Deployment
{{ include "fission.metadata" (list . "buildermgr" (dict "svc" "buildermgr")) }}
spec:
  {{- include "fission.replicas" $settings.replicas | nindent 2 }}
  selector:
    matchLabels: {svc: buildermgr}
  template:
    metadata:
      labels:
        {{- include "fission.podLabels" . | nindent 8 }}
        svc: buildermgr
      annotations:
        {{- include "fission.metricsAnnotations" . | nindent 8 }}
        {{- include "fission.keysAnnotation" . | nindent 8 }}
        {{- if .Values.builderPodSpec.enabled }}
        checksum/podspec: {{ toJson .Values.builderPodSpec.podSpec | sha256sum | quote }}
        {{- end }}
    spec:
      serviceAccountName: {{ $extra.serviceAccountName | default "fission-buildermgr" | quote }}
      securityContext: {{ include "fission.podSecurityContext" (list $settings.securityContext $extra) }}
      {{- include "fission.podSettings" (list . $settings $extra) | nindent 6 }}
      {{- include "fission.initContainers" (list $extra (include "fission.sidecars.buildermgr" .)) | nindent 6 }}
      containers:
        - name: buildermgr
          {{- include "fission.engineProgram" (list . $settings) | nindent 10 }}
          args: [--builderMgr, --storageSvcUrl, "http://storagesvc.{{ .Release.Namespace }}"]
          ports:
            - {name: health, containerPort: 8081}
            - {name: metrics, containerPort: 8080}
            {{- include "fission.pprofPort" . | nindent 12 }}
          {{- /* Only the leader passes /readyz, so a standby would hold up every rollout. No Service leads here. */}}
          {{- include "fission.probes" (list 8081 "/healthz" (ternary "/readyz" "/healthz" (empty (include "fission.leaderElects" $settings)))) | nindent 10 }}
          {{- if or .Values.builderPodSpec.enabled .Values.coverage.enabled }}
          volumeMounts:
            {{- if .Values.builderPodSpec.enabled }}
            - name: builder-podspec-patch-volume
              mountPath: /etc/fission/builder-podspec-patch.yaml
              subPath: builder-podspec-patch.yaml
              readOnly: true
            {{- end }}
            {{- include "fission.coverageMount" . | nindent 12 }}
          {{- end }}
          env:
            {{- include "fission.engineEnv" (list . false) | nindent 12 }}
            {{- include "fission.internalAuthEnv" . | nindent 12 }}
            {{- include "fission.leaderEnv" $settings | nindent 12 }}
            {{- include "fission.podMakerEnv" . | nindent 12 }}
            {{- include "fission.forwardProxyEnv" . | nindent 12 }}
            {{- include "fission.env" (dict "BUILDER_IMAGE_PULL_POLICY" .Values.pullPolicy) | nindent 12 }}
            {{- if include "fission.multitenant" . }}
            {{- include "fission.env" (dict "BUILDERMGR_PACKAGE_CONCURRENCY" (include "fission.builds.workers" .)) | nindent 12 }}
            {{- end }}
            {{- if $registry.enabled }}
            {{- include "fission.env" (dict
              "PACKAGE_REGISTRY_ENABLED" true
              "PACKAGE_REGISTRY_REPOSITORY_PREFIX" (required "packageRegistry.enabled needs packageRegistry.repositoryPrefix, the registry and path to push to" $registry.repositoryPrefix)
              "PACKAGE_REGISTRY_PUBLISHED_PREFIX" $registry.publishedPrefix
              "PACKAGE_REGISTRY_PUSH_SECRET" $registry.pushSecret
              "PACKAGE_REGISTRY_PULL_SECRET" $registry.pullSecret
              "PACKAGE_REGISTRY_INSECURE_HOSTS" $registry.insecureHosts
              "PACKAGE_REGISTRY_FALLBACK_TO_STORAGE" (include "fission.first" (list $registry.fallbackToStorage true))
            ) | nindent 12 }}
            {{- end }}
            {{- include "fission.profilingEnv" . | nindent 12 }}
          resources: {{ include "fission.resources" (list $settings.resources "10m" "32Mi") }}
          securityContext: {{ include "fission.restricted" . }}
        {{- include "fission.extraContainers" $extra.containers | nindent 8 }}
      {{- $patch := and .Values.builderPodSpec.enabled (dict "name" "builder-podspec-patch-volume" "configMap" (dict "name" "builder-podspec-patch")) }}
      {{- include "fission.engineVolumes" (list . $extra $patch) | nindent 6 }}
{{- if .Values.builderPodSpec.enabled }}
---
{{ include "fission.podSpecPatch" (list . "builder" .Values.builderPodSpec.podSpec) }}
{{- end }}
