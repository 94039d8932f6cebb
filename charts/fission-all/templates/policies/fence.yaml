{{- /*
RBAC limits the watcher to names. These policies add the places and the contents.
None asks the authorizer, because they are on the path of every onboarding.
*/}}
{{- if include "fission.multitenant" . }}

{{- include "fission.policy" (list . "fission-fence-objects") }}
  matchConstraints:
    resourceRules:
      {{- include "fission.fence.objects" (list . true) | trim | nindent 6 }}
  {{- include "fission.fence.rules" (list . "fission.fence.rules.objects") | nindent 2 }}
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-fence-objects") }}

{{- include "fission.policy" (list . "fission-fence-namespaces") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [namespaces], operations: [UPDATE]}
  {{- include "fission.fence.rules" (list . "fission.fence.rules.namespaces") | nindent 2 }}
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-fence-namespaces") }}

{{- include "fission.policy" (list . "fission-fence-records") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [events], operations: [CREATE, UPDATE]}
      - {apiGroups: [coordination.k8s.io], apiVersions: [v1], resources: [leases], operations: [CREATE]}
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [fissiontenants], operations: [CREATE]}
  {{- include "fission.fence.rules" (list . "fission.fence.rules.records") | nindent 2 }}
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-fence-records") }}

{{- /* The rules that need the namespace's labels. The selector spares a marked tenant their cost. */}}
{{- include "fission.policy" (list . "fission-fence-places") }}
  matchConstraints:
    resourceRules:
      {{- include "fission.fence.objects" (list . false) | trim | nindent 6 }}
      - {apiGroups: [""], apiVersions: [v1], resources: [events], operations: [CREATE, UPDATE]}
  {{- include "fission.fence.watcherOnly" . | nindent 2 }}
  variables:
    - name: lookedAfter
      expression: >-
        request.namespace in {{ include "fission.staticNamespaces" . }} ||
        {{ include "fission.cel.labelled" (list . "dyn(namespaceObject.metadata.labels)") }}
  validations:
    - expression: request.resource.resource == 'events' || variables.lookedAfter
      message: the watcher may write only in tenants' namespaces, and only the key Secret in static ones
      reason: Forbidden
    # Kubernetes keeps the Events of cluster-scoped objects in "default".
    - expression: request.resource.resource != 'events' || variables.lookedAfter || request.namespace in ['default', {{ toJson .Release.Namespace }}]
      message: the watcher may write Events only in the namespaces that it looks after, and in default
      reason: Forbidden
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-fence-places") }}
  matchResources:
    namespaceSelector:
      matchExpressions:
        - {key: fission.io/served, operator: NotIn, values: ["true"]}

{{- /* The watcher holds these rights through its binding in each tenant, so RBAC already limits the places. */}}
{{- include "fission.policy" (list . "fission-fence-workloads") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [DELETE]}
      - {apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [DELETE]}
      - {apiGroups: [keda.sh], apiVersions: [v1alpha1], resources: [scaledobjects], operations: [UPDATE]}
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [kuberneteswatchtriggers, timetriggers], operations: [UPDATE]}
  {{- include "fission.fence.watcherOnly" . | nindent 2 }}
  variables:
    - name: labels
      expression: oldObject.metadata.?labels.orValue({})
    - name: mutable
      expression: "{'kuberneteswatchtriggers': ['functionref'], 'timetriggers': ['cron']}[?request.resource.resource].orValue([])"
  validations:
    - expression: object != null || 'executorType' in variables.labels || variables.labels[?'owner'].orValue('') == 'buildermgr'
      message: the watcher may delete only the pods and Deployments that Fission made
      reason: Forbidden
    - expression: >-
        object == null || [dyn(object).spec, dyn(oldObject).spec].all(spec,
          spec.all(field, field in variables.mutable || dyn(object).spec[?field] == dyn(oldObject).spec[?field]))
      message: the watcher may pause a ScaledObject or silence a trigger, but not change the rest of its spec
      reason: Forbidden
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-fence-workloads") }}

{{- /* A port-forward passes every NetworkPolicy, and RBAC cannot name pods whose names are generated. */}}
{{- if (include "fission.rbac.conditions" . | fromJson).standby }}
{{- include "fission.policy" (list . "fission-fence-port-forwards") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [pods/portforward], operations: [CONNECT]}
  {{- include "fission.fence.watcherOnly" . | nindent 2 }}
  validations:
    - expression: request.name.startsWith('nswatcher-')
      message: the watcher may port-forward only to its own pods
      reason: Forbidden
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-fence-port-forwards") }}
{{- end }}
{{- end }}
