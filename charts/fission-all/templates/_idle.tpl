{{/*
fission.idleWarnings prints a line for each value that differs from its default while another value keeps it from having
any effect. A template cannot read the chart's defaults, so they come from a file that is generated from values.yaml.
*/}}
{{- define "fission.idleWarnings" }}
{{- /* Other values decide these switches when they are not set. In JSON the last of two equal keys counts. */}}
{{- $values := printf `{%s "multitenant.enabled": %t, "executor.serviceAccountCheck.enabled": %t, "storagesvc.archivePruner.enabled": %t, "router.podDisruptionBudget.enabled": %t}`
  (include "fission.valuesByPath" (list "" (omit .Values "global")))
  (eq (include "fission.multitenant" .) "true")
  (eq (include "fission.serviceAccountCheck" .) "true")
  (eq (include "fission.pruning" .) "true")
  (eq (include "fission.routerBudget" .) "true")
  | fromJson }}
{{- range $path, $entry := .Files.Get "files/idle-values.yaml" | fromYaml }}
{{- $value := index $values $path }}
{{- if include "fission.differs" (list $value $entry.default) }}
{{- $unmet := include "fission.unmet" (list $values $entry.needs) }}
{{- if $unmet }}
{{ $path }} has no effect while {{ $unmet }}.
{{- else if and $entry.switched (not $value.enabled) (or (hasKey $value "enabled") (hasKey $entry.default "enabled")) }}
{{- if include "fission.differs" (list (omit $value "enabled") $entry.default) }}
{{ $path }} has no effect while {{ $path }}.enabled is false.
{{- end }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}

{{/* fission.valuesByPath takes (list PREFIX VALUES) and prints a line such as `"router.replicas": 1,` for every key, at any depth. */}}
{{- define "fission.valuesByPath" -}}
{{- range $key, $value := last . }}
{{ print (first $) $key | toJson }}: {{ toJson $value }},
{{- if kindIs "map" $value }}{{ include "fission.valuesByPath" (list (print (first $) $key ".") $value) }}{{ end }}
{{- end }}
{{- end }}

{{/* fission.differs takes (list VALUE DEFAULT) and prints something when VALUE asks for something that DEFAULT does not. */}}
{{- define "fission.differs" -}}
{{- $value := first . }}
{{- $default := last . }}
{{- if and (kindIs "map" $value) (kindIs "map" $default) }}
{{- range $key, $inner := $value }}{{ include "fission.differs" (list $inner (index $default $key)) }}{{ end }}
{{- else if not (has (include "fission.text" $value) (list "" (include "fission.text" $default))) }}true{{ end -}}
{{- end }}

{{/*
fission.unmet takes (list VALUES_BY_PATH NEEDS) and says why the first unmet need does not hold. As in a +needs
comment, a need is PATH or PATH=TEXT, with "!" before it for the opposite, and "|" joins needs of which one will do.
*/}}
{{- define "fission.unmet" -}}
{{- $values := first . }}
{{- range last . }}
{{- $choices := splitList "|" . }}
{{- $parts := first $choices | trimPrefix "!" | splitList "=" }}
{{- $value := index $values (first $parts) }}
{{- $text := include "fission.text" $value }}
{{- $isSet := not (has $text (list "" "false" "map[]")) }}
{{- $matches := ternary $isSet (eq $text (last $parts)) (eq (len $parts) 1) }}
{{- $othersUnmet := and (rest $choices) (include "fission.unmet" (list $values (list (rest $choices | join "|")))) }}
{{- if and (eq $matches (hasPrefix "!" .)) (or $othersUnmet (not (rest $choices))) }}
{{- $state := ternary $text (ternary "set" "not set" $isSet) (or (kindIs "bool" $value) (and $isSet (gt (len $parts) 1))) }}
{{- first $parts }} is {{ $state }}{{ with $othersUnmet }} and {{ . }}{{ end }}
{{- break }}
{{- end }}
{{- end }}
{{- end }}
