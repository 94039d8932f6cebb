{{- /* NetworkPolicies add up, so one of the tenant's own could open what its profile closes. */}}
{{- if include "fission.multitenant" . }}
{{- include "fission.policy" (list $ "fission-egress") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [networking.k8s.io], apiVersions: [v1], resources: [networkpolicies], operations: [CREATE, UPDATE]}
  matchConditions:
    - name: someone-else-opens-egress
      expression: >-
        request.userInfo.username != {{ include "fission.cel.user" (list $ "fission-nswatcher") }} &&
        (oldObject == null || dyn(object).spec != dyn(oldObject).spec) &&
        'Egress' in dyn(object).spec.policyTypes && size(dyn(object).spec.?egress.orValue([])) > 0
  variables:
    - name: requirements
      expression: dyn(object).spec.?podSelector.?matchExpressions.orValue([])
  validations:
    - expression: >-
        variables.requirements.exists(r, r.key == 'executorType' && r.operator == 'DoesNotExist') &&
        variables.requirements.exists(r, r.key == 'owner' && (r.operator == 'DoesNotExist' || (r.operator == 'NotIn' && 'buildermgr' in r.values)))
          ? true : {{ include "fission.cel.administrator" $ }}
      message: >-
        this namespace's profile decides where functions and builders may connect; to open egress for other pods, add to spec.podSelector.matchExpressions
        both {key: executorType, operator: DoesNotExist} and {key: owner, operator: NotIn, values: [buildermgr]}
      reason: Forbidden
{{- range $profile := include "fission.egress.profiles" . | splitList "," | compact }}
{{- range $suffix, $selector := include "fission.profile.selectors" (list $ $profile) | fromYaml }}
{{- include "fission.policy.binding" (dict "root" $ "policy" "fission-egress" "name" (printf "fission-egress-%s-%s" (sha256sum $profile | trunc 12) $suffix)) }}
  matchResources:
    namespaceSelector: {{ toJson $selector }}
{{- end }}
{{- end }}
{{- /* The egress policies of a profile that has left the values stay in force, and so must their guard. */}}
{{- include "fission.profiles.bindUnknown" (list . "fission-egress") }}
{{- /* The label of a paused tenant does not say whether its profile closes egress. */}}
{{- include "fission.profiles.bindPaused" (list . "fission-egress") }}
{{- end }}
