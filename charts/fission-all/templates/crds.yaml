{{- /* Helm never upgrades what is in a chart's crds folder, so the CRDs are ordinary objects that an uninstall keeps. */}}
{{- if .Values.crds.enabled }}
{{- range $path, $_ := .Files.Glob "files/crds/*.yaml" }}
---
{{ $.Files.Get $path }}
{{- end }}
{{- end }}
