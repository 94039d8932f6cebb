{{/*
The sidecar of the engine's webhook, and the calls that the API server makes to it. Each call is narrowed to the
writes that add a claim, so that the cluster stays usable while the sidecar is down.
*/}}

{{/* The labels by which an administrator asks for a tenant, as JSON. */}}
{{- define "fission.admission.labels" -}}
["fission.io/managed"{{ if has .Values.tenancy.mode (list "dynamic" "cluster") }}, "fission.io/enabled"{{ end }}]
{{- end -}}

{{/* The fields that every entry has. Takes (list ROOT CA_BUNDLE PATH). */}}
{{- define "fission.admission.call" -}}
admissionReviewVersions: [v1]
# An admitted claim is held until its write shows.
sideEffects: NoneOnDryRun
clientConfig:
  {{- with index . 1 }}
  caBundle: {{ . }}
  {{- end }}
  service: {name: webhook-service, namespace: {{ quote (first .).Release.Namespace }}, port: 4443, path: {{ last . }}}
{{- end -}}

{{/* Entries for the validating configuration. Takes (list ROOT CA_BUNDLE). */}}
{{- define "fission.admission.validating" -}}
{{- $call := include "fission.admission.call" (append . "/claims") }}
{{- $labelling := printf "%s.exists(key, object.metadata.?labels[?key].orValue('') == 'true' && (oldObject == null || oldObject.metadata.?labels[?key].orValue('') != 'true'))" (include "fission.admission.labels" (first .)) }}
{{- /* People label right after an install. If this check is missed, the one of the namespace's triggers still holds. */}}
- name: labels.claims.fission.io
  {{- nindent 2 $call }}
  failurePolicy: Ignore
  timeoutSeconds: 2
  matchConditions:
    - name: becomes-a-tenant
      expression: {{ toJson $labelling }}
  rules:
    - {apiGroups: [""], apiVersions: [v1], resources: [namespaces], operations: [CREATE, UPDATE]}
- name: grants.claims.fission.io
  {{- nindent 2 $call }}
  failurePolicy: Fail
  matchConditions:
    - name: gains-a-grant
      expression: >-
        ['fission.io/route-prefixes', 'fission.io/route-hosts'].exists(key,
          object.metadata.?annotations[?key].orValue('').split(',').exists(entry, entry.trim() != '' && (oldObject == null ||
            !oldObject.metadata.?annotations[?key].orValue('').split(',').exists(old, old.trim() == entry.trim()))))
    - name: does-not-become-a-tenant
      expression: {{ print "!" $labelling | toJson }}
  rules:
    - {apiGroups: [""], apiVersions: [v1], resources: [namespaces], operations: [CREATE, UPDATE]}
- name: triggers.claims.fission.io
  {{- nindent 2 $call }}
  failurePolicy: Fail
  matchConditions:
    - name: route-changes
      expression: |-
        oldObject == null || has(object.spec.corsConfig) && !has(oldObject.spec.corsConfig) ||
        {{- include "fission.routes.shape" "object" | nindent 8 }} !=
        {{- include "fission.routes.shape" "oldObject" | nindent 8 }}
  rules:
    - {apiGroups: [fission.io], apiVersions: [v1], resources: [httptriggers], operations: [CREATE, UPDATE]}
- name: ingresses.claims.fission.io
  {{- nindent 2 $call }}
  failurePolicy: Fail
  namespaceSelector:
    matchLabels: {fission.io/served: "true"}
    matchExpressions:
      - {{ include "fission.policy.notStatic" (first .) }}
  matchConditions:
    - name: spec-changes
      expression: oldObject == null || object.?spec != oldObject.?spec
  rules:
    - {apiGroups: [networking.k8s.io], apiVersions: [v1], resources: [ingresses], operations: [CREATE, UPDATE]}
    - {apiGroups: [gateway.networking.k8s.io], apiVersions: [v1], resources: [httproutes], operations: [CREATE, UPDATE]}
{{- end -}}

{{/* Entries for the mutating configuration. Takes the same. */}}
{{- define "fission.admission.mutating" -}}
{{- include "fission.admission.defaults" . }}
- name: keys.routes.fission.io
  {{- include "fission.admission.call" (append . "/route-keys") | nindent 2 }}
  failurePolicy: Fail
  matchConditions:
    - name: drops-its-keys
      expression: >-
        oldObject.metadata.?annotations[?'fission.io/api-keys'].orValue('open').trim() != 'open' &&
        !object.metadata.?annotations[?'fission.io/api-keys'].hasValue()
  rules:
    - {apiGroups: [fission.io], apiVersions: [v1], resources: [httptriggers], operations: [UPDATE]}
{{- if (first .).Values.canaryDeployment.enabled }}
{{- /* The controller tries again after a failed write, whereas a zero that got through would stay. */}}
- name: weights.canaries.fission.io
  {{- include "fission.admission.call" (append . "/weights") | nindent 2 }}
  failurePolicy: Fail
  matchConditions:
    - name: from-the-canary-controller
      expression: request.userInfo.username == {{ include "fission.cel.user" (list (first .) "fission-canaryconfig") }}
    - name: has-a-zero
      expression: {{ print (include "fission.routes.weights" "object") ".exists(name, object.spec.functionref.functionweights[name] == 0)" | toJson }}
  rules:
    - {apiGroups: [fission.io], apiVersions: [v1], resources: [httptriggers], operations: [UPDATE]}
{{- end }}
{{- end -}}
