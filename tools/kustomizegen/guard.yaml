# `kubectl delete -k` heeds no annotation, so this policy refuses it what `helm uninstall` would keep.
#
# The command deletes the policy too, and a second run would then find the data unguarded. No policy can refuse the
# deletion of a policy, but a finalizer holds it, and the API server enforces it until it is gone. So the order of the
# manifests does not matter either. The generator fills in the binding's namespaces.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: fission-keep-data
  finalizers: [fission.io/keep-data]
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - {operations: [DELETE], apiGroups: [""], apiVersions: [v1], resources: [configmaps, namespaces, persistentvolumeclaims]}
      - {operations: [DELETE], apiGroups: [apiextensions.k8s.io], apiVersions: [v1], resources: [customresourcedefinitions]}
  matchConditions:
    - name: ours
      expression: request.resource.resource != 'customresourcedefinitions' || oldObject.spec.group == 'fission.io'
  validations:
    - expression: oldObject.metadata.?annotations[?'helm.sh/resource-policy'].orValue('') != 'keep'
      reason: Forbidden
      message: kept on purpose, so that no function or key is lost. To delete it, see Fission's docs/guides/administrators/remove.md
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: fission-keep-data
  finalizers: [fission.io/keep-data]
spec:
  policyName: fission-keep-data
  validationActions: [Deny]
