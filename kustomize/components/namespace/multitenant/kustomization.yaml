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
      - select: {kind: ConfigMap, name: fission-blueprint, namespace: fission}
        fieldPaths: ['data.[blueprint.yaml]']
        options: {delimiter: '"', index: 1}
      - select: {kind: ConfigMap, name: fission-blueprint, namespace: fission}
        fieldPaths: ['data.[blueprint.yaml]']
        options: {delimiter: '"', index: 3}
      - select: {kind: ConfigMap, name: fission-blueprint, namespace: fission}
        fieldPaths: ['data.[blueprint.yaml]']
        options: {delimiter: '"', index: 5}
      - select: {kind: ConfigMap, name: fission-blueprint, namespace: fission}
        fieldPaths: ['data.[blueprint.yaml]']
        options: {delimiter: '"', index: 7}
      - select: {kind: ConfigMap, name: fission-blueprint, namespace: fission}
        fieldPaths: ['data.[blueprint.yaml]']
        options: {delimiter: '"', index: 9}
      - select: {kind: ConfigMap, name: fission-blueprint, namespace: fission}
        fieldPaths: ['data.[blueprint.yaml]']
        options: {delimiter: '"', index: 11}
      - select: {kind: ConfigMap, name: fission-blueprint, namespace: fission}
        fieldPaths: ['data.[blueprint.yaml]']
        options: {delimiter: '"', index: 13}
      - select: {kind: ConfigMap, name: fission-namespace-fragments}
        fieldPaths: [data.fragment0]
        options: {delimiter: "\n", index: 0}
  - source: {kind: ConfigMap, name: fission-namespace-fragments, fieldPath: data.fragment0}
    targets:
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: =, index: 2}
  - source: {kind: ConfigMap, name: fission-namespace, fieldPath: data.name}
    targets:
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 417}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 447}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 509}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 581}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 629}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 635}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 695}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 725}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 945}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 1187}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 1241}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 1301}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 1355}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 1385}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 1391}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 1407}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 1705}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 1745}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 1751}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 1767}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 1927}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 1957}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 1975}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 1981}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 1987}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 2045}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 2105}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 2111}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 2147}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 2177}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 2183}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 2199}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 2257}
      - select: {kind: ConfigMap, name: fission-doctor, namespace: fission}
        fieldPaths: ['data.[release.yaml]']
        options: {delimiter: '"', index: 2281}
      - select: {kind: ClusterRole, name: fission-secrets-fission}
        fieldPaths: [rules.0.resourceNames.0]
        options: {delimiter: '-', index: 1000}
      - select: {kind: ClusterRole, name: fission-secrets-fission}
        fieldPaths: [rules.1.resourceNames.0]
        options: {delimiter: '-', index: 1000}
      - select: {kind: ClusterRole, name: fission-secrets-fission}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 2}
      - select: {kind: ClusterRoleBinding, name: fission-buildermgr}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: ClusterRoleBinding, name: fission-doctor}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: ClusterRoleBinding, name: fission-executor}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: ClusterRoleBinding, name: fission-keda}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: ClusterRoleBinding, name: fission-kubewatcher}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: ClusterRoleBinding, name: fission-nswatcher}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: ClusterRoleBinding, name: fission-router}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: ClusterRoleBinding, name: fission-storagesvc}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: ClusterRoleBinding, name: fission-timer}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: ClusterRoleBinding, name: fission-webhook}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: ClusterRoleBinding, name: fission-executor-ns-watcher}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: ClusterRoleBinding, name: fission-router-ns-watcher}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: ClusterRoleBinding, name: fission-buildermgr-ns-watcher}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: ClusterRoleBinding, name: fission-kept-pods}
        fieldPaths: [subjects.0.namespace]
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
      - select: {kind: RoleBinding, name: fission-doctor-release, namespace: fission}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-executor-static, namespace: default}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-keda-static, namespace: default}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-kubewatcher-release, namespace: fission}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-kubewatcher-static, namespace: default}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-nswatcher-release, namespace: fission}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-nswatcher-static, namespace: default}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-router-release, namespace: fission}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-storagesvc-release, namespace: fission}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-timer-release, namespace: fission}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-timer-static, namespace: default}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-webhook-static, namespace: default}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-sa-provisioner-static, namespace: default}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-secrets, namespace: fission}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: RoleBinding, name: fission-secrets-copy, namespace: default}
        fieldPaths: [subjects.0.namespace]
      - select: {kind: Deployment, name: buildermgr, namespace: fission}
        fieldPaths: [spec.template.spec.containers.0.args.2]
        options: {delimiter: ., index: 1}
      - select: {kind: ConfigMap, name: fission-namespace-fragments}
        fieldPaths: [data.fragment1]
        options: {delimiter: ':', index: 0}
  - source: {kind: ConfigMap, name: fission-namespace-fragments, fieldPath: data.fragment1}
    targets:
      - select: {kind: Deployment, name: router, namespace: fission}
        fieldPaths: [spec.template.spec.containers.1.args.9]
        options: {delimiter: ., index: 1}
  - source: {kind: ConfigMap, name: fission-namespace, fieldPath: data.name}
    targets:
      - select: {kind: Deployment, name: router, namespace: fission}
        fieldPaths: [spec.template.spec.containers.1.args.10]
        options: {delimiter: ., index: 1}
      - select: {kind: Deployment, name: router, namespace: fission}
        fieldPaths: [spec.template.spec.containers.1.args.11]
        options: {delimiter: ., index: 1}
      - select: {kind: Deployment, name: router, namespace: fission}
        fieldPaths: [spec.template.spec.containers.1.args.15]
        options: {delimiter: =, index: 1}
      - select: {kind: Deployment, name: storagesvc, namespace: fission}
        fieldPaths: [spec.template.spec.initContainers.0.args.3]
        options: {delimiter: =, index: 1}
      - select: {kind: Deployment, name: webhook, namespace: fission}
        fieldPaths: [spec.template.spec.initContainers.0.args.4]
        options: {delimiter: =, index: 1}
      - select: {kind: Deployment, name: nswatcher, namespace: fission}
        fieldPaths: [spec.template.spec.containers.0.args.2]
        options: {delimiter: =, index: 1}
      - select: {kind: Deployment, name: secrets, namespace: fission}
        fieldPaths: [spec.template.spec.containers.0.args.2]
        options: {delimiter: =, index: 1}
      - select: {kind: Deployment, name: secrets, namespace: fission}
        fieldPaths: [spec.template.spec.containers.0.args.8]
        options: {delimiter: '-', index: 1000}
      - select: {kind: Deployment, name: secrets, namespace: fission}
        fieldPaths: [spec.template.spec.containers.0.args.9]
        options: {delimiter: '-', index: 1000}
      - select: {kind: Deployment, name: mqtrigger-keda, namespace: fission}
        fieldPaths: [spec.template.spec.containers.0.env.16.value]
        options: {delimiter: ., index: 1}
  - source: {kind: ConfigMap, name: fission-namespace-fragments, fieldPath: data.fragment1}
    targets:
      - select: {kind: Deployment, name: kubewatcher, namespace: fission}
        fieldPaths: [spec.template.spec.containers.0.env.18.value]
        options: {delimiter: ., index: 1}
  - source: {kind: ConfigMap, name: fission-namespace, fieldPath: data.name}
    targets:
      - select: {kind: ConfigMap, name: fission-namespace-fragments}
        fieldPaths: [data.fragment2]
        options: {delimiter: /, index: 0}
  - source: {kind: ConfigMap, name: fission-namespace-fragments, fieldPath: data.fragment2}
    targets:
      - select: {kind: Deployment, name: kubewatcher, namespace: fission}
        fieldPaths: [spec.template.spec.initContainers.0.args.2]
        options: {delimiter: =, index: 1}
  - source: {kind: ConfigMap, name: fission-namespace-fragments, fieldPath: data.fragment1}
    targets:
      - select: {kind: Deployment, name: timer, namespace: fission}
        fieldPaths: [spec.template.spec.containers.0.env.18.value]
        options: {delimiter: ., index: 1}
  - source: {kind: ConfigMap, name: fission-namespace, fieldPath: data.name}
    targets:
      - select: {kind: ConfigMap, name: fission-namespace-fragments}
        fieldPaths: [data.fragment3]
        options: {delimiter: /, index: 0}
  - source: {kind: ConfigMap, name: fission-namespace-fragments, fieldPath: data.fragment3}
    targets:
      - select: {kind: Deployment, name: timer, namespace: fission}
        fieldPaths: [spec.template.spec.initContainers.0.args.2]
        options: {delimiter: =, index: 1}
  - source: {kind: ConfigMap, name: fission-namespace, fieldPath: data.name}
    targets:
      - select: {kind: MutatingWebhookConfiguration, name: fission-mutating-webhooks}
        fieldPaths: [webhooks.0.clientConfig.service.namespace]
      - select: {kind: MutatingWebhookConfiguration, name: fission-mutating-webhooks}
        fieldPaths: [webhooks.1.clientConfig.service.namespace]
      - select: {kind: MutatingWebhookConfiguration, name: fission-mutating-webhooks}
        fieldPaths: [webhooks.2.clientConfig.service.namespace]
      - select: {kind: MutatingWebhookConfiguration, name: fission-mutating-webhooks}
        fieldPaths: [webhooks.3.clientConfig.service.namespace]
      - select: {kind: MutatingWebhookConfiguration, name: fission-mutating-webhooks}
        fieldPaths: [webhooks.4.clientConfig.service.namespace]
      - select: {kind: MutatingWebhookConfiguration, name: fission-mutating-webhooks}
        fieldPaths: [webhooks.4.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: MutatingWebhookConfiguration, name: fission-mutating-webhooks}
        fieldPaths: [webhooks.5.clientConfig.service.namespace]
      - select: {kind: MutatingWebhookConfiguration, name: fission-mutating-webhooks}
        fieldPaths: [webhooks.5.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: MutatingWebhookConfiguration, name: fission-mutating-webhooks}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 1000}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-withdrawn-builds}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-function-deployments}
        fieldPaths: [spec.validations.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-egress}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-engine-objects}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-engine-objects}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 5}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-orphans}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-orphans}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 5}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-pod-templates}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-pod-templates}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 5}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-services}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-services}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 5}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-objects}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-objects}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: '"', index: 3}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-objects}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: '"', index: 11}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-objects}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: '"', index: 13}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-objects}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: '"', index: 15}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-objects}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: '"', index: 19}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-objects}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: '"', index: 21}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-objects}
        fieldPaths: [spec.validations.1.expression]
        options: {delimiter: '"', index: 1}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-objects}
        fieldPaths: [spec.validations.4.expression]
        options: {delimiter: '"', index: 3}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-objects}
        fieldPaths: [spec.validations.4.expression]
        options: {delimiter: '"', index: 5}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-objects}
        fieldPaths: [spec.validations.4.expression]
        options: {delimiter: '"', index: 7}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-objects}
        fieldPaths: [spec.validations.4.expression]
        options: {delimiter: '"', index: 11}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-objects}
        fieldPaths: [spec.validations.4.expression]
        options: {delimiter: '"', index: 13}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-namespaces}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-namespaces}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: '"', index: 3}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-namespaces}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: '"', index: 7}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-namespaces}
        fieldPaths: [spec.validations.2.expression]
        options: {delimiter: '"', index: 1}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-namespaces}
        fieldPaths: [spec.validations.3.expression]
        options: {delimiter: '"', index: 1}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-records}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-records}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: '"', index: 3}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-records}
        fieldPaths: [spec.validations.2.expression]
        options: {delimiter: '"', index: 1}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-places}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-places}
        fieldPaths: [spec.validations.1.expression]
        options: {delimiter: '"', index: 1}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-fence-workloads}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-router-ingresses}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-static-ingresses}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-static-ingresses}
        fieldPaths: ['spec.matchConstraints.namespaceSelector.matchLabels.[kubernetes.io/metadata.name]']
      - select: {kind: ValidatingAdmissionPolicy, name: fission-status-readers}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: '"', index: 1}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-status-readers}
        fieldPaths: [spec.matchConditions.1.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-profile-names}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: '"', index: 1}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-tenant-by-label}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-route-keys-fission}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 3}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-blueprint}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-namespace-labels}
        fieldPaths: [spec.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-unmanaged-namespace}
        fieldPaths: [spec.variables.0.expression]
        options: {delimiter: '"', index: 1}
      - select: {kind: ValidatingAdmissionPolicy, name: fission-weights-fission}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 2}
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-engine-objects-functions}
        fieldPaths: [spec.matchResources.namespaceSelector.matchExpressions.0.values.1]
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-engine-objects-builders}
        fieldPaths: [spec.matchResources.namespaceSelector.matchExpressions.0.values.1]
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-engine-objects-builds}
        fieldPaths: [spec.matchResources.namespaceSelector.matchExpressions.0.values.1]
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-engine-objects-endpoints}
        fieldPaths: [spec.matchResources.namespaceSelector.matchExpressions.0.values.1]
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-engine-objects-cli}
        fieldPaths: [spec.matchResources.namespaceSelector.matchExpressions.0.values.1]
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-pod-templates}
        fieldPaths: [spec.matchResources.namespaceSelector.matchExpressions.0.values.1]
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-services}
        fieldPaths: [spec.matchResources.namespaceSelector.matchExpressions.0.values.1]
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-connection-events}
        fieldPaths: [spec.matchResources.namespaceSelector.matchExpressions.0.values.1]
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-router-ingresses}
        fieldPaths: ['spec.matchResources.namespaceSelector.matchLabels.[kubernetes.io/metadata.name]']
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
        fieldPaths: [webhooks.5.clientConfig.service.namespace]
      - select: {kind: ValidatingWebhookConfiguration, name: fission-validating-webhooks}
        fieldPaths: [webhooks.6.clientConfig.service.namespace]
      - select: {kind: ValidatingWebhookConfiguration, name: fission-validating-webhooks}
        fieldPaths: [webhooks.7.clientConfig.service.namespace]
      - select: {kind: ValidatingWebhookConfiguration, name: fission-validating-webhooks}
        fieldPaths: [webhooks.8.clientConfig.service.namespace]
      - select: {kind: ValidatingWebhookConfiguration, name: fission-validating-webhooks}
        fieldPaths: [webhooks.9.clientConfig.service.namespace]
      - select: {kind: ValidatingWebhookConfiguration, name: fission-validating-webhooks}
        fieldPaths: [webhooks.9.matchConditions.0.expression]
        options: {delimiter: ':', index: 2}
      - select: {kind: ValidatingWebhookConfiguration, name: fission-validating-webhooks}
        fieldPaths: [webhooks.10.clientConfig.service.namespace]
      - select: {kind: ValidatingWebhookConfiguration, name: fission-validating-webhooks}
        fieldPaths: [metadata.name]
        options: {delimiter: '-', index: 1000}
      - select: {namespace: fission}
        fieldPaths: [metadata.namespace]
      - select: {kind: Namespace, name: fission}
        fieldPaths: [metadata.name]
      - select: {kind: ValidatingAdmissionPolicyBinding, name: fission-keep-data}
        fieldPaths: [spec.matchResources.namespaceSelector.matchExpressions.0.values.0]
