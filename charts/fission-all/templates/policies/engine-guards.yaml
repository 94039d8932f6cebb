{{- /*
Objects with which one tenant could stop a shared component or reach into another tenant.
One that was already at fault may still be updated, so that its finalizers can go.
*/}}
{{- if include "fission.multitenant" . }}

{{- include "fission.policy" (list . "fission-functions") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [functions], operations: [CREATE, UPDATE]}
  validations:
    # The executor dereferences a container function's grace period without a check, and panics when there is none.
    - expression: >-
        [object, oldObject].map(version, version != null &&
          version.spec.InvokeStrategy.?ExecutionStrategy.?ExecutorType.orValue('') == 'container' &&
          !version.spec.?podspec.?terminationGracePeriodSeconds.hasValue()) != [true, false]
      message: "a container function needs a grace period; add spec.podspec.terminationGracePeriodSeconds: 30"
    {{- if .Values.mcp.enabled }}
    # The MCP server has one list of tools, and a contested name goes to one function. No namespace's name has an underscore.
    - expression: >-
        object.spec.?tool.?toolName.orValue('') == '' || object.spec.tool.toolName.startsWith(request.namespace + '_') ||
        (oldObject != null && object.spec.?tool.?toolName == oldObject.spec.?tool.?toolName)
      messageExpression: >-
        'tool names are shared by all tenants; leave spec.tool.toolName out, or start it with ' + request.namespace + '_'
    {{- end }}
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-functions") }}
  matchResources:
    namespaceSelector:
      matchExpressions:
        - {{ include "fission.policy.notStatic" . }}

{{- /*
The router and the executor believe these two labels in whichever namespace they find them. An EndpointSlice that
names another tenant's function, or a Service whose slices do, would be sent that function's calls.
*/}}
{{- include "fission.policy" (list . "fission-function-labels") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [endpoints, pods, services], operations: [CREATE, UPDATE]}
      - {apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [CREATE, UPDATE]}
      - {apiGroups: [discovery.k8s.io], apiVersions: [v1], resources: [endpointslices], operations: [CREATE, UPDATE]}
  validations:
    - expression: >-
        object.metadata.?labels.?functionNamespace.orValue(request.namespace) == request.namespace ||
        (oldObject != null && has(oldObject.metadata.deletionTimestamp) && oldObject.metadata.?labels == object.metadata.?labels)
      messageExpression: >-
        'Fission takes an object with these labels to belong to a function; remove the label functionNamespace, or set it to ' + request.namespace
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-function-labels") }}
  matchResources:
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: NotIn, values: {{ include "fission.staticNamespaces" . }}}
    objectSelector:
      matchExpressions:
        - {key: functionName, operator: Exists}
        - {key: functionNamespace, operator: Exists}

{{- /* This holds for the platform's controllers too, and so stops a ReplicaSet from before "fission-pod-templates". */}}
{{- include "fission.policy" (list . "fission-pool-labels") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}
  validations:
    - expression: object.metadata.labels.environmentNamespace == request.namespace
      message: Fission takes a pod with these labels to belong to a pool in another namespace; give your pod other labels
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-pool-labels") }}
  matchResources:
    {{- include "fission.policy.untrusted" . | nindent 4 }}
    objectSelector:
      matchExpressions:
        - {key: executorType, operator: In, values: [poolmgr]}
        - {key: environmentNamespace, operator: Exists}

{{- if .Values.kafka.enabled }}
{{- include "fission.policy" (list . "fission-queue-triggers") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [messagequeuetriggers], operations: [CREATE, UPDATE]}
  validations:
    # The shared Kafka consumer exits when it meets any other type of reference.
    - expression: >-
        object.spec.?functionref.?type.orValue('') == 'name' ||
        (oldObject != null && oldObject.spec.?functionref.?type.orValue('') != 'name' && has(oldObject.metadata.deletionTimestamp))
      message: "a message queue trigger calls one function; write spec.functionref: {type: name, name: FUNCTION}"
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-queue-triggers") }}
  matchResources:
    namespaceSelector:
      matchExpressions:
        - {{ include "fission.policy.notStatic" . }}
{{- end }}

{{- /*
The router leaves the namespace out of the internal URLs of "default". A Function there that is named like a tenant
receives that tenant's trigger calls, and a TimeTrigger's subpath reaches any function. A static "default" is trusted.
*/}}
{{- if not (has "default" (include "fission.resourceNamespaces" . | fromJsonArray)) }}
{{- include "fission.policy" (list . "fission-default-namespace") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [functions], operations: [CREATE]}
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [timetriggers], operations: [CREATE, UPDATE]}
  validations:
    - expression: (oldObject != null && object.spec == oldObject.spec) || {{ include "fission.cel.administrator" . }}
      message: Functions and TimeTriggers in "default" can reach into other tenants, so only a cluster administrator may put them there; use another namespace
      reason: Forbidden
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-default-namespace") }}
  matchResources:
    namespaceSelector:
      matchLabels: {kubernetes.io/metadata.name: default}
{{- end }}
{{- end }}
