{{/* fission.warnings prints one line for each value that is deprecated, has no effect, or is known not to work. */}}
{{- define "fission.warnings" -}}
{{- $lines := cat (include "fission.oldValueWarnings" .) (include "fission.idleWarnings" .) (include "fission.tenancyWarnings" .) (include "fission.componentWarnings" .) (include "fission.s3Warnings" .) }}
{{- range splitList "\n" $lines }}
{{- with trim . }}
WARNING: {{ . }}
{{- end }}
{{- end }}
{{- end }}

{{- define "fission.oldValueWarnings" }}
{{- range $key := list "builderNamespace" "functionNamespace" }}
{{- if include "fission.text" (get $.Values $key) }}
{{ $key }} is deprecated. Leave it empty, and pods run beside their Function or Package.
{{- end }}
{{- end }}
{{- if .Values.disableOwnerReference }}
disableOwnerReference is deprecated. Without owner references, Kubernetes cannot clean up after a deleted Function.
{{- end }}
{{- range $path, $advice := .Files.Get "files/retired-values.yaml" | fromYaml }}
{{- $parent := $.Values }}
{{- range initial (splitList "." $path) }}{{ $parent = get $parent . | default dict }}{{ end }}
{{- if hasKey $parent (last (splitList "." $path)) }}
{{ $path }} belongs to an older Fission chart and has no effect: {{ $advice }}.
{{- end }}
{{- end }}
{{- range $key, $tag := dict "imageTag" .Values.imageTag "fetcher.imageTag" .Values.fetcher.imageTag "preUpgradeChecks.imageTag" (and .Values.preUpgradeChecks.enabled .Values.preUpgradeChecks.imageTag) }}
{{- $version := regexFind "^v?[0-9]+\\.[0-9]+\\.[0-9]+" (include "fission.text" $tag) | trimPrefix "v" }}
{{- if or (and $version (ne $version (trimPrefix "v" $.Chart.AppVersion))) (eq (toString $tag) "latest") }}
{{ $key }} is {{ $tag }}, but this chart's flags, rights and CRDs are those of Fission {{ $.Chart.AppVersion }}. Remove {{ $key }}.
{{- end }}
{{- end }}
{{- range $key, $repository := dict "repository" .Values.repository "fetcher.repository" .Values.fetcher.repository "preUpgradeChecks.repository" .Values.preUpgradeChecks.repository }}
{{- if regexMatch "^(index\\.)?docker\\.io/?$" (include "fission.text" $repository) }}
{{ $key }} is {{ $repository }}, the default of older charts; Fission's own chart now takes its images from ghcr.io. Remove {{ $key }}.
{{- end }}
{{- end }}
{{- if and .Chart.IsRoot .Values.global }}
global has no effect: this chart reads no global value.
{{- end }}
{{- if and .Chart.IsRoot (hasKey .Values "enabled") }}
enabled has no effect unless a parent chart names it as a condition. Tenants are turned on by multitenant.enabled.
{{- end }}
{{- end }}

