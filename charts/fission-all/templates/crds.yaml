{{- /* Helm never upgrades what is in a chart's crds folder, so the CRDs are ordinary objects that an uninstall keeps. */}}
{{- if .Values.crds.enabled }}
{{- range $path, $_ := .Files.Glob "files/crds/*.yaml" }}
---
{{ $.Files.Get $path }}
{{- end }}
{{- else if and (include "fission.multitenant" .) (.Capabilities.APIVersions.Has "fission.io/v1/Function") }}
{{- /* A render without a cluster knows no CRD at all, so only an older set can be told here. */}}
{{- if not (.Capabilities.APIVersions.Has "fission.io/v1/FissionTenant") }}
{{- fail "crds.enabled is false, and the cluster's Fission CRDs lack fissiontenants.fission.io. Update them first: kubectl apply --server-side --force-conflicts -k kustomize/crds" }}
{{- end }}
{{- end }}
