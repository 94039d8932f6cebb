{{- /*
The engine admits a queue trigger whether or not anything will read its queue and deliver the messages.
A trigger that exists may still be updated, as long as its kind stays.
*/}}
{{- include "fission.policy" (list . (include "fission.policy.ownName" (list . "fission-queue-triggers"))) }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [messagequeuetriggers], operations: [CREATE, UPDATE]}
  variables:
    # The kind that the trigger takes on with this request, if any. KEDA's manager acts on every kind but "fission".
    - name: kind
      expression: >-
        oldObject != null && (object.spec.?mqtkind.orValue('') == 'fission') == (oldObject.spec.?mqtkind.orValue('') == 'fission') ? '' :
        object.spec.?mqtkind.orValue('') == 'fission' ? 'fission' : 'keda'
  validations:
    {{- $instead := ternary ", or write spec.mqtkind: fission for a Kafka topic" "" (not (empty .Values.kafka.enabled)) }}
    {{- if not .Values.mqt_keda.enabled }}
    - expression: variables.kind != 'keda'
      message: "nothing would read this queue, because spec.mqtkind is keda; ask an administrator to set mqt_keda.enabled=true{{ $instead }}"
    {{- else if and .Values.internalAuth.enabled (not (include "fission.multitenant" .)) }}
    - expression: variables.kind != 'keda'
      message: "KEDA's connectors do not sign their calls, so the router would refuse each one and the messages would be lost; ask an administrator to set multitenant.enabled=true or internalAuth.enabled=false{{ $instead }}"
    {{- else if .Values.internalAuth.enabled }}
    {{- /* The gateway signs the connectors' calls. In the cases below they call the router's internal port. */}}
    {{- else if .Values.networkPolicy.enabled }}
    - expression: variables.kind != 'keda'
      message: "a NetworkPolicy closes the router to KEDA's connectors, so the messages would be lost; ask an administrator to {{ if include "fission.multitenant" . }}set internalAuth.enabled=true{{ else }}leave networkPolicy.enabled unset{{ end }}{{ $instead }}"
    {{- else if include "fission.network.isolatesTenants" . }}
    - expression: variables.kind != 'keda' || request.namespace in {{ include "fission.staticNamespaces" . | splitList "," | toJson }}
      message: "a NetworkPolicy closes the router to tenants' KEDA connectors, so the messages would be lost; ask an administrator to set internalAuth.enabled=true{{ $instead }}"
    {{- end }}
    {{- if .Values.kafka.enabled }}
    # The shared Kafka consumer exits when it meets any other type of reference. With crds.enabled=false the CRD may admit one.
    - expression: >-
        object.spec.?functionref.?type.orValue('') == 'name' ||
        (oldObject != null && object.spec == oldObject.spec) || has(object.metadata.deletionTimestamp) && oldObject.spec.?functionref.?type.orValue('') != 'name'
      message: "a message queue trigger calls one function; write spec.functionref: {type: name, name: FUNCTION}"
    {{- else }}
    - expression: variables.kind != 'fission'
      message: nothing would read this queue, because spec.mqtkind is fission; ask an administrator to set kafka.enabled=true
    {{- end }}
{{- include "fission.policy.ownBinding" (list . "fission-queue-triggers") }}
