{{/*
fission.idleWarnings prints a line for each value that differs from its default while another value keeps it from having
any effect. A template cannot read the chart's defaults, so they come from a file that is generated from values.yaml.
*/}}
{{- define "fission.idleWarnings" }}
{{- $values := deepCopy (omit .Values "global") }}
{{- /* Other values decide these two switches when they are not set. */}}
{{- $_ := set $values.multitenant "enabled" (eq (include "fission.multitenant" .) "true") }}
{{- $_ := set $values.executor.serviceAccountCheck "enabled" (eq (include "fission.serviceAccountCheck" .) "true") }}
{{- range $path, $entry := .Files.Get "files/idle-values.yaml" | fromYaml }}
{{- $value := (include "fission.valueAt" (list $values $path) | fromJson).value }}
{{- if include "fission.differs" (list $value $entry.default) }}
{{- $reason := "" }}
{{- range $entry.needs }}{{ $reason = $reason | default (include "fission.unmet" (list $values .)) }}{{ end }}
{{- if and (not $reason) $entry.switched (not $value.enabled) (include "fission.differs" (list (omit $value "enabled") $entry.default)) }}
{{- if or (hasKey $value "enabled") (hasKey $entry.default "enabled") }}{{ $reason = printf "%s.enabled is false" $path }}{{ end }}
{{- end }}
{{- with $reason }}
{{ $path }} has no effect while {{ . }}.
{{- end }}
{{- end }}
{{- end }}
{{- end }}

{{/* fission.valueAt takes (list VALUES PATH) and prints {"value": ...} as JSON, with null for a key that is not there. */}}
{{- define "fission.valueAt" -}}
{{- $value := first . }}
{{- range splitList "." (last .) }}{{ $value = index ($value | default dict) . }}{{ end }}
{{- dict "value" $value | toJson -}}
{{- end }}

{{/* fission.differs takes (list VALUE DEFAULT) and prints something when VALUE asks for something that DEFAULT does not. */}}
{{- define "fission.differs" -}}
{{- $value := first . }}
{{- $default := last . }}
{{- if and (kindIs "map" $value) (kindIs "map" $default) }}
{{- range $key, $inner := $value }}{{ include "fission.differs" (list $inner (index $default $key)) }}{{ end }}
{{- else if not (has (include "fission.text" $value) (list "" (include "fission.text" $default))) }}true{{ end -}}
{{- end }}

{{/* fission.unmet takes (list VALUES NEED), where NEED is as a +needs comment writes it, and says why it does not hold. */}}
{{- define "fission.unmet" -}}
{{- $reasons := list }}
{{- $choices := splitList "|" (last .) }}
{{- range $choices }}
{{- $parts := trimPrefix "!" . | splitList "=" }}
{{- $value := (include "fission.valueAt" (list (first $) (first $parts)) | fromJson).value }}
{{- $text := include "fission.text" $value }}
{{- $isSet := not (has $text (list "" "false" "map[]")) }}
{{- if eq (ternary $isSet (eq $text (last $parts)) (eq (len $parts) 1)) (hasPrefix "!" .) }}
{{- $state := ternary $text (ternary "set" "not set" $isSet) (or (kindIs "bool" $value) (and $isSet (gt (len $parts) 1))) }}
{{- $reasons = append $reasons (printf "%s is %s" (first $parts) $state) }}
{{- end }}
{{- end }}
{{- if eq (len $reasons) (len $choices) }}{{ join " and " $reasons }}{{ end -}}
{{- end }}
