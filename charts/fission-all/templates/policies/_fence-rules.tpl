{{/* The rules of the fences that every onboarding meets, for "fission.fence.rules". */}}

{{- define "fission.fence.rules.objects" }}
{{- $bindings := include "fission.rbac.tenantBindings" . | fromJson }}
# The field manager still tells the watcher's object when someone has taken its label off.
- expression: >-
    oldObject == null ||
    oldObject.metadata.?labels[?'app.kubernetes.io/managed-by'].orValue('') in ['fission-nswatcher', 'fission-tenant-controller'] ||
    dyn(oldObject.metadata).?managedFields.orValue([]).exists(entry, entry.?manager.orValue('') == 'fission-nswatcher')
  message: the watcher may change or delete only the objects that it made
# It may delete its own objects anywhere, so that none is stranded when a namespace stops being static.
- expression: >-
    object == null || !{{ include "fission.cel.reserved" (list . "request.namespace") }} ||
    (request.namespace in {{ include "fission.staticNamespaces" . }} && request.resource.resource == 'secrets' && object.metadata.name == 'fission-internal-auth-keys')
  message: the watcher may write only in tenants' namespaces, and only the key Secret in static ones
- expression: object == null || object.metadata.?labels[?'app.kubernetes.io/managed-by'].orValue('') == 'fission-nswatcher'
  message: the watcher must label its objects app.kubernetes.io/managed-by=fission-nswatcher
# Kubernetes would fill a Secret of the token type with an account's token, which the watcher could then read.
- expression: >-
    request.resource.resource != 'secrets' || object == null ||
    dyn(object).type in (object.metadata.name == 'fission-internal-auth-keys' ? ['Opaque'] : ['kubernetes.io/dockerconfigjson', 'kubernetes.io/dockercfg'])
  message: the watcher may write only an Opaque key Secret, and pull secrets of the types kubernetes.io/dockerconfigjson and kubernetes.io/dockercfg
# Each row has a binding's name, its role, its account, and that account's namespace unless it is the tenant's.
- expression: |-
    request.resource.resource != 'rolebindings' || object == null || (
      dyn(object).roleRef.kind == 'ClusterRole' && size(dyn(object).?subjects.orValue([])) > 0 &&
      dyn(object).subjects.all(subject, subject.kind == 'ServiceAccount' && has(subject.namespace) && [
        string(object.metadata.name), string(dyn(object).roleRef.name), string(subject.name),
        subject.namespace == request.namespace ? '' : string(subject.namespace)
      ] in [
      {{- range $name, $binding := $bindings }}
        ['{{ $name }}', '{{ .role }}', '{{ .account }}', {{ toJson .namespace }}],
      {{- end }}
      ]))
  message: the watcher may bind each of the blueprint's roles only to the account that the blueprint names
{{- end -}}

{{- define "fission.fence.rules.namespaces" }}
{{- $wanted := printf "%s && !%s" (include "fission.cel.labelled" (list . "oldObject.metadata.labels")) (include "fission.cel.reserved" (list . "object.metadata.name")) }}
{{- $same := "object.metadata.labels[?key] == oldObject.metadata.labels[?key]" }}
- expression: >-
    [object, oldObject].all(version, version.metadata.labels.all(key,
      {{ $same }} || key == 'fission.io/served' || key.startsWith('pod-security.kubernetes.io/'))) &&
    [object, oldObject].all(version, version.metadata.?annotations.orValue({}).all(key,
      object.metadata.?annotations[?key] == oldObject.metadata.?annotations[?key] || key == 'fission.io/suspended')) &&
    ['finalizers', 'generateName', 'ownerReferences'].all(field, dyn(object.metadata)[?field] == dyn(oldObject.metadata)[?field])
  message: the watcher may change nothing on a namespace but its own mark, the Pod Security labels and the annotation fission.io/suspended
- expression: >-
    !object.metadata.?annotations[?'fission.io/suspended'].hasValue() ||
    object.metadata.?annotations[?'fission.io/suspended'] == oldObject.metadata.?annotations[?'fission.io/suspended'] ||
    oldObject.metadata.labels[?'fission.io/served'].orValue('') == 'true'
  message: the watcher may set fission.io/suspended only on a namespace that has the mark fission.io/served=true
- expression: >-
    !('fission.io/served' in object.metadata.labels) || {{ $same | replace "key" "'fission.io/served'" }} ||
    (object.metadata.labels['fission.io/served'] == 'true' && {{ $wanted }})
  message: the watcher may set fission.io/served=true only beside the managed label, and never on a reserved or static namespace
# A namespace that was a tenant and is static now must still get rid of its profile's level.
- expression: >-
    ({{ $wanted }}) || oldObject.metadata.labels[?'fission.io/served'].orValue('') == 'true' ||
    [object, oldObject].all(version, version.metadata.labels.all(key, {{ $same }} || key == 'fission.io/served'))
  message: the watcher may change Pod Security labels only on tenants' namespaces
{{- end -}}

{{- define "fission.fence.rules.records" }}
- expression: request.resource.resource != 'events' || dyn(object).involvedObject.?kind.orValue('') in ['Namespace', 'Lease']
  message: the watcher may write Events only about namespaces
- expression: request.resource.resource != 'leases' || object.metadata.name == 'fission-nswatcher'
  message: the watcher may create only the Lease fission-nswatcher
- expression: >-
    request.resource.resource != 'fissiontenants' ||
    (dyn(object).spec.namespace == object.metadata.name && !{{ include "fission.cel.reserved" (list . "object.metadata.name") }})
  message: the watcher may register a namespace only under its own name, and never a reserved or static one
{{- end -}}
