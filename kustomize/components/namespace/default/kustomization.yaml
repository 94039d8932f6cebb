# Code generated from the chart by `make generate`. DO NOT EDIT.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - fragments.yaml
patches:
  - target: {kind: ConfigMap, name: fission-namespace}
    patch: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: fission-namespace
        annotations: {config.kubernetes.io/local-config: "true"}
replacements:
  - source: {kind: ConfigMap, name: fission-namespace, fieldPath: data.name}
    targets:
      - select: {kind: NetworkPolicy, name: functionpods-allow-internal, namespace: default}
        fieldPaths: ['spec.ingress.0.from.0.namespaceSelector.matchLabels.[kubernetes.io/metadata.name]']
      - select: {kind: NetworkPolicy, name: builderpods-allow-buildermgr, namespace: default}
        fieldPaths: ['spec.ingress.0.from.0.namespaceSelector.matchLabels.[kubernetes.io/metadata.name]']
      - select: {kind: ClusterRole, name: fission-secrets-fission}
        fieldPaths: [rules.0.resourceNames.0]
        options: {delimiter: '-', index: 1000}
      - select: {kind: ClusterRole, name: fission-secrets-fission}
        fieldPaths: [rules.1.resourceNames.0]
        options: {delimiter: '-', index: 1000}
      - select: {kind: ClusterRole, name: fission-secrets-fission}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 2}
      - select: {kind: ClusterRoleBinding, name: fission-secrets-fission}
        fieldPaths: [roleRef.name]
        options: {delimiter: '-', index: 2}
      - select: {kind: ClusterRoleBinding, name: fission-secrets-fission}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: ClusterRoleBinding, name: fission-secrets-fission}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 2}
      - select: {kind: RoleBinding, name: fission-buildermgr-static, namespace: default}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-executor-static, namespace: default}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-keda-static, namespace: default}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-kubewatcher-static, namespace: default}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-router-release, namespace: fission}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-router-static, namespace: default}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-storagesvc-static, namespace: default}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-timer-static, namespace: default}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-secrets, namespace: fission}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-secrets-copy, namespace: default}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: Deployment, name: buildermgr, namespace: fission}
        fieldPaths: [spec.template.spec.containers.0.args.2]
        options: {delimiter: ., index: 1}
      - select: {kind: Deployment, name: router, namespace: fission}
        fieldPaths: [spec.template.spec.containers.0.args.5]
        options: {delimiter: ., index: 1}
      - select: {kind: Deployment, name: secrets, namespace: fission}
        fieldPaths: [spec.template.spec.containers.0.args.2]
        options: {delimiter: =, index: 1}
      - select: {kind: Deployment, name: secrets, namespace: fission}
        fieldPaths: [spec.template.spec.containers.0.args.8]
        options: {delimiter: '-', index: 1000}
      - select: {kind: Deployment, name: secrets, namespace: fission}
        fieldPaths: [spec.template.spec.containers.0.args.9]
        options: {delimiter: '-', index: 1000}
      - select: {kind: ConfigMap, name: fission-namespace-fragments}
        fieldPaths: [data.fragment0]
        options: {delimiter: ':', index: 0}
  - source: {kind: ConfigMap, name: fission-namespace-fragments, fieldPath: data.fragment0}
    targets:
      - select: {kind: Deployment, name: mqtrigger-keda, namespace: fission}
        fieldPaths: [spec.template.spec.containers.0.env.16.value]
        options: {delimiter: ., index: 1}
      - select: {kind: Deployment, name: kubewatcher, namespace: fission}
        fieldPaths: [spec.template.spec.containers.0.env.18.value]
        options: {delimiter: ., index: 1}
      - select: {kind: Deployment, name: timer, namespace: fission}
        fieldPaths: [spec.template.spec.containers.0.env.18.value]
        options: {delimiter: ., index: 1}
  - source: {kind: ConfigMap, name: fission-namespace, fieldPath: data.name}
    targets:
      - select: {kind: MutatingWebhookConfiguration, name: fission-mutating-webhooks}
        fieldPaths: [webhooks.0.clientConfig.service.namespace]
      - select: {kind: MutatingWebhookConfiguration, name: fission-mutating-webhooks}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 1000}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-derived-names-fission}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 3}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-queue-triggers-fission}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 3}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-references-fission}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-resources-fission}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-route-keys-fission}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 3}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-weights-fission}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 2}
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-derived-names-fission}
        fieldPaths: [spec.policyName]
        options: {delimiter: '-', index: 3}
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-derived-names-fission}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 3}
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-queue-triggers-fission}
        fieldPaths: [spec.policyName]
        options: {delimiter: '-', index: 3}
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-queue-triggers-fission}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 3}
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-references-fission}
        fieldPaths: [spec.policyName]
        options: {delimiter: '-', index: 2}
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-references-fission}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 2}
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-resources-fission}
        fieldPaths: [spec.policyName]
        options: {delimiter: '-', index: 2}
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-resources-fission}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 2}
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-route-keys-fission}
        fieldPaths: [spec.policyName]
        options: {delimiter: '-', index: 3}
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-route-keys-fission}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 3}
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-weights-fission}
        fieldPaths: [spec.policyName]
        options: {delimiter: '-', index: 2}
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-weights-fission}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 2}
      - select: {kind: ValidatingWebhookConfiguration, name: fission-validating-webhooks}
        fieldPaths: [webhooks.0.clientConfig.service.namespace]
      - select: {kind: ValidatingWebhookConfiguration, name: fission-validating-webhooks}
        fieldPaths: [webhooks.1.clientConfig.service.namespace]
      - select: {kind: ValidatingWebhookConfiguration, name: fission-validating-webhooks}
        fieldPaths: [webhooks.2.clientConfig.service.namespace]
      - select: {kind: ValidatingWebhookConfiguration, name: fission-validating-webhooks}
        fieldPaths: [webhooks.3.clientConfig.service.namespace]
      - select: {kind: ValidatingWebhookConfiguration, name: fission-validating-webhooks}
        fieldPaths: [webhooks.4.clientConfig.service.namespace]
      - select: {kind: ValidatingWebhookConfiguration, name: fission-validating-webhooks}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 1000}
      - select: {namespace: fission}
        fieldPaths: [metadata.namespace]
      - select: {kind: Namespace, name: fission}
        fieldPaths: [metadata.name]
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-keep-data}
        fieldPaths: [spec.matchResources.namespaceSelector.matchExpressions.0.values.0]
