{{- if include "fission.multitenant" . }}
{{- $watcher := include "fission.cel.user" (list . "fission-nswatcher") }}

{{- include "fission.policy" (list . "fission-blueprint") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [configmaps, limitranges, resourcequotas, secrets, serviceaccounts], operations: [CREATE, UPDATE, DELETE]}
      - {apiGroups: [rbac.authorization.k8s.io], apiVersions: [v1], resources: [rolebindings], operations: [CREATE, UPDATE, DELETE]}
      - {apiGroups: [networking.k8s.io], apiVersions: [v1], resources: [networkpolicies], operations: [CREATE, UPDATE, DELETE]}
  matchConditions:
    # The platform's controllers empty namespaces, collect garbage and, on OpenShift, add pull secrets to accounts.
    - name: not-the-watcher-or-the-platform
      expression: >-
        request.userInfo.username != {{ $watcher }} &&
        !{{ include "fission.cel.platform" . | indent 8 | trim }}
  validations:
    - expression: {{ include "fission.cel.administrator" . }}
      messageExpression: >-
        'Fission keeps this object in place for the namespace, and only a cluster administrator (someone who may create FissionTenants) ' +
        'can make, change or delete it; ' + (request.resource.resource == 'serviceaccounts' && request.operation == 'UPDATE' ?
        'for workload identity, ask one to run kubectl annotate serviceaccount ' + request.name + ' --namespace ' + request.namespace +
        ' KEY=VALUE, which lasts; a controller that must write here belongs in the value multitenant.platformAccounts' :
        'put your own settings in an object with another name and without its managed-by label')
      reason: Forbidden
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-blueprint") }}
  matchResources:
    objectSelector:
      matchLabels: {app.kubernetes.io/managed-by: fission-nswatcher}
{{- /* The shared kubewatcher exits when a watch is refused, so a tenant must not own a stand-in for its binding either. */}}
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-blueprint" "name" "fission-blueprint-kubewatcher") }}
  matchResources:
    namespaceSelector:
      matchLabels: {fission.io/served: "true"}
    objectSelector:
      matchExpressions:
        - {key: app.kubernetes.io/managed-by, operator: NotIn, values: [fission-nswatcher]}
    resourceRules:
      - {apiGroups: [rbac.authorization.k8s.io], apiVersions: [v1], resources: [rolebindings], resourceNames: [fission-kubewatcher], operations: [CREATE, UPDATE, DELETE]}

{{- include "fission.policy" (list . "fission-namespace-labels") }}
  matchConstraints:
    resourceRules:
      # Both subresources can change labels and annotations too.
      - {apiGroups: [""], apiVersions: [v1], resources: [namespaces, namespaces/finalize, namespaces/status], operations: [CREATE, UPDATE]}
  matchConditions:
    - name: not-the-watcher
      expression: request.userInfo.username != {{ $watcher }}
  variables:
    - name: old
      expression: "oldObject == null ? dyn({}) : dyn(oldObject.metadata)"
    # Where the watcher may have set the Pod Security level, that label is a guardrail too, and so is the version of its rules.
    - name: profiled
      expression: >-
        variables.old.?labels[?'fission.io/served'].hasValue()
        {{- $floor := include "fission.podSecurityFloor" . }}
        {{- $chosenOnly := and (eq $floor "baseline") (has .Values.tenancy.mode (list "cluster")) }}
        {{- if and (not (include "fission.text" .Values.multitenant.defaultProfile)) (or (not $floor) $chosenOnly) }} &&
        (['fission.io/profile', 'fission.io/default-profile', 'fission.io/paused-from'].exists(key, variables.old.?labels[?key].hasValue())
        {{- if $chosenOnly }} ||
        ['fission.io/managed', 'fission.io/enabled'].exists(key, variables.old.?labels[?key].orValue('') == 'true')
        {{- end }}){{ end }}
    - name: guardrails
      expression: >-
        !variables.profiled ? [] : ['pod-security.kubernetes.io/enforce-version'] +
          (object.metadata.?labels[?'pod-security.kubernetes.io/enforce'].orValue('') == 'restricted' ? [] : ['pod-security.kubernetes.io/enforce'])
    - name: changed
      expression: >-
        (['fission.io/managed', 'fission.io/enabled', 'fission.io/served', 'fission.io/profile', 'fission.io/default-profile', 'fission.io/paused-from'] + variables.guardrails)
          .filter(key, object.metadata.?labels[?key] != variables.old.?labels[?key]) +
        ['fission.io/route-prefixes', 'fission.io/route-hosts', 'fission.io/route-tls-secrets', 'fission.io/route-annotations', 'fission.io/suspended']
          .filter(key, object.metadata.?annotations[?key] != variables.old.?annotations[?key])
  validations:
    - expression: "size(variables.changed) == 0 ? true : {{ include "fission.cel.administrator" . }}"
      messageExpression: >-
        'only someone who may create FissionTenants can set, change or remove ' + variables.changed.join(', ') + '; ask a cluster administrator'
      reason: Forbidden
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-namespace-labels") }}

{{- include "fission.policy" (list . "fission-unmanaged-namespace") }}
  matchConstraints:
    resourceRules:
      - apiGroups: [fission.io]
        apiVersions: [v1]
        resources: [canaryconfigs, environments, functions, httptriggers, kuberneteswatchtriggers, messagequeuetriggers, packages, timetriggers]
        operations: [CREATE, UPDATE]
  variables:
    - name: reserved
      expression: {{ include "fission.cel.reserved" (list . "request.namespace") }}
  validations:
    - expression: variables.reserved || {{ include "fission.cel.labelled" (list . "dyn(namespaceObject.metadata.labels)") }}
      messageExpression: >-
        'Fission runs nothing in this namespace until a cluster administrator labels it: kubectl label namespace ' + request.namespace +
        ' --overwrite fission.io/managed=true{{ if has .Values.tenancy.mode (list "cluster") }} fission.io/enabled-{{ end }}'
    - expression: "!variables.reserved"
      message: Fission runs nothing in this namespace, which is reserved; use one that has the label fission.io/managed=true
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-unmanaged-namespace" "action" "Warn") }}
  matchResources:
    namespaceSelector:
      matchExpressions:
        - {{ include "fission.policy.notStatic" . }}
        - {key: fission.io/served, operator: NotIn, values: ["true"]}
{{- end }}
