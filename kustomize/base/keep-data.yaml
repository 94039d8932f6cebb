# Code generated from the chart by `make generate`. DO NOT EDIT.
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  finalizers:
  - fission.io/keep-data
  name: fission-keep-data
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: request.resource.resource != 'customresourcedefinitions' || oldObject.spec.group
      == 'fission.io'
    name: ours
  matchConstraints:
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - DELETE
      resources:
      - configmaps
      - namespaces
      - persistentvolumeclaims
    - apiGroups:
      - apiextensions.k8s.io
      apiVersions:
      - v1
      operations:
      - DELETE
      resources:
      - customresourcedefinitions
  validations:
  - expression: oldObject.metadata.?annotations[?'helm.sh/resource-policy'].orValue('')
      != 'keep'
    message: kept on purpose, so that no function or key is lost. To delete it, see
      Fission's docs/guides/administrators/remove.md
    reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  finalizers:
  - fission.io/keep-data
  name: fission-keep-data
spec:
  matchResources:
    namespaceSelector:
      matchExpressions:
      - key: kubernetes.io/metadata.name
        operator: In
        values:
        - fission
  policyName: fission-keep-data
  validationActions:
  - Deny
