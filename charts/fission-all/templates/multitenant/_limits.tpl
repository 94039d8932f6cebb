{{/*
The flag that hands a sidecar the table of limits, as one item of a YAML list. With it the sidecar follows each tenant's
profile, so its account must be able to list and watch namespaces.
*/}}
{{- define "fission.limits.flag" -}}
{{- $profiles := list }}
{{- range $name, $settings := .Values.multitenant.profiles }}
{{- with ($settings).limits }}
{{- $profiles = append $profiles (printf "%s:%s" (toJson $name) (include "fission.limits.object" (list (printf "multitenant.profiles.%s.limits" $name) dict .))) }}
{{- end }}
{{- end }}
{{- /* These are the defaults of values.yaml, which `helm upgrade --reuse-values` does not bring. */}}
{{- $defaults := dict "callsInFlight" "1000" "bytesInFlight" "128Mi" "waitingCalls" "250" "callsPerSecond" "0" "storedBytes" "2Gi" "buildTime" "15m" }}
{{- $common := include "fission.limits.object" (list "multitenant.limits" $defaults .Values.multitenant.limits) }}
{{- $flag := printf `--limits={"common":%s,"profiles":{%s},"defaultProfile":%s}` $common (join "," $profiles) (include "fission.text" .Values.multitenant.defaultProfile | toJson) }}
{{- if gt (len $flag) 100000 }}
{{- fail "the limits of multitenant.profiles come to more than 100,000 bytes, which is too long for a process's argument; let tenants share profiles" }}
{{- end -}}
- {{ quote $flag }}
{{- end -}}

{{/* The limits that are set, as a JSON object of texts. Takes (list PATH DEFAULTS LIMITS). */}}
{{- define "fission.limits.object" -}}
{{- $set := index . 1 }}
{{- range $name, $value := last . }}
{{- if not (kindIs "invalid" $value) }}
{{- $text := ternary (int64 $value | toString) (toString $value) (kindIs "float64" $value) }}
{{- if and (eq $name "buildTime") $text (not (regexMatch "[1-9]" $text)) }}
{{- fail (printf "%s.buildTime is %q, in which no build could run; give a time such as 15m" (first $) $text) }}
{{- end }}
{{- with $text }}{{ $_ := set $set $name . }}{{ end }}
{{- end }}
{{- end }}
{{- toJson $set }}
{{- end -}}
