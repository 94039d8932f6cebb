{{- /*
RBAC limits the watcher to names. These policies add the places and the contents.
None asks the authorizer, because they are on the path of every onboarding.
*/}}
{{- if include "fission.multitenant" . }}

{{- include "fission.policy" (list . "fission-fence-objects") }}
  matchConstraints:
    resourceRules:
      {{- include "fission.fence.objects" (list . true) | trim | nindent 6 }}
  validations:
    {{- block "fission.fence.rules.objects" . }}
    {{- /* The field manager still tells the watcher's object when someone has taken its label off. */}}
    - expression: >-
        oldObject == null ||
        oldObject.metadata.?labels[?'app.kubernetes.io/managed-by'].orValue('') in ['fission-nswatcher', 'fission-tenant-controller'] ||
        dyn(oldObject.metadata).?managedFields.orValue([]).exists(entry, entry.?manager.orValue('') == 'fission-nswatcher')
      message: the watcher may change or delete only the objects that it made
      reason: Forbidden
    {{- /* It may delete its own objects anywhere, so that none is stranded when a namespace stops being static. */}}
    - expression: >-
        object == null || !{{ include "fission.cel.reserved" (list . "request.namespace") }} ||
        (request.namespace in {{ include "fission.staticNamespaces" . | splitList "," | toJson }} && request.resource.resource == 'secrets' && object.metadata.name == 'fission-internal-auth-keys')
      message: the watcher may write only in tenants' namespaces, and only the key Secret in static ones
      reason: Forbidden
    - expression: object == null || object.metadata.?labels[?'app.kubernetes.io/managed-by'].orValue('') == 'fission-nswatcher'
      message: the watcher must label its objects app.kubernetes.io/managed-by=fission-nswatcher
      reason: Forbidden
    {{- /* Kubernetes would fill a Secret of the token type with an account's token, which the watcher could then read. */}}
    - expression: >-
        request.resource.resource != 'secrets' || object == null ||
        dyn(object).type in (object.metadata.name == 'fission-internal-auth-keys' ? ['Opaque'] : ['kubernetes.io/dockerconfigjson', 'kubernetes.io/dockercfg'])
      message: the watcher may write only an Opaque key Secret, and pull secrets of the types kubernetes.io/dockerconfigjson and kubernetes.io/dockercfg
      reason: Forbidden
    {{- /* Each row has a binding's name, its role, its account, and that account's namespace unless it is the tenant's. */}}
    - expression: |-
        request.resource.resource != 'rolebindings' || object == null || (
          dyn(object).roleRef.kind == 'ClusterRole' && size(dyn(object).?subjects.orValue([])) > 0 &&
          dyn(object).subjects.all(subject, subject.kind == 'ServiceAccount' && has(subject.namespace) && [
            string(object.metadata.name), string(dyn(object).roleRef.name), string(subject.name),
            subject.namespace == request.namespace ? '' : string(subject.namespace)
          ] in [
          {{- $rights := dict }}
          {{- include "fission.rbac.read" (list . $rights) }}
          {{- range $name, $binding := $rights.tenantBindings }}
            ['{{ $name }}', '{{ .role }}', '{{ .account }}', {{ toJson .namespace }}],
          {{- end }}
          ]))
      message: the watcher may bind each of the blueprint's roles only to the account that the blueprint names
      reason: Forbidden
    {{- end }}
  {{- include "fission.fence.onlyWhenBroken" (list . "fission.fence.rules.objects") | nindent 2 }}
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-fence-objects") }}

