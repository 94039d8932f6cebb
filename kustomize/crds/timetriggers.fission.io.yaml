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
  name: timetriggers.fission.io
spec:
  group: fission.io
  names:
    kind: TimeTrigger
    listKind: TimeTriggerList
    plural: timetriggers
    singular: timetrigger
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.cron
      name: Cron
      type: string
    - jsonPath: .spec.functionref.name
      name: Function
      type: string
    - jsonPath: .status.conditions[?(@.type=="LastRun")].lastTransitionTime
      name: Last run
      type: date
    - jsonPath: .status.conditions[?(@.type=="LastRun")].reason
      name: Result
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: TimeTrigger invokes functions based on given cron schedule.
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
            description: |-
              TimeTriggerSpec invokes the specific function at a time or
              times specified by a cron string.
            properties:
              cron:
                description: Cron schedule
                maxLength: 1024
                type: string
                x-kubernetes-validations:
                - message: a schedule must follow the time zone, as in "TZ=UTC 0 9
                    * * *"
                  rule: '!self.matches(''^(CRON_)?TZ='') || self.contains('' '')'
                - message: write five fields, or six with seconds first, each within
                    its range, as in "30 9 * * mon-fri"; or @hourly, @daily, @weekly,
                    @monthly, @yearly or "@every 5m"
                  optionalOldSelf: true
                  rule: (oldSelf.hasValue() && oldSelf.value() in [self, '0 0 30 2
                    *']) || (self.matches(r'^((CRON_)?TZ=[\w/+-]* \s*)?(@(yearly|annually|monthly|weekly|daily|midnight|hourly|every
                    (([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|µs|ms|s|m|h))+)|\s*(([*?]|0*([1-5]?\d)(-0*([1-5]?\d))?)(/0*[1-9]\d{0,8})?(,([*?]|0*([1-5]?\d)(-0*([1-5]?\d))?)(/0*[1-9]\d{0,8})?)*\s+)?([*?]|0*([1-5]?\d)(-0*([1-5]?\d))?)(/0*[1-9]\d{0,8})?(,([*?]|0*([1-5]?\d)(-0*([1-5]?\d))?)(/0*[1-9]\d{0,8})?)*\s+([*?]|0*(1?\d|2[0-3])(-0*(1?\d|2[0-3]))?)(/0*[1-9]\d{0,8})?(,([*?]|0*(1?\d|2[0-3])(-0*(1?\d|2[0-3]))?)(/0*[1-9]\d{0,8})?)*\s+([*?]|0*([1-9]|[12]\d|3[01])(-0*([1-9]|[12]\d|3[01]))?)(/0*[1-9]\d{0,8})?(,([*?]|0*([1-9]|[12]\d|3[01])(-0*([1-9]|[12]\d|3[01]))?)(/0*[1-9]\d{0,8})?)*\s+([*?]|(0*([1-9]|1[0-2])|(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))(-(0*([1-9]|1[0-2])|(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)))?)(/0*[1-9]\d{0,8})?(,([*?]|(0*([1-9]|1[0-2])|(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))(-(0*([1-9]|1[0-2])|(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)))?)(/0*[1-9]\d{0,8})?)*\s+([*?]|(0*([0-6])|(?i:sun|mon|tue|wed|thu|fri|sat))(-(0*([0-6])|(?i:sun|mon|tue|wed|thu|fri|sat)))?)(/0*[1-9]\d{0,8})?(,([*?]|(0*([0-6])|(?i:sun|mon|tue|wed|thu|fri|sat))(-(0*([0-6])|(?i:sun|mon|tue|wed|thu|fri|sat)))?)(/0*[1-9]\d{0,8})?)*\s*)$'))
                - message: a range must not end before it starts; Sunday is 0
                  optionalOldSelf: true
                  rule: (oldSelf.hasValue() && oldSelf.value() in [self, '0 0 30 2
                    *']) || (!self.matches(r'(?i)(^|[\s,])0*((1|jan|mon)-0*(sun|[0-0])|(2|feb|tue)-0*(sun|jan|mon|[0-1])|(3|mar|wed)-0*(sun|jan|mon|feb|tue|[0-2])|(4|apr|thu)-0*(sun|jan|mon|feb|tue|mar|wed|[0-3])|(5|may|fri)-0*(sun|jan|mon|feb|tue|mar|wed|apr|thu|[0-4])|(6|jun|sat)-0*(sun|jan|mon|feb|tue|mar|wed|apr|thu|may|fri|[0-5])|(7|jul)-0*(sun|jan|mon|feb|tue|mar|wed|apr|thu|may|fri|jun|sat|[0-6])|(8|aug)-0*(sun|jan|mon|feb|tue|mar|wed|apr|thu|may|fri|jun|sat|jul|[0-7])|(9|sep)-0*(sun|jan|mon|feb|tue|mar|wed|apr|thu|may|fri|jun|sat|jul|aug|[0-8])|(10|oct)-0*(sun|jan|mon|feb|tue|mar|wed|apr|thu|may|fri|jun|sat|jul|aug|sep|[0-0]?\d)|(11|nov)-0*(sun|jan|mon|feb|tue|mar|wed|apr|thu|may|fri|jun|sat|jul|aug|sep|oct|[0-0]?\d|1[0-0])|(12|dec)-0*(sun|jan|mon|feb|tue|mar|wed|apr|thu|may|fri|jun|sat|jul|aug|sep|oct|nov|[0-0]?\d|1[0-1])|(13)-0*([0-0]?\d|1[0-2])|(14)-0*([0-0]?\d|1[0-3])|(15)-0*([0-0]?\d|1[0-4])|(16)-0*([0-0]?\d|1[0-5])|(17)-0*([0-0]?\d|1[0-6])|(18)-0*([0-0]?\d|1[0-7])|(19)-0*([0-0]?\d|1[0-8])|(20)-0*([0-1]?\d)|(21)-0*([0-1]?\d|2[0-0])|(22)-0*([0-1]?\d|2[0-1])|(23)-0*([0-1]?\d|2[0-2])|(24)-0*([0-1]?\d|2[0-3])|(25)-0*([0-1]?\d|2[0-4])|(26)-0*([0-1]?\d|2[0-5])|(27)-0*([0-1]?\d|2[0-6])|(28)-0*([0-1]?\d|2[0-7])|(29)-0*([0-1]?\d|2[0-8])|(30)-0*([0-2]?\d)|(31)-0*([0-2]?\d|3[0-0])|(32)-0*([0-2]?\d|3[0-1])|(33)-0*([0-2]?\d|3[0-2])|(34)-0*([0-2]?\d|3[0-3])|(35)-0*([0-2]?\d|3[0-4])|(36)-0*([0-2]?\d|3[0-5])|(37)-0*([0-2]?\d|3[0-6])|(38)-0*([0-2]?\d|3[0-7])|(39)-0*([0-2]?\d|3[0-8])|(40)-0*([0-3]?\d)|(41)-0*([0-3]?\d|4[0-0])|(42)-0*([0-3]?\d|4[0-1])|(43)-0*([0-3]?\d|4[0-2])|(44)-0*([0-3]?\d|4[0-3])|(45)-0*([0-3]?\d|4[0-4])|(46)-0*([0-3]?\d|4[0-5])|(47)-0*([0-3]?\d|4[0-6])|(48)-0*([0-3]?\d|4[0-7])|(49)-0*([0-3]?\d|4[0-8])|(50)-0*([0-4]?\d)|(51)-0*([0-4]?\d|5[0-0])|(52)-0*([0-4]?\d|5[0-1])|(53)-0*([0-4]?\d|5[0-2])|(54)-0*([0-4]?\d|5[0-3])|(55)-0*([0-4]?\d|5[0-4])|(56)-0*([0-4]?\d|5[0-5])|(57)-0*([0-4]?\d|5[0-6])|(58)-0*([0-4]?\d|5[0-7])|(59)-0*([0-4]?\d|5[0-8]))\b'))
                - message: '@every needs a time above 0'
                  optionalOldSelf: true
                  rule: (oldSelf.hasValue() && oldSelf.value() in [self, '0 0 30 2
                    *']) || (!self.matches('@every (([0-9]+[.]?[0-9]*|[.][0-9]+)(ns|us|µs|ms|s|m|h))+$')
                    || duration(self.substring(self.indexOf('@every') + 7)) > duration('0s'))
                - message: write a time zone such as Europe/Paris
                  optionalOldSelf: true
                  rule: (oldSelf.hasValue() && oldSelf.value() in [self, '0 0 30 2
                    *']) || (!self.matches('^(CRON_)?TZ=') || timestamp(0).getHours(self.find(r'=\S*').substring(1))
                    >= 0)
              functionref:
                description: The reference to function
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
              method:
                default: POST
                description: 'HTTP Method for trigger, ex : GET, POST, PUT, DELETE,
                  HEAD (default: "POST")'
                type: string
                x-kubernetes-validations:
                - message: write an HTTP method, such as POST
                  rule: self.matches('^[A-Za-z]*$')
              subpath:
                default: /
                description: |-
                  Subpath to trigger a specific route if function
                  internally supports routing, (default: "/")
                maxLength: 4096
                type: string
                x-kubernetes-validations:
                - message: write a path that starts with /, and in which each % has
                    two hexadecimal digits
                  rule: self.matches('^(/([^%?[:cntrl:]]|%[0-9A-Fa-f]{2})*)?([?][^[:cntrl:]]*)?$')
            required:
            - cron
            - functionref
            type: object
          status:
            description: TimeTriggerStatus describes the observed state of a TimeTrigger.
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
