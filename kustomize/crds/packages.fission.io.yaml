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
  name: packages.fission.io
spec:
  group: fission.io
  names:
    kind: Package
    listKind: PackageList
    plural: packages
    shortNames:
    - pkg
    singular: package
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.environment.name
      name: Environment
      type: string
    - jsonPath: .status.buildstatus
      name: Build
      type: string
    - jsonPath: .status.lastUpdateTimestamp
      name: Updated
      type: date
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1
    schema:
      openAPIV3Schema:
        description: Package Think of these as function-level images.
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
            description: PackageSpec includes source/deploy archives and the reference
              of environment to build the package.
            properties:
              buildcmd:
                description: BuildCommand is a custom build command that builder used
                  to build the source archive.
                type: string
              deployment:
                description: Deployment is the deployable archive that environment
                  runtime used to run user function.
                properties:
                  checksum:
                    description: |-
                      Checksum ensures the integrity of packages
                      referenced by URL. Ignored for literals.
                    properties:
                      sum:
                        type: string
                      type:
                        description: |-
                          ChecksumType specifies the checksum algorithm, such as
                          sha256, used for a checksum.
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: checksum must be empty, or its type must be 'sha256'
                        (the only supported checksum type)
                      rule: ((!has(self.type) || self.type == '') && (!has(self.sum)
                        || self.sum == '')) || self.type == 'sha256'
                  literal:
                    description: |-
                      Literal contents of the package. Can be used for
                      encoding packages below TODO (256 KB?) size.
                    format: byte
                    type: string
                  oci:
                    description: |-
                      OCI references an OCI image holding the deployment code.
                      Mutually exclusive with Literal and URL. Supported only on
                      PackageSpec.Deployment; PackageSpec.Validate rejects it on Source
                      (source archives feed the builder, which has no OCI pull path).
                    properties:
                      digest:
                        description: Digest is an optional content hash validated
                          on pull.
                        pattern: ^sha256:[a-f0-9]{64}$
                        type: string
                      image:
                        description: 'Image is a fully qualified OCI reference: registry/repo:tag[@digest].'
                        minLength: 1
                        type: string
                      imagePullSecrets:
                        description: |-
                          ImagePullSecrets are resolved when pulling the image. The
                          fetcher-pull path passes them to the in-fetcher keychain; the
                          image-volume path sets them on pod.Spec.ImagePullSecrets.
                          They must exist in the namespace the function pods run in —
                          the function's own namespace, or the configured function
                          namespace for default-namespace functions.
                        items:
                          description: |-
                            LocalObjectReference contains enough information to let you locate the
                            referenced object inside the same namespace.
                          properties:
                            name:
                              default: ""
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                        type: array
                      subPath:
                        description: |-
                          SubPath points at the deployment root inside the image
                          filesystem, as a clean relative path; empty means the image
                          root. It must be a directory: the image-volume path mounts it
                          via the pod volumeMount subPath, and kubelets reject file
                          subpaths on image volumes.
                        type: string
                    required:
                    - image
                    type: object
                  type:
                    description: |-
                      Type defines how the package is specified: literal, URL, or OCI.
                      Available value:
                       - literal
                       - url
                       - oci
                    enum:
                    - ""
                    - literal
                    - url
                    - oci
                    type: string
                  url:
                    description: URL references a package.
                    type: string
                type: object
                x-kubernetes-validations:
                - message: at most one of literal, url, or oci may be set
                  rule: '!has(self.oci) || !has(self.url) || self.url == '''''
              environment:
                description: Environment is a reference to the environment for building
                  source archive.
                properties:
                  name:
                    description: |-
                      Name of the referenced environment. Optional + omitempty: an unset
                      reference is omitted and its Pattern skipped (a container function has
                      no environment; a Package with an unset environment is admitted and
                      fails later with a clear builder error — the fission CLI still rejects
                      it). When set, it must be a DNS-1123 label.
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                  namespace:
                    type: string
                required:
                - namespace
                type: object
              source:
                description: |-
                  Source is the archive contains source code and dependencies file.
                  If the package status is in PENDING state, builder manager will then
                  notify builder to compile source and save the result as deployable archive.
                properties:
                  checksum:
                    description: |-
                      Checksum ensures the integrity of packages
                      referenced by URL. Ignored for literals.
                    properties:
                      sum:
                        type: string
                      type:
                        description: |-
                          ChecksumType specifies the checksum algorithm, such as
                          sha256, used for a checksum.
                        type: string
                    type: object
                    x-kubernetes-validations:
                    - message: checksum must be empty, or its type must be 'sha256'
                        (the only supported checksum type)
                      rule: ((!has(self.type) || self.type == '') && (!has(self.sum)
                        || self.sum == '')) || self.type == 'sha256'
                  literal:
                    description: |-
                      Literal contents of the package. Can be used for
                      encoding packages below TODO (256 KB?) size.
                    format: byte
                    type: string
                  oci:
                    description: |-
                      OCI references an OCI image holding the deployment code.
                      Mutually exclusive with Literal and URL. Supported only on
                      PackageSpec.Deployment; PackageSpec.Validate rejects it on Source
                      (source archives feed the builder, which has no OCI pull path).
                    properties:
                      digest:
                        description: Digest is an optional content hash validated
                          on pull.
                        pattern: ^sha256:[a-f0-9]{64}$
                        type: string
                      image:
                        description: 'Image is a fully qualified OCI reference: registry/repo:tag[@digest].'
                        minLength: 1
                        type: string
                      imagePullSecrets:
                        description: |-
                          ImagePullSecrets are resolved when pulling the image. The
                          fetcher-pull path passes them to the in-fetcher keychain; the
                          image-volume path sets them on pod.Spec.ImagePullSecrets.
                          They must exist in the namespace the function pods run in —
                          the function's own namespace, or the configured function
                          namespace for default-namespace functions.
                        items:
                          description: |-
                            LocalObjectReference contains enough information to let you locate the
                            referenced object inside the same namespace.
                          properties:
                            name:
                              default: ""
                              type: string
                          type: object
                          x-kubernetes-map-type: atomic
                        type: array
                      subPath:
                        description: |-
                          SubPath points at the deployment root inside the image
                          filesystem, as a clean relative path; empty means the image
                          root. It must be a directory: the image-volume path mounts it
                          via the pod volumeMount subPath, and kubelets reject file
                          subpaths on image volumes.
                        type: string
                    required:
                    - image
                    type: object
                  type:
                    description: |-
                      Type defines how the package is specified: literal, URL, or OCI.
                      Available value:
                       - literal
                       - url
                       - oci
                    enum:
                    - ""
                    - literal
                    - url
                    - oci
                    type: string
                  url:
                    description: URL references a package.
                    type: string
                type: object
                x-kubernetes-validations:
                - message: at most one of literal, url, or oci may be set
                  rule: '!has(self.oci) || !has(self.url) || self.url == '''''
            required:
            - environment
            type: object
          status:
            description: Status indicates the build status of package.
            properties:
              buildlog:
                description: BuildLog stores build log during the compilation.
                type: string
              buildstatus:
                default: pending
                description: BuildStatus is the package build status.
                enum:
                - ""
                - pending
                - running
                - succeeded
                - failed
                - none
                type: string
              conditions:
                description: Conditions represent the latest observations of the package's
                  state.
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
              lastUpdateTimestamp:
                description: |-
                  LastUpdateTimestamp will store the timestamp the package was last updated
                  metav1.Time is a wrapper around time.Time which supports correct marshaling to YAML and JSON.
                  https://github.com/kubernetes/apimachinery/blob/44bd77c24ef93cd3a5eb6fef64e514025d10d44e/pkg/apis/meta/v1/time.go#L26-L35
                format: date-time
                nullable: true
                type: string
            type: object
        required:
        - metadata
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
