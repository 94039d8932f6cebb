{{- /*
The engine finds its pods and Services by their labels and names, mostly in any namespace, and the NetworkPolicies let it
into every tenant. So only the engine writes what says whose an object is and where it leads. Each rule looks at what a
request changes, so an object that was already at fault can still lose its finalizers and be deleted.
*/}}
{{- if include "fission.multitenant" . }}
{{- $administrator := include "fission.cel.administrator" . }}

{{- include "fission.policy" (list . "fission-engine-objects") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [endpoints, pods, services], operations: [CREATE, UPDATE]}
      - {apiGroups: [apps], apiVersions: [v1], resources: [deployments, replicasets], operations: [CREATE, UPDATE]}
      - {apiGroups: [discovery.k8s.io], apiVersions: [v1], resources: [endpointslices], operations: [CREATE, UPDATE]}
  matchConditions:
    - name: not-the-engine-or-the-platform
      expression: |-
        !({{ include "fission.cel.engine" . }}) &&
        !(request.resource.resource == 'pods' && request.operation == 'CREATE' ?
          {{- include "fission.cel.replica" . | nindent 10 }} :
          {{- include "fission.cel.platform" . | nindent 10 }})
  variables:
    - name: new
      expression: dyn(object.metadata)
    - name: old
      expression: "oldObject == null ? dyn({}) : dyn(oldObject.metadata)"
    - name: changed
      expression: |- {{- include "fission.marks.changed" . | nindent 8 }}
    - name: destination
      expression: >-
        {'services': ['spec'], 'endpoints': ['subsets'], 'endpointslices': ['endpoints', 'ports']}[?request.resource.resource].orValue([])
  validations:
    - expression: "size(variables.changed) == 0 ? true : {{ $administrator }}"
      messageExpression: >-
        'Fission knows its own objects by their labels and annotations, so only it may set, change or remove ' + variables.changed.join(', ') +
        (oldObject == null ? '; give your object other labels' : '; leave these as they are, or delete the object')
      reason: Forbidden
    - expression: >-
        oldObject == null || variables.destination.all(field, dyn(object)[?field] == dyn(oldObject)[?field]) ? true : {{ $administrator }}
      message: Fission sends calls to this object, so only it may change where that leads; change the Function or Environment, or make a Service of your own
      reason: Forbidden
    # Offboarding stops pods by scaling their Deployment. That does nothing once it is being deleted, or has lost its ReplicaSet.
    - expression: >-
        oldObject == null || request.resource.group != 'apps' || (
          variables.new.?finalizers.orValue([]).all(finalizer, finalizer in variables.old.?finalizers.orValue([])) &&
          (request.resource.resource != 'replicasets' || ['labels', 'ownerReferences'].all(field, variables.new[?field] == variables.old[?field]))
        ) ? true : {{ $administrator }}
      message: Fission must be able to stop these pods; add no finalizer to its Deployments and ReplicaSets, and leave a ReplicaSet's labels and owner as they are
      reason: Forbidden
{{- /* A selector cannot say "or", so each mark has a binding. Each leaves out the marks before it, so that a request is judged once. */}}
{{- $earlier := list }}
{{- range include "fission.marks" . | fromYamlArray }}
{{- include "fission.policy.binding" (dict "root" $ "policy" "fission-engine-objects" "name" (printf "fission-engine-objects-%s" .name)) }}
  matchResources:
    {{- include "fission.policy.untrusted" $ | nindent 4 }}
    objectSelector:
      matchExpressions:
        - {key: {{ .key }}, operator: {{ with .values }}In, values: {{ toJson . }}{{ else }}Exists{{ end }}}
        {{- range $earlier }}
        - {key: {{ .key }}, operator: {{ with .values }}NotIn, values: {{ toJson . }}{{ else }}DoesNotExist{{ end }}}
        {{- end }}
{{- $earlier = append $earlier . }}
{{- end }}

{{- include "fission.policy" (list . "fission-orphans") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [apps], apiVersions: [v1], resources: [deployments], operations: [DELETE]}
  matchConditions:
    - name: leaves-marked-pods
      expression: |-
        (dyn(request.options).?propagationPolicy.orValue('') == 'Orphan' || dyn(request.options).?orphanDependents.orValue(false)) &&
        {{ include "fission.marks.any" "oldObject.metadata.?labels" }} &&
        !({{ include "fission.cel.engine" . }}) &&
        !{{ include "fission.cel.platform" . | indent 8 | trim }}
  validations:
    - expression: {{ $administrator }}
      message: Fission could never stop the pods that this would leave behind; delete the Deployment without --cascade=orphan
      reason: Forbidden
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-orphans") }}
  matchResources:
    namespaceSelector:
      matchLabels: {fission.io/served: "true"}

{{- /* A controller gives its pods the labels of a template, which no selector can see. */}}
{{- include "fission.policy" (list . "fission-pod-templates") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [replicationcontrollers], operations: [CREATE, UPDATE]}
      - {apiGroups: [apps], apiVersions: [v1], resources: [daemonsets, deployments, replicasets, statefulsets], operations: [CREATE, UPDATE]}
      - {apiGroups: [batch], apiVersions: [v1], resources: [cronjobs, jobs], operations: [CREATE, UPDATE]}
  matchConditions:
    - name: someone-elses-marked-template
      expression: |-
        !({{ include "fission.cel.engine" . }}) &&
        !{{ include "fission.cel.platform" . | indent 8 | trim }} &&
        [dyn(object).spec.?jobTemplate.spec.orValue(dyn(object).spec).?template.?metadata.orValue({})].exists(pod,
          {{ include "fission.marks.any" "pod.?labels" }})
  variables:
    - name: new
      expression: dyn(object).spec.?jobTemplate.spec.orValue(dyn(object).spec).template.metadata
    - name: old
      expression: "oldObject == null ? dyn({}) : dyn(oldObject).spec.?jobTemplate.spec.orValue(dyn(oldObject).spec).?template.?metadata.orValue({})"
    - name: changed
      expression: |- {{- include "fission.marks.changed" . | nindent 8 }}
  validations:
    - expression: "size(variables.changed) == 0 ? true : {{ $administrator }}"
      messageExpression: >-
        'Fission knows its own pods by their labels and annotations, so only it may set, change or remove ' + variables.changed.join(', ') +
        ' in a pod template; give your pods other labels, and leave those of its pods as they are'
      reason: Forbidden
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-pod-templates") }}
  matchResources:
    {{- include "fission.policy.untrusted" . | nindent 4 }}

{{- /* The executor copies these objects' labels and annotations onto pods and Services. For a newdeploy function they win over its own. */}}
{{- include "fission.policy" (list . "fission-copied-labels") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [fission.io], apiVersions: [v1], resources: [environments, functions], operations: [CREATE, UPDATE]}
  variables:
    - name: new
      expression: dyn(object.metadata)
    - name: old
      expression: "oldObject == null ? dyn({}) : dyn(oldObject.metadata)"
    - name: added
      expression: >-
        (['executorType', 'environmentNamespace', 'environmentUid', 'functionNamespace', 'functionUid'] +
          (variables.new.?labels.?application.orValue('') in ['fission-router', 'fission-storage'] ? ['application'] : []))
          .filter(key, variables.new.?labels[?key].hasValue() && variables.new.?labels[?key] != variables.old.?labels[?key]).map(key, 'the label ' + key) +
        ['svcHost']
          .filter(key, variables.new.?annotations[?key].hasValue() && variables.new.?annotations[?key] != variables.old.?annotations[?key]).map(key, 'the annotation ' + key)
  validations:
    - expression: size(variables.added) == 0
      messageExpression: >-
        'Fission copies labels and annotations from here onto its pods, where these have a meaning of their own; remove ' + variables.added.join(', ')
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-copied-labels") }}

{{- /*
The router and the builder manager dial Services by name, whoever made them. A builder's name is its Environment's with a
resourceVersion, which is too common a shape to reserve, so such a Service need only lead to the namespace's own pods.
*/}}
{{- include "fission.policy" (list . "fission-services") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [services], operations: [CREATE, UPDATE]}
  matchConditions:
    - name: someone-else-changes-the-spec
      expression: |-
        !({{ include "fission.cel.engine" . }}) &&
        (oldObject == null || dyn(object).spec != dyn(oldObject).spec)
  variables:
    - name: tenant
      expression: >-
        'fission.io/served' in namespaceObject.metadata.labels || {{ include "fission.cel.labelled" (list . "dyn(namespaceObject.metadata.labels)") }}
    - name: dialled
      expression: >-
        object.metadata.name.matches('-[1-9][0-9]{2,}$')
        {{- if .Values.enableIstio }} || (object.metadata.name.startsWith('istio-') && object.metadata.name.endsWith('-' + request.namespace)){{ end }}
  validations:
    # The router remembers such a name after its namespace is offboarded, so this holds outside tenants too.
    - expression: "object.metadata.name.matches('^(newdeploy|container)-.+-[0-9a-f]{4}-[0-9a-f]{12}$') ? {{ $administrator }} : true"
      message: Fission sends a function's calls to the Service of this name, so only it may write one; give your Service another name
      reason: Forbidden
    - expression: >-
        variables.tenant && variables.dialled && (object.spec.type == 'ExternalName' || !has(object.spec.selector)) ? {{ $administrator }} : true
      message: >-
        Fission may take a Service of this name for a builder's{{ if .Values.enableIstio }} or a function's{{ end }}, so it needs a selector and cannot be an ExternalName;
        give it a name that does not end in a number of three or more digits{{ if .Values.enableIstio }} or start with istio-{{ end }}
      reason: Forbidden
    # Every node sends traffic for an external IP to the Service, even when that is the address of another tenant's pod.
    - expression: >-
        variables.tenant && object.spec.?externalIPs.orValue([]).exists(address, oldObject == null || !(address in oldObject.spec.?externalIPs.orValue([])))
          ? {{ $administrator }} : true
      message: spec.externalIPs could take traffic that is meant for another tenant; use the type LoadBalancer or NodePort, or ask a cluster administrator
      reason: Forbidden
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-services") }}
  matchResources:
    {{- include "fission.policy.untrusted" . | nindent 4 }}

{{- /*
On an Event with one of these reasons the executor keeps or deletes the function pod that the Event's name starts with, in
whichever namespace that pod is. A token names its pod, and the next policy keeps a tenant from making a namesake.
*/}}
{{- include "fission.policy" (list . "fission-connection-events") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: ["", events.k8s.io], apiVersions: [v1], resources: [events], operations: [CREATE, UPDATE]}
  matchConditions:
    - name: about-a-connection
      expression: dyn(object).?reason.orValue('') in ['WsConnectionStarted', 'NoActiveConnections']
  validations:
    - expression: >-
        'fission.io/served' in namespaceObject.metadata.labels &&
        request.userInfo.username == 'system:serviceaccount:' + request.namespace + ':fission-fetcher' &&
        object.metadata.name.split('.')[0] in request.userInfo.?extra[?'authentication.kubernetes.io/pod-name'].orValue([])
      message: Fission keeps or deletes a function's pod on an Event with this reason, so only that pod's fetcher may write one; use another reason
      reason: Forbidden
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-connection-events") }}
  matchResources:
    {{- include "fission.policy.untrusted" . | nindent 4 }}

{{- include "fission.policy" (list . "fission-pool-names") }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}
  matchConditions:
    - name: named-like-a-pool
      expression: |-
        object.metadata.name.startsWith('poolmgr-') &&
        !{{ include "fission.cel.replica" . | indent 8 | trim }}
  validations:
    - expression: {{ $administrator }}
      message: Fission knows the pods of all pools by their names alone; give your pod a name that does not start with poolmgr-
      reason: Forbidden
{{- include "fission.policy.binding" (dict "root" . "policy" "fission-pool-names") }}
  matchResources:
    namespaceSelector:
      matchLabels: {fission.io/served: "true"}
    objectSelector:
      matchExpressions:
        - {key: executorType, operator: NotIn, values: [poolmgr]}
{{- end }}
