{{/*
A component describes what is special about it in a named template, and one of the templates below builds the
workload from (list ROOT "name of that template" SETTINGS). The description is YAML with these keys:

  name            of the workload, and by default of its container and its svc label
  selector        labels that select its pods, if not just svc=NAME
  labels          more labels, for the workload and its pods
  annotations     of the workload
  podAnnotations  of its pods
  metrics         true when the container serves Prometheus metrics on port 8080
  portless        true for an engine component that has no port to probe
  everyNode       true for a pod that extraCoreComponentPodConfig must not keep off any node
  program         "engine" or "watcher", which gives the container its image and command
  requests        cpu and memory, for whichever of them SETTINGS.resources leaves out
  container       fields of the container
  pod             fields of the pod spec
  spec            fields of the Deployment's or Job's spec

SETTINGS is the component's block of values, or an empty dict. Its replicas, strategy, resources, securityContext,
priorityClassName, terminationGracePeriodSeconds, terminationMessagePath, terminationMessagePolicy and
extraCoreComponentPodConfig are applied when present.
*/}}

{{- define "fission.deployment" -}}
{{- include "fission.workload" (append . "Deployment") -}}
{{- end }}

{{- define "fission.daemonSet" -}}
{{- include "fission.workload" (append . "DaemonSet") -}}
{{- end }}

{{- define "fission.job" -}}
{{- include "fission.workload" (append . "Job") -}}
{{- end }}

{{/* fission.barePod is for `helm test`, which shows the logs of Pods only. */}}
{{- define "fission.barePod" -}}
{{- include "fission.workload" (append . "Pod") -}}
{{- end }}

{{- define "fission.workload" -}}
{{- $root := index . 0 }}
{{- $settings := index . 2 | default dict }}
{{- $kind := index . 3 }}
{{- $component := include (index . 1) $root | fromYaml }}
{{- with $component.Error }}{{ fail (printf "template %s is not valid YAML: %s" (index $ 1) .) }}{{ end }}
{{- $selector := $component.selector | default (dict "svc" $component.name) }}
{{- $labels := merge (dict) $selector ($component.labels | default dict) }}
{{- $spec := $component.spec | default dict }}
{{- $podAnnotations := $component.podAnnotations | default dict }}
{{- if $component.metrics }}
{{- $podAnnotations = merge $podAnnotations (dict "prometheus.io/scrape" "true" "prometheus.io/path" "/metrics" "prometheus.io/port" "8080") }}
{{- end }}
{{- /* Credentials arrive as variables, so only a restart brings new ones. */}}
{{- if and (has $component.program (list "engine")) (regexMatch "FISSION_INTERNAL_AUTH_SECRET|JWT_SIGNING_KEY" (toJson $component.container.env)) }}
{{- with include "fission.secretsChecksum" $root }}{{ $_ := set $podAnnotations "checksum/secrets" . }}{{ end }}
{{- end }}
{{- $_ := set $component "runsOnce" (has $kind (list "Job" "Pod")) }}
{{- $pod := include "fission.podSpec" (list $root $component $settings) | fromJson }}
{{- if $component.runsOnce }}
{{- $pod = merge $pod (dict "restartPolicy" "Never") }}
{{- /* Istio's sidecar never exits, so a pod that has one never completes. */}}
{{- if $root.Values.enableIstio }}{{ $_ := set $podAnnotations "sidecar.istio.io/inject" "false" }}{{ end }}
{{- else }}
{{- $_ := set $spec "selector" (dict "matchLabels" $selector) }}
{{- end }}
{{- if eq $kind "Deployment" }}
{{- if not (kindIs "invalid" $settings.replicas) }}{{ $_ := set $spec "replicas" (int $settings.replicas) }}{{ end }}
{{- with $settings.strategy }}{{ $_ := set $spec "strategy" . }}{{ end }}
{{- end }}
{{- $annotations := $component.annotations | default dict }}
{{- if eq $kind "Pod" }}
{{- $spec = $pod }}
{{- $annotations = merge $annotations $podAnnotations }}
{{- else }}
{{- $metadata := dict "labels" (merge (dict) $labels (include "fission.podLabels" $root | fromYaml)) }}
{{- with $podAnnotations }}{{ $_ := set $metadata "annotations" . }}{{ end }}
{{- $_ := set $spec "template" (dict "metadata" $metadata "spec" $pod) }}
{{- end -}}
apiVersion: {{ get (dict "Job" "batch/v1" "Pod" "v1") $kind | default "apps/v1" }}
kind: {{ $kind }}
metadata:
  name: {{ $component.name | quote }}
  namespace: {{ $root.Release.Namespace | quote }}
  labels:
    {{- merge (dict) $labels (include "fission.labels" $root | fromYaml) | toYaml | nindent 4 }}
  {{- with $annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- toYaml $spec | nindent 2 }}
{{- end }}

