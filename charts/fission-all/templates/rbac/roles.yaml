{{- $plan := dict }}
{{- include "fission.rbac.plan" (list . $plan) }}
{{- range $plan.objects }}
{{- include (ternary "fission.rbac.role" "fission.rbac.binding" (hasKey . "rules")) (set . "root" $) }}
{{- end }}
