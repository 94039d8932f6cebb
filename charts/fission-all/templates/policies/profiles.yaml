{{- /* Hardening, the RuntimeClass and the egress guard find their tenants by the profile's name, and would lapse with any other. */}}
{{- if include "fission.multitenant" . }}
{{- $names := keys (.Values.multitenant.profiles | default dict) | sortAlpha }}
{{- $known := printf "the known profiles are [%s]" (join ", " $names) | toJson }}

{{- include "fission.policy" (list . "fission-profile-names") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [namespaces, namespaces/finalize, namespaces/status], operations: [CREATE, UPDATE]}
  matchConditions:
    - name: an-unknown-profile-or-a-pause-that-would-stop-nothing
      expression: >-
        !(object.metadata.?labels[?'fission.io/profile'].orValue('') in
          ({{ include "fission.cel.reserved" (list . "object.metadata.name") }} ? {{ append $names "" | toJson }} : {{ concat $names (list "paused" "") | toJson }}))
  variables:
    - name: labels
      expression: dyn(object.metadata.labels)
    - name: old
      expression: "oldObject == null ? dyn({}) : dyn(oldObject.metadata.labels)"
  validations:
    # A namespace whose profile has left the values can still be changed in other ways, offboarded and deleted.
    - expression: >-
        variables.labels[?'fission.io/profile'] == variables.old[?'fission.io/profile'] &&
        ({{ include "fission.cel.labelled" (list . "variables.old") }} || !{{ include "fission.cel.labelled" (list . "variables.labels") }})
      messageExpression: >-
        variables.labels['fission.io/profile'] == 'paused' ? 'only a tenant can be paused, and this namespace is static or reserved' :
        'the label fission.io/profile names the unknown profile "' + variables.labels['fission.io/profile'] + '"; ' + {{ $known }} +
        '; use one of them, or add it to the value multitenant.profiles first'
      message: the label fission.io/profile names no profile of the value multitenant.profiles
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-profile-names") }}

{{- /* What a profile asked of pods is not known once it has left the values, so its tenants get no new ones. */}}
{{- include "fission.policy" (list . "fission-unknown-profile") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}
  variables:
    - name: named
      expression: namespaceObject.metadata.?labels[?'fission.io/profile'].orValue('')
  validations:
    - expression: "!object.metadata.?labels.?executorType.hasValue() && object.metadata.?labels.?owner.orValue('') != 'buildermgr'"
      messageExpression: >-
        'no function or builder pod starts in this namespace, because its profile "' +
        (variables.named != '' ? variables.named : namespaceObject.metadata.?labels[?'fission.io/default-profile'].orValue('')) +
        '" is not in the value multitenant.profiles; ' + {{ $known }} + '; a cluster administrator must put it back, or name another in the label fission.io/profile'
      message: no function or builder pod starts in this namespace, because its profile is not in the value multitenant.profiles
      reason: Forbidden
{{- include "fission.profiles.bindUnknown" (list . "fission-unknown-profile") }}

{{- include "fission.policy" (list . "fission-no-pods") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}
  validations:
    - expression: "false"
      message: no pod starts in this namespace, because it is paused; a cluster administrator ends that by taking off the label fission.io/profile=paused
      reason: Forbidden
{{- include "fission.profiles.bindPaused" (list . "fission-no-pods") }}
{{- end }}