{{/* fission.podSpec takes (list ROOT DESCRIPTION SETTINGS). The pod passes Pod Security "restricted" unless either says otherwise. */}}
{{- define "fission.podSpec" -}}
{{- $root := index . 0 }}
{{- $component := index . 1 }}
{{- $settings := index . 2 }}
{{- $values := $root.Values }}
{{- $pod := deepCopy ($component.pod | default dict) }}

{{- $main := merge (deepCopy $component.container) (dict "name" $component.name) }}
{{- with $component.program }}{{ $_ := set $main "program" . }}{{ end }}
{{- if $component.metrics }}
{{- $_ := set $main "ports" (append ($main.ports | default list) (dict "name" "metrics" "containerPort" 8080)) }}
{{- end }}
{{- if and $component.portless (include "fission.multitenant" $root) }}
{{- /* Two minutes outlast the longest pause that a working component makes before it reconnects. */}}
{{- $_ := set $main "livenessProbe" (dict "httpGet" (dict "port" 8091 "path" "/healthz") "periodSeconds" 10 "timeoutSeconds" 5 "failureThreshold" 12) }}
{{- $_ := set $pod "initContainers" (append ($pod.initContainers | default list) (include "fission.livenessSidecar" $root | fromYaml)) }}
{{- end }}
{{- if and $values.pprof.enabled (has $component.program (list "engine")) }}
{{- $_ := set $main "env" (append ($main.env | default list) (dict "name" "PPROF_ENABLED" "value" "true")) }}
{{- $_ := set $main "ports" (append ($main.ports | default list) (dict "name" "pprof" "containerPort" 6060)) }}
{{- end }}
{{- if and $values.coverage.enabled (has $component.program (list "engine")) }}
{{- $path := $values.coverage.mountPath | default "/coverage" }}
{{- $hostPath := dict "path" ($values.coverage.hostPath | default "/fission-coverage") "type" "Directory" }}
{{- $_ := set $main "env" (append ($main.env | default list) (dict "name" "GOCOVERDIR" "value" $path)) }}
{{- $_ := set $main "volumeMounts" (append ($main.volumeMounts | default list) (dict "name" "coverage-data" "mountPath" $path)) }}
{{- $_ := set $pod "volumes" (append ($pod.volumes | default list) (dict "name" "coverage-data" "hostPath" $hostPath)) }}
{{- end }}
{{- $_ := set $pod "containers" (prepend ($pod.containers | default list) $main) }}
{{- range $field := list "initContainers" "containers" }}
{{- $containers := list }}
{{- range get $pod $field | default list }}
{{- $containers = append $containers (include "fission.container" (list $root $component $settings .) | fromJson) }}
{{- end }}
{{- $_ := set $pod $field $containers }}
{{- end }}

{{- if not (hasKey $pod "securityContext") }}
{{- $security := dict "runAsNonRoot" true "seccompProfile" (dict "type" "RuntimeDefault") }}
{{- $chosen := $settings.securityContext | default dict }}
{{- if $chosen.enabled }}
{{- range $key, $value := omit $chosen "enabled" }}
{{- if not (kindIs "invalid" $value) }}{{ $_ := set $security $key $value }}{{ end }}
{{- end }}
{{- end }}
{{- $_ := set $pod "securityContext" $security }}
{{- end }}

{{- $_ := set $pod "imagePullSecrets" $values.imagePullSecrets }}
{{- $_ := set $pod "tolerations" $values.tolerations }}
{{- $_ := set $pod "nodeSelector" (include "fission.textMap" $values.nodeSelector | fromJson) }}
{{- $_ := set $pod "priorityClassName" (include "fission.first" (list $settings.priorityClassName $values.priorityClassName)) }}
{{- if not (kindIs "invalid" $settings.terminationGracePeriodSeconds) }}
{{- $_ := set $pod "terminationGracePeriodSeconds" (int $settings.terminationGracePeriodSeconds) }}
{{- end }}

{{- /* The user's lists extend the chart's, because replacing them would drop volumes that the component needs. */}}
{{- $extra := $settings.extraCoreComponentPodConfig | default $values.extraCoreComponentPodConfig | default dict }}
{{- /* A sidecar would keep a hook from ever finishing, and a hook runs before ordinary accounts and ConfigMaps exist. */}}
{{- if $component.runsOnce }}{{ $extra = omit $extra "containers" "initContainers" "volumes" "restartPolicy" "serviceAccountName" }}{{ end }}
{{- range $key, $value := ternary (dict) $extra (not (empty $component.everyNode)) }}
{{- $present := get $pod $key }}
{{- if and (kindIs "slice" $present) (kindIs "slice" $value) }}
{{- $_ := set $pod $key (concat $present $value | uniq) }}
{{- else if and (kindIs "map" $present) (kindIs "map" $value) }}
{{- $_ := set $pod $key (mergeOverwrite $present (deepCopy $value)) }}
{{- else if not (kindIs "invalid" $value) }}
{{- $_ := set $pod $key $value }}
{{- end }}
{{- end }}

