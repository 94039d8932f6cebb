{{- /* Each file lists a dashboard's graphs, which are laid out here two to a row in Grafana's format. */}}
{{- if .Values.grafana.dashboards.enable }}
{{- $source := dict "type" "prometheus" "uid" "${datasource}" }}
{{- range $path, $_ := .Files.Glob "files/dashboards/*.yaml" }}
{{- $name := base $path | trimSuffix ".yaml" }}
{{- $dashboard := $.Files.Get $path | fromYaml }}
{{- $panels := list }}
{{- range $index, $graph := $dashboard.graphs }}
{{- $panels = append $panels (dict
  "id" (add1 $index)
  "type" "timeseries"
  "title" $graph.title
  "datasource" $source
  "gridPos" (dict "w" 12 "h" 8 "x" (mul 12 (mod $index 2)) "y" (mul 8 (div $index 2)))
  "fieldConfig" (dict "defaults" (dict "unit" $graph.unit))
  "targets" (list (dict "refId" "A" "expr" $graph.query "legendFormat" $graph.legend))
) }}
{{- end }}
{{- $variables := list (dict "name" "datasource" "type" "datasource" "query" "prometheus") }}
{{- range $dashboard.variables }}
{{- $variables = append $variables (merge . (dict "type" "query" "datasource" $source "refresh" 2 "multi" true "includeAll" true)) }}
{{- end }}
---
apiVersion: v1
kind: ConfigMap
{{- $namespace := include "fission.first" (list $.Values.grafana.namespace $.Release.Namespace) }}
{{ include "fission.metadata" (list $ (printf "%s-%s" $.Chart.Name $name | trunc 63) (dict "grafana_dashboard" "1") $namespace) }}
data:
  {{ $name }}.json: {{ dict
    "uid" $name
    "title" $dashboard.title
    "tags" (list "fission")
    "schemaVersion" 39
    "time" (dict "from" "now-6h" "to" "now")
    "templating" (dict "list" $variables)
    "panels" $panels
  | toJson | quote }}
{{- end }}
{{- end }}
