{{- /*
What values.schema.json cannot say about values. Each problem is one line, and they are refused together.
Helm renders the folders in reverse order, so this comes before any template that would trip over a bad value.
*/}}

{{- /*
fission.check takes (list TEXT_KEYS PATH VALUE IS_TEXT) and prints the problems of a value and of all within it.
YAML reads 0123456 as 42798 and 1.0 as 1, and Helm hands on a float. The whole number of --set has lost nothing.
*/}}
{{- define "fission.check" }}
{{- $textKeys := index . 0 }}
{{- $path := index . 1 }}
{{- $value := index . 2 }}
{{- $isText := or (index . 3) (has $path $textKeys) }}
{{- if hasPrefix "multitenant.profiles." $path }}
  {{- $isText = or $isText (hasSuffix ".imagePullSecrets" $path) }}
  {{- include "fission.check.profile" (list $path $value) }}
{{- end }}
{{- if kindIs "map" $value }}
  {{- range $key, $inner := $value }}{{ include "fission.check" (list $textKeys (print $path "." $key) $inner $isText) }}{{ end }}
{{- else if kindIs "slice" $value }}
  {{- range $index, $entry := $value }}
    {{- if has (toJson $entry) (list "null" "{}") }}
{{ $path }}[{{ $index }}] is empty, which Kubernetes would refuse or take for "anything": fill the entry in, or delete it
    {{- else if and (hasSuffix "tolerations" $path) (kindIs "map" $entry) (hasKey $entry "key") (kindIs "invalid" $entry.key) }}
{{ $path }}[{{ $index }}].key has no value: name the taint, or leave the key out to tolerate every one
    {{- else }}
      {{- include "fission.check" (list $textKeys (printf "%s[%d]" $path $index) $entry $isText) }}
    {{- end }}
  {{- end }}
{{- else if and $isText (has (typeOf $value) (list "float64" "json.Number")) }}
{{ $path }} is text, but was read as a number, which may differ from what was written: put it in quotes, or use --set-string
{{- else if and (eq (toString $value) "false") (regexMatch `^multitenant\.(janitors|remedies)(\.|$)` $path) }}
{{ $path }} is false, but what it turned off now always runs: remove it (with --reuse-values, set it to true)
{{- end }}
{{- end }}

{{- /* fission.check.profile takes (list PATH VALUE). What is left empty in a profile would drop a guardrail, or open everything. */}}
{{- define "fission.check.profile" }}
{{- $path := first . }}
{{- $json := toJson (last .) }}
{{- if eq $json "null" }}
{{ $path }} has no value, which would drop what it guards: give it one ({} is an empty profile, and egress: [] closes all), or delete the key
{{- else if and (eq $json `""`) (regexMatch `\.(resourceQuota|limitRange)\.` $path) }}
{{ $path }} is empty: give it a value, or delete the key
{{- else if and (has $json (list "[]" "{}")) (regexMatch `\.egress\[.*\.(to|ports|matchLabels|matchExpressions)$` $path) }}
{{ $path }} is empty, which would allow everything: list what is allowed, or leave the key out if all is meant
{{- end }}
{{- end }}

{{- /* fission.check.port takes (list PATH PORT TAKEN), the ports on which other programs of the same pod listen. */}}
{{- define "fission.check.port" }}
{{- if has (int (index . 1)) (last .) }}
{{ first . }} is {{ int (index . 1) }}, which is taken in that pod: use none of {{ last . | join ", " }}
{{- end }}
{{- end }}

{{- define "fission.check.all" }}
{{- $values := .Values }}
{{- $textKeys := .Files.Get "files/text-values.yaml" | fromYamlArray }}
{{- range $key, $value := omit $values "global" }}{{ include "fission.check" (list $textKeys $key $value false) }}{{ end }}
{{- if and (eq (toString $values.multitenant.followConfigUpdates) "true") (include "fission.multitenant" .) (not (include "fission.executorClusterMode" .)) }}
multitenant.followConfigUpdates is true, but that value is gone, and functions get changed Secrets and ConfigMaps without it: remove it (with --reuse-values, set it to false)
{{- end }}
{{- $profiler := ternary (list 6060) list (not (empty $values.pprof.enabled)) }}
{{- $gatewayPorts := ternary list (list 8081 8092 8443 8884 8885 8887) (empty (include "fission.multitenant" .)) }}
{{- include "fission.check.port" (list "router.internalPort" $values.router.internalPort (concat $profiler (list 8080 8888) $gatewayPorts)) }}
{{- if $values.mcp.enabled }}
{{- include "fission.check.port" (list "mcp.port" $values.mcp.port $profiler) }}
{{- end }}
{{- $minutes := float64 $values.storagesvc.archivePruner.interval }}
{{- if or (lt (mulf $minutes 60) 1.0) (gt $minutes 525600.0) }}
storagesvc.archivePruner.interval counts minutes, and must come to between a second and a year
{{- end }}
{{- end }}

{{- with include "fission.check.all" . }}{{ fail (print "these values cannot be used:" .) }}{{ end }}
