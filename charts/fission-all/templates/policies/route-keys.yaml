{{- /*
The gateway lets no call through an entry that it cannot read. This refuses such an entry when it is written, above all
a key's own text, which everyone with `view` could then read.
*/}}
{{- if include "fission.multitenant" . }}
{{- include "fission.policy" (list . "fission-route-keys") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [httptriggers], operations: [CREATE, UPDATE]}
  matchConditions:
    - name: keys-change
      expression: >-
        object.metadata.?annotations[?'fission.io/api-keys'].hasValue() &&
        (oldObject == null || oldObject.metadata.?annotations[?'fission.io/api-keys'] != object.metadata.?annotations[?'fission.io/api-keys'])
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
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-route-keys") }}
{{- end }}