{{- define "fission.tenancyWarnings" }}
{{- $multitenant := .Values.multitenant }}
{{- if include "fission.multitenant" . }}
{{- if and (not $multitenant.enabled) (ne $multitenant.routes.ownership "shared") }}
tenancy.mode={{ .Values.tenancy.mode }} also limits the routes that a tenant may claim, which the official chart does not. To keep free paths, set multitenant.routes.ownership=shared.
{{- end }}
{{- if and .Release.IsUpgrade (has .Values.tenancy.mode (list "dynamic")) }}
A tenant made by `fission tenant enable` is provisioned only once its namespace is labelled fission.io/managed=true or fission.io/enabled=true.
{{- end }}
{{- if and .Values.enableIstio (include "fission.podSecurityFloor" .) }}
Pod Security refuses Istio's init container in tenants, so enableIstio needs Istio's CNI plugin.
{{- end }}
{{- if .Values.finalizerEnabled }}
finalizerEnabled has no effect with tenants: the engine's finalizer would keep their namespaces from being deleted.
{{- end }}
{{- if eq (toString .Values.tenantController.seedExistingNamespaces) "false" }}
tenantController.seedExistingNamespaces=false has no effect: static namespaces are always served.
{{- end }}
{{- if eq (toString .Values.tenantController.leaderElection.enabled) "false" }}
tenantController.leaderElection.enabled=false has no effect: the watcher always elects a leader.
{{- end }}
{{- else }}
{{- if and .Values.storagesvc.archivePruner.enabled .Values.storagesvc.archivePruner.dryRun }}
storagesvc.archivePruner.dryRun turns pruning off without multitenant.enabled, because the engine's pruner has no dry run.
{{- end }}
{{- $decider := include "fission.enginePruner" . }}
{{- if eq $decider "blind" }}
No archive is pruned: a render without a cluster cannot tell whether this release had tenants, whose code the engine's pruner would delete. If it had none, set storagesvc.archivePruner.neverHadTenants=true.
{{- else if eq $decider "hadTenants" }}
No archive is pruned: this release had tenants, whose code the engine's pruner would delete. docs/guides/administrators/backup.md says how to turn it back on.
{{- end }}
{{- end }}
{{- if and .Values.internalAuth.enabled (has .Release.Namespace (include "fission.staticNamespaces" . | splitList ",")) }}
The release namespace {{ .Release.Namespace }} is also a static namespace, so whoever can write a Function there can read the master key. Install into a namespace of its own to avoid that.
{{- end }}
{{- end }}

{{- define "fission.componentWarnings" }}
{{- $values := .Values }}
{{- if and $values.mqt_keda.enabled $values.internalAuth.enabled (not (include "fission.multitenant" .)) }}
KEDA's connectors do not sign their calls, so a new KEDA trigger is refused while internalAuth.enabled is true, unless multitenant.enabled is too. If you use none, set mqt_keda.enabled=false.
{{- end }}
{{- if gt (int $values.executor.replicas) 1 }}
Only the leading executor reports that it is ready, so `helm --wait` times out when executor.replicas is above 1.
{{- end }}
{{- if and $values.executor.podDisruptionBudget.enabled (include "fission.multitenant" .) }}
executor.podDisruptionBudget has no effect with tenants: only the leading executor is ready, so a budget would block every drain, and calls wait while it moves. Remove it.
{{- end }}
{{- if and $values.canaryDeployment.enabled (not ($values.prometheus).serviceEndpoint) }}
canaryDeployment.enabled cannot shift any traffic without prometheus.serviceEndpoint.
{{- end }}
{{- if and $values.networkPolicy.istioAmbient (not $values.internalAuth.enabled) }}
networkPolicy.istioAmbient opens the router's internal port to every pod of the mesh, and without internalAuth.enabled that port calls any function for anyone.
{{- end }}
{{- if and $values.networkPolicy.istioAmbient (include "fission.multitenant" .) }}
networkPolicy.istioAmbient opens the router's own ports 8884 and 8885 to every pod of the mesh, past the gateway's limits and keys: deny them with an AuthorizationPolicy.
{{- end }}
{{- if $values.influxdb.enabled }}
influxdb.enabled runs a logger that mounts the nodes' log folders, so the release namespace must allow Pod Security "privileged".
{{- end }}
{{- end }}

{{- define "fission.s3Warnings" }}
{{- if eq (include "fission.storage" .) "s3" }}
{{- $s3 := .Values.persistence.s3 | default dict }}
{{- range $key := list "accessKeyId" "secretAccessKey" }}
{{- if not (or (get $s3 $key) $s3.existingSecret) }}
persistence.s3.{{ $key }} is not set. The engine does not use the pod's cloud identity, so it reaches the bucket anonymously. Set it, or persistence.s3.existingSecret.
{{- end }}
{{- end }}
{{- end }}
{{- end }}
