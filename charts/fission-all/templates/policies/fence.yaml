{{- /*
RBAC limits the watcher to names. These policies add the places and the contents.
No request matches two of them, and none asks the authorizer: they are on the path of every onboarding.
*/}}
{{- if include "fission.multitenant" . }}

{{- include "fission.policy" (list . "fission-fence-objects") }}
  matchConstraints:
    resourceRules:
      {{- include "fission.fence.objects" . | trim | nindent 6 }}
  {{- include "fission.fence.watcherOnly" . | nindent 2 }}
  variables:
    {{- include "fission.fence.place" . | nindent 4 }}
    - name: keys
      expression: request.resource.resource == 'secrets' && object.metadata.name == 'fission-internal-auth-keys'
    # A binding's name leads to its role, its account, and that account's namespace.
    - name: bindings
      expression: |-
        {
        {{- range $name, $binding := include "fission.rbac.tenantBindings" . | fromJson }}
          '{{ $name }}': ['{{ .role }}', '{{ .account }}', {{ if .namespace }}{{ toJson .namespace }}{{ else }}string(request.namespace){{ end }}],
        {{- end }}
        }
  validations:
    # The field manager still tells the watcher's object when someone has taken its label off.
    - expression: >-
        oldObject == null ||
        oldObject.metadata.?labels[?'app.kubernetes.io/managed-by'].orValue('') in ['fission-nswatcher', 'fission-tenant-controller'] ||
        dyn(oldObject.metadata).?managedFields.orValue([]).exists(entry, entry.?manager.orValue('') == 'fission-nswatcher')
      message: the watcher may change or delete only the objects that it made
      reason: Forbidden
    # It may delete its own objects anywhere, so that none is stranded when a namespace stops being static.
    - expression: object == null || variables.tenant || (variables.static && variables.keys)
      message: the watcher may write only in tenants' namespaces, and only the key Secret in static ones
      reason: Forbidden
    - expression: object == null || object.metadata.?labels[?'app.kubernetes.io/managed-by'].orValue('') == 'fission-nswatcher'
      message: the watcher must label its objects app.kubernetes.io/managed-by=fission-nswatcher
      reason: Forbidden
    # Kubernetes would fill a Secret of the token type with an account's token, which the watcher could then read.
    - expression: >-
        object == null || request.resource.resource != 'secrets' ||
        dyn(object).type in (variables.keys ? ['Opaque'] : ['kubernetes.io/dockerconfigjson', 'kubernetes.io/dockercfg'])
      message: the watcher may write only an Opaque key Secret, and pull secrets of the types kubernetes.io/dockerconfigjson and kubernetes.io/dockercfg
      reason: Forbidden
    - expression: >-
        object == null || request.resource.resource != 'rolebindings' || (
          object.metadata.name in variables.bindings && dyn(object).roleRef.kind == 'ClusterRole' &&
          dyn(object).?subjects.orValue([]).all(subject, subject.kind == 'ServiceAccount' &&
            [string(dyn(object).roleRef.name), string(subject.name), string(subject.?namespace.orValue(''))] == variables.bindings[object.metadata.name]))
      message: the watcher may bind each of the blueprint's roles only to the account that the blueprint names
      reason: Forbidden
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-fence-objects") }}

{{- include "fission.policy" (list . "fission-fence-namespaces") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [namespaces], operations: [UPDATE]}
  {{- include "fission.fence.watcherOnly" . | nindent 2 }}
  variables:
    - name: name
      expression: object.metadata.name
    - name: labels
      expression: oldObject.metadata.labels
    - name: changed
      expression: >-
        object.metadata.labels.filter(key, object.metadata.labels[?key] != variables.labels[?key]) +
        variables.labels.filter(key, !(key in object.metadata.labels))
    - name: reserved
      expression: {{ include "fission.cel.reserved" . }}
    - name: wanted
      expression: ({{ include "fission.cel.labelled" . }}) && !variables.reserved
  validations:
    - expression: >-
        variables.changed.all(key, key == 'fission.io/served' || key.startsWith('pod-security.kubernetes.io/')) &&
        ['annotations', 'finalizers', 'generateName', 'ownerReferences'].all(field, dyn(object.metadata)[?field] == dyn(oldObject.metadata)[?field])
      message: the watcher may change nothing on a namespace but its own mark and the Pod Security labels
      reason: Forbidden
    - expression: >-
        !('fission.io/served' in variables.changed && 'fission.io/served' in object.metadata.labels) ||
        (variables.wanted && object.metadata.labels['fission.io/served'] == 'true')
      message: the watcher may set fission.io/served=true only beside the managed label, and never on a reserved or static namespace
      reason: Forbidden
    # A namespace that was a tenant and is static now must still get rid of its profile's level.
    - expression: >-
        variables.changed.all(key, key == 'fission.io/served') || variables.wanted ||
        variables.labels[?'fission.io/served'].orValue('') == 'true'
      message: the watcher may change Pod Security labels only on tenants' namespaces
      reason: Forbidden
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-fence-namespaces") }}

{{- include "fission.policy" (list . "fission-fence-records") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [events], operations: [CREATE, UPDATE]}
      - {apiGroups: [coordination.k8s.io], apiVersions: [v1], resources: [leases], operations: [CREATE]}
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [fissiontenants], operations: [CREATE]}
  {{- include "fission.fence.watcherOnly" . | nindent 2 }}
  variables:
    - name: name
      expression: object.metadata.name
    - name: labels
      expression: dyn(namespaceObject.metadata.labels)
  validations:
    # Kubernetes keeps the Events of cluster-scoped objects in "default".
    - expression: >-
        request.resource.resource != 'events' || (
          dyn(object).involvedObject.?kind.orValue('') in ['Namespace', 'Lease'] && (
            request.namespace in ['default', {{ toJson .Release.Namespace }}] || request.namespace in {{ include "fission.staticNamespaces" . }} ||
            'fission.io/served' in variables.labels || {{ include "fission.cel.labelled" . }}))
      message: the watcher may write Events only about namespaces, and only in those that it looks after or in default
      reason: Forbidden
    - expression: request.resource.resource != 'leases' || variables.name == 'fission-nswatcher'
      message: the watcher may create only the Lease fission-nswatcher
      reason: Forbidden
    - expression: >-
        request.resource.resource != 'fissiontenants' ||
        (dyn(object).spec.namespace == variables.name && !({{ include "fission.cel.reserved" . }}))
      message: the watcher may register a namespace only under its own name, and never a reserved or static one
      reason: Forbidden
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-fence-records") }}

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
