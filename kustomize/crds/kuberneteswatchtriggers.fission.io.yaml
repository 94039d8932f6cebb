# Code generated from the chart by `make generate`. DO NOT EDIT.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    controller-gen.kubebuilder.io/version: v0.21.0
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    group: fission.io
  name: kuberneteswatchtriggers.fission.io
spec:
  group: fission.io
  names:
    kind: KubernetesWatchTrigger
    listKind: KubernetesWatchTriggerList
    plural: kuberneteswatchtriggers
    singular: kuberneteswatchtrigger
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: KubernetesWatchTrigger watches kubernetes resource events and
          invokes functions.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: KubernetesWatchTriggerSpec defines spec of KuberenetesWatchTrigger
            properties:
              functionref:
                description: |-
                  The reference to a function for kubewatcher to invoke with
                  when receiving events.
                properties:
                  functionweights:
                    additionalProperties:
                      type: integer
                    description: |-
                      Function Reference by weight. this map contains function name as key and its weight
                      as the value. This is for canary upgrade purpose.
                    nullable: true
                    type: object
                  name:
                    default: ""
                    description: Name of the function.
                    type: string
                  type:
                    default: name
                    description: |-
                      Type indicates whether this function reference is by name or selector. For now,
                      the only supported reference type is by "name".  Future reference types:
                        * Function by label or annotation
                        * Branch or tag of a versioned function
                        * A "rolling upgrade" from one version of a function to another
                      Available value:
                      - name
                      - function-weights
                    enum:
                    - name
                    - function-weights
                    type: string
                required:
                - name
                - type
                type: object
                x-kubernetes-validations:
                - message: functionref.name must be a valid DNS1123 label (lowercase
                    alphanumeric or '-', start/end alphanumeric, max 63 chars) when
                    type is 'name'
                  rule: self.type != 'name' || (self.name.size() <= 63 && self.name.matches('^[a-z0-9]([-a-z0-9]*[a-z0-9])?$'))
                - message: 'this trigger calls one function; write {type: name, name:
                    FUNCTION}'
                  optionalOldSelf: true
                  rule: oldSelf.hasValue() || (self.type == 'name')
                - message: 'this trigger calls one function; write {type: name, name:
                    FUNCTION}'
                  rule: (oldSelf.type == self.type && oldSelf.name == self.name) ||
                    (self.type == 'name')
              labelselector:
                additionalProperties:
                  type: string
                description: Resource labels
                type: object
                x-kubernetes-validations:
                - message: Fission cannot filter a watch by labels; remove labelselector,
                    and filter in the function
                  optionalOldSelf: true
                  rule: oldSelf.hasValue() || (size(self) == 0)
                - message: Fission cannot filter a watch by labels; remove labelselector,
                    and filter in the function
                  rule: (size(oldSelf) > 0) || (size(self) == 0)
              namespace:
                maxLength: 63
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                type: string
              type:
                description: Type of resource to watch (Pod, Service, etc.)
                type: string
                x-kubernetes-validations:
                - message: spec.type must be one of POD, SERVICE, REPLICATIONCONTROLLER,
                    JOB (case-insensitive)
                  rule: self.upperAscii() in ['POD','SERVICE','REPLICATIONCONTROLLER','JOB']
            required:
            - functionref
            - namespace
            - type
            type: object
          status:
            description: KubernetesWatchTriggerStatus describes the observed state
              of a KubernetesWatchTrigger.
            properties:
              conditions:
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      format: date-time
                      type: string
                    message:
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              observedGeneration:
                format: int64
                type: integer
            type: object
        required:
        - metadata
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
