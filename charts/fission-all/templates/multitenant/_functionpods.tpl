{{/*
What the pools sidecar makes newdeploy and container functions' pods from, beside their Function and Environment.
The fetcher and its volumes are those that the executor gives a pool's pod. A change here rolls every such function, by degrees.
*/}}
{{- define "fission.functionPods" -}}
{{- $resource := .Values.fetcher.resource }}
{{- $telemetry := .Values.openTelemetry }}
{{- $amounts := dict "requests" dict "limits" dict }}
{{- range $side, $list := $amounts }}
{{- range $name, $key := dict "cpu" "cpu" "memory" "mem" }}
{{- with include "fission.text" (get (get $resource $key) $side) }}{{ $_ := set $list $name . }}{{ end }}
{{- end }}
{{- end }}
pullPolicy: {{ .Values.pullPolicy | default "IfNotPresent" }}
istio: {{ not (empty .Values.enableIstio) }}
owners: {{ empty .Values.disableOwnerReference }}
imageVolumes: {{ include "fission.imageVolumes" . }}
{{- if .Values.runtimePodSpec.enabled }}
patch: {{ .Values.runtimePodSpec.podSpec | default dict | toJson }}
{{- end }}
mounts:
  {{- block "fission.functionPods.mounts" . }}
  - {name: userfunc, mountPath: /userfunc}
  - {name: secrets, mountPath: /secrets}
  - {name: configmaps, mountPath: /configs}
  - {name: podinfo, mountPath: /etc/podinfo}
  {{- end }}
pod:
  containers:
    - name: fetcher
      image: {{ include "fission.ownImage" (list . .Values.fetcher) | quote }}
      imagePullPolicy: {{ .Values.pullPolicy | default "IfNotPresent" }}
      command: [/fetcher, -secret-dir, /secrets, -cfgmap-dir, /configs]
      resources: {{ toJson $amounts }}
      readinessProbe: {httpGet: {path: /readiness-healthz, port: 8000}, periodSeconds: 1, failureThreshold: 30}
      {{- /* A restarted fetcher ends its pod, and fails a version on trial, so a busy node must not be enough for that. */}}
      livenessProbe: {httpGet: {path: /healthz, port: 8000}, periodSeconds: 10, timeoutSeconds: 5, failureThreshold: 6}
      volumeMounts:
        {{- include "fission.functionPods.mounts" . | indent 6 }}
        - {name: fission-fetcher-sa-token, mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true}
      env:
        {{- include "fission.env" (dict
          "FETCHER_ALLOW_INSECURE_REGISTRIES" (include "fission.insecureRegistries" . | default nil)
          "OTEL_EXPORTER_OTLP_ENDPOINT" $telemetry.otlpCollectorEndpoint
          "OTEL_EXPORTER_OTLP_INSECURE" $telemetry.otlpInsecure
          "OTEL_EXPORTER_OTLP_HEADERS" ($telemetry.otlpHeaders | default nil)
          "OTEL_LOGS_ENABLED" $telemetry.logsEnabled
          "OTEL_TRACES_SAMPLER" $telemetry.tracesSampler
          "OTEL_TRACES_SAMPLER_ARG" $telemetry.tracesSamplingRate
          "OTEL_PROPAGATORS" $telemetry.propagators
        ) | nindent 8 }}
        {{- /* A fetcher without its key would take unsigned requests. */}}
        {{- $needsKey := not (empty (include "fission.masterSecretName" .)) }}
        {{- range $name, $key := dict "FETCHER_KEY" "fetcherKey" "FETCHER_KEY_OLD" "fetcherKeyOld" "STORAGE_KEY" "storageKey" "STORAGE_KEY_OLD" "storageKeyOld" }}
        - name: FISSION_{{ $name }}
          valueFrom: {secretKeyRef: {name: fission-internal-auth-keys, key: {{ $key }}, optional: {{ not (and $needsKey (eq $key "fetcherKey")) }}}}
        {{- end }}
  volumes:
    - {name: userfunc, emptyDir: {}}
    - {name: secrets, emptyDir: {}}
    - {name: configmaps, emptyDir: {}}
    - name: podinfo
      downwardAPI:
        items:
          - {path: name, fieldRef: {fieldPath: metadata.name}}
          - {path: namespace, fieldRef: {fieldPath: metadata.namespace}}
    - name: fission-fetcher-sa-token
      projected:
        sources:
          - serviceAccountToken: {path: token, expirationSeconds: 3600}
          - configMap: {name: kube-root-ca.crt, items: [{key: ca.crt, path: ca.crt}]}
          - downwardAPI: {items: [{path: namespace, fieldRef: {fieldPath: metadata.namespace}}]}
{{- end }}

{{/* Fetchers pull what the builders publish, so they must trust the same registries. */}}
{{- define "fission.insecureRegistries" -}}
{{- list .Values.fetcher.allowInsecureRegistries .Values.packageRegistry.insecureHosts | compact | join "," }}
{{- end }}

{{/*
The engine takes image volumes for granted from Kubernetes 1.33, but they are off until 1.35, and a pod then has no code.
Without a cluster Helm claims a version of its own, and knows no kinds. The fetcher pulls a package on any cluster.
*/}}
{{- define "fission.imageVolumes" -}}
{{- $set := .Values.executor.enableOCIImageVolume }}
{{- ternary $set (and (.Capabilities.APIVersions.Has "apps/v1/Deployment") (semverCompare ">=1.35.0-0" .Capabilities.KubeVersion.Version)) (kindIs "bool" $set) }}
{{- end }}
