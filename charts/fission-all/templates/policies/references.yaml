{{- /*
The engine's webhook admits a reference without a namespace, but the engine then seeks the object in no namespace at all.
An object that was already at fault may still be updated, as long as its spec stays.
*/}}
{{- if include "fission.multitenant" . }}
{{- include "fission.policy" (list . "fission-references") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [functions, packages], operations: [CREATE, UPDATE]}
  variables:
    - name: spec
      expression: dyn(object).spec
    - name: isFunction
      expression: request.resource.resource == 'functions'
    # A container function has no Environment or Package, and only a build reads a Package's Environment.
    - name: loadsCode
      expression: >-
        variables.isFunction ? variables.spec.?InvokeStrategy.?ExecutionStrategy.?ExecutorType.orValue('') != 'container' :
        variables.spec.?source.?url.orValue('') != '' || size(variables.spec.?source.?literal.orValue('')) > 0
    - name: empty
      expression: >-
        (variables.loadsCode && variables.spec.?environment[?'namespace'].orValue('') == '' ? ['spec.environment.namespace'] : []) +
        (variables.loadsCode && variables.isFunction && variables.spec[?'package'].?packageref[?'namespace'].orValue('') == '' ? ['spec.package.packageref.namespace'] : []) +
        ['secrets', 'configmaps'].filter(field, variables.spec[?field].orValue(null) != null &&
          variables.spec[field].exists(reference, reference[?'namespace'].orValue('') == '')).map(field, 'the namespace of each of spec.' + field)
  validations:
    - expression: size(variables.empty) == 0 || (oldObject != null && variables.spec == dyn(oldObject).spec)
      messageExpression: >-
        'Fission cannot follow a reference that has no namespace; set ' + variables.empty.join(' and ') + ' to ' + request.namespace
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-references") }}
{{- end }}