{{- include "fission.policy" (list . "fission-fence-namespaces") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [namespaces], operations: [UPDATE]}
  validations:
    {{- block "fission.fence.rules.namespaces" . }}
    - expression: >-
        [object, oldObject].all(version, version.metadata.labels.all(key,
          object.metadata.labels[?key] == oldObject.metadata.labels[?key] || key in ['fission.io/served', 'fission.io/default-profile'] || key.startsWith('pod-security.kubernetes.io/') ||
          {{- /* It may note a paused tenant's profile, and put that one back once the label is off. It can neither pause nor resume. */}}
          key == 'fission.io/paused-from' && (!(key in object.metadata.labels) || oldObject.metadata.labels[?'fission.io/profile'].orValue('') == 'paused') ||
          key == 'fission.io/profile' && oldObject.metadata.labels[?key].orValue('') == '' && object.metadata.labels[?key].orValue('') != 'paused' &&
          object.metadata.labels[?key] == oldObject.metadata.labels[?'fission.io/paused-from'])) &&
        [object, oldObject].all(version, version.metadata.?annotations.orValue({}).all(key,
          object.metadata.?annotations[?key] == oldObject.metadata.?annotations[?key] || key == 'fission.io/suspended')) &&
        ['finalizers', 'generateName', 'ownerReferences'].all(field, dyn(object.metadata)[?field] == dyn(oldObject.metadata)[?field])
      message: the watcher may change nothing on a namespace but its own mark, the Pod Security labels and the annotation fission.io/suspended
      reason: Forbidden
    - expression: >-
        !object.metadata.?annotations[?'fission.io/suspended'].hasValue() ||
        object.metadata.?annotations[?'fission.io/suspended'] == oldObject.metadata.?annotations[?'fission.io/suspended'] ||
        oldObject.metadata.labels[?'fission.io/served'].orValue('') == 'true'
      message: the watcher may set fission.io/suspended only on a namespace that has the mark fission.io/served=true
      reason: Forbidden
    - expression: >-
        !('fission.io/served' in object.metadata.labels) ||
        object.metadata.labels[?'fission.io/served'] == oldObject.metadata.labels[?'fission.io/served'] ||
        (object.metadata.labels['fission.io/served'] == 'true' && {{ include "fission.cel.labelled" (list . "oldObject.metadata.labels") }} &&
        !{{ include "fission.cel.reserved" (list . "object.metadata.name") }})
      message: the watcher may set fission.io/served=true only beside the managed label, and never on a reserved or static namespace
      reason: Forbidden
    {{- /* A namespace that was a tenant and is static now must still get rid of its profile's level. */}}
    - expression: >-
        ({{ include "fission.cel.labelled" (list . "oldObject.metadata.labels") }} &&
        !{{ include "fission.cel.reserved" (list . "object.metadata.name") }}) ||
        oldObject.metadata.labels[?'fission.io/served'].orValue('') == 'true' ||
        [object, oldObject].all(version, version.metadata.labels.all(key, object.metadata.labels[?key] == oldObject.metadata.labels[?key] || key == 'fission.io/served'))
      message: the watcher may change Pod Security labels only on tenants' namespaces
      reason: Forbidden
    {{- end }}
  {{- include "fission.fence.onlyWhenBroken" (list . "fission.fence.rules.namespaces") | nindent 2 }}
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-fence-namespaces") }}

{{- include "fission.policy" (list . "fission-fence-records") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [events], operations: [CREATE, UPDATE]}
      - {apiGroups: [coordination.k8s.io], apiVersions: [v1], resources: [leases], operations: [CREATE]}
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [fissiontenants], operations: [CREATE]}
  validations:
    {{- block "fission.fence.rules.records" . }}
    - expression: request.resource.resource != 'events' || dyn(object).involvedObject.?kind.orValue('') in ['Namespace', 'Lease']
      message: the watcher may write Events only about namespaces
      reason: Forbidden
    - expression: request.resource.resource != 'leases' || object.metadata.name == 'fission-nswatcher'
      message: the watcher may create only the Lease fission-nswatcher
      reason: Forbidden
    - expression: >-
        request.resource.resource != 'fissiontenants' ||
        (dyn(object).spec.namespace == object.metadata.name && !{{ include "fission.cel.reserved" (list . "object.metadata.name") }})
      message: the watcher may register a namespace only under its own name, and never a reserved or static one
      reason: Forbidden
    {{- end }}
  {{- include "fission.fence.onlyWhenBroken" (list . "fission.fence.rules.records") | nindent 2 }}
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
        request.namespace in {{ include "fission.staticNamespaces" . | splitList "," | toJson }} ||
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
{{- if include "fission.watcherStandsBy" . }}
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
