{{- /*
The gateway lets no call through an entry that it cannot read. This refuses such an entry when it is written, above all
a key's own text, which everyone with `view` could then read. Without tenants there is no gateway, and a route
that names keys would be open. Such releases can share a cluster, so the name has the release's namespace.
*/}}
{{- $name := printf "fission-route-keys-%s" .Release.Namespace }}
{{- include "fission.policy" (list . $name) }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [httptriggers], operations: [CREATE, UPDATE]}
  matchConditions:
    - name: keys-change
      expression: >-
        object.metadata.?annotations[?'fission.io/api-keys'].hasValue() &&
        (oldObject == null || oldObject.metadata.?annotations[?'fission.io/api-keys'] != object.metadata.?annotations[?'fission.io/api-keys'])
  {{- if include "fission.multitenant" . }}
  variables:
    - name: entries
      expression: object.metadata.annotations['fission.io/api-keys'].findAll('[^,\\s]+', 33)
  validations:
    - expression: size(variables.entries) <= 32
      message: a route may have 32 keys; revoke one first
    - expression: >-
        object.metadata.annotations['fission.io/api-keys'].trim() == 'open' ||
        variables.entries.all(entry, entry.matches('^[A-Za-z0-9][-._A-Za-z0-9]{0,62}=sha256:[0-9a-fA-F]{64}(@[-+:.0-9TZ]{1,40})?$'))
      message: >-
        the annotation fission.io/api-keys holds hashes, never keys; write NAME=sha256:HEX for each key, apart by commas,
        where HEX is what `printf %s "$KEY" | sha256sum` prints, or write open for a route that wants no key
{{- include "fission.policy.binding" (dict "root" . "policy" $name) }}
  {{- else }}
  validations:
    - expression: object.metadata.annotations['fission.io/api-keys'].trim() == 'open'
      message: >-
        nothing checks a route's keys while multitenant.enabled is off, so anyone could call this route; ask an
        administrator to turn that on, or leave out the annotation fission.io/api-keys
{{- include "fission.policy.binding" (dict "root" . "policy" $name) }}
  matchResources:
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: In, values: {{ include "fission.resourceNamespaces" . | splitList "," | toJson }}}
  {{- end }}