{{- /* Kubernetes refuses a pause before stopping that outlasts the grace period. */}}
{{- $first := first $pod.containers }}
{{- if and $first.lifecycle (hasKey $pod "terminationGracePeriodSeconds") }}
{{- if le (int $pod.terminationGracePeriodSeconds) (dig "preStop" "sleep" "seconds" -1 $first.lifecycle | int) }}{{ $_ := unset $first "lifecycle" }}{{ end }}
{{- end }}

{{- /* An empty field would still be claimed by server-side apply. */}}
{{- range $key, $value := $pod }}
{{- if and (empty $value) (has (kindOf $value) (list "invalid" "string" "slice" "map")) }}{{ $_ := unset $pod $key }}{{ end }}
{{- end }}
{{- toJson $pod -}}
{{- end }}

{{/* fission.container takes (list ROOT DESCRIPTION SETTINGS CONTAINER) and fills in the fields that CONTAINER lacks. */}}
{{- define "fission.container" -}}
{{- $root := index . 0 }}
{{- $settings := index . 2 }}
{{- $container := index . 3 }}
{{- $values := $root.Values }}
{{- $defaults := dict "imagePullPolicy" $values.pullPolicy }}
{{- if has $container.program (list "engine") }}
{{- $defaults = merge $defaults (dict "image" (include "fission.bundleImage" $root) "command" (list "/fission-bundle")) }}
{{- else if has $container.program (list "watcher") }}
{{- $defaults = dict "image" (include "fission.watcherImage" $root) "command" (list "/nswatcher") "imagePullPolicy" $values.multitenant.watcher.pullPolicy }}
{{- end }}
{{- range $key := list "terminationMessagePath" "terminationMessagePolicy" }}
{{- $_ := set $defaults $key (get $settings $key | default (get $values $key)) }}
{{- end }}
{{- $_ := set $defaults "securityContext" (dict "allowPrivilegeEscalation" false "readOnlyRootFilesystem" true "capabilities" (dict "drop" (list "ALL"))) }}

{{- /* A default request is left out beside a limit: it could exceed the limit, and Kubernetes copies the limit anyway. */}}
{{- $resources := deepCopy ($settings.resources | default dict) }}
{{- $requests := $resources.requests | default dict }}
{{- range $name, $amount := (index . 1).requests | default (dict "cpu" "10m" "memory" "32Mi") }}
{{- if not (or (hasKey $requests $name) (hasKey ($resources.limits | default dict) $name)) }}{{ $_ := set $requests $name $amount }}{{ end }}
{{- end }}
{{- with $requests }}{{ $_ := set $resources "requests" . }}{{ end }}
{{- $_ := set $defaults "resources" $resources }}

{{- range $key, $value := $defaults }}
{{- if and $value (not (hasKey $container $key)) }}{{ $_ := set $container $key $value }}{{ end }}
{{- end }}
{{- omit $container "program" | toJson -}}
{{- end }}

{{/*
fission.probes takes (list PORT LIVE_PATH READY_PATH). The engine does not exit after a failed start, so these
probes are what restarts it. The start-up probe allows three minutes for a large cluster's caches to fill.
*/}}
{{- define "fission.probes" -}}
{{- $port := index . 0 -}}
startupProbe:
  httpGet: {port: {{ $port }}, path: {{ index . 1 }}}
  periodSeconds: 2
  timeoutSeconds: 5
  failureThreshold: 90
livenessProbe:
  httpGet: {port: {{ $port }}, path: {{ index . 1 }}}
  periodSeconds: 10
  timeoutSeconds: 5
  failureThreshold: 6
readinessProbe:
  httpGet: {port: {{ $port }}, path: {{ index . 2 }}}
  periodSeconds: 2
  timeoutSeconds: 5
  failureThreshold: 10
{{- end }}

{{/*
A component without a port looks healthy after a failed start or a lost lease, because the engine only logs those.
This sidecar answers the component's liveness probe. It comes with tenants only, because it needs the watcher's image.
*/}}
{{- define "fission.livenessSidecar" -}}
name: liveness
program: watcher
restartPolicy: Always
args: [liveness, --port=8091, "--api-server=[$(KUBERNETES_SERVICE_HOST)]:$(KUBERNETES_SERVICE_PORT)"]
resources:
  requests: {cpu: 1m, memory: 16Mi}
  limits: {cpu: 500m, memory: 128Mi}
{{- end }}
