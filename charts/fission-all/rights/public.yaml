# The ClusterRoles whose names are part of the chart's interface. They also serve
# Fission builds that watch namespaces themselves. engine.yaml explains the rules.

# One each for the executor, the router and the builder manager, bound in the whole cluster.
ns-watcher:
  - {group: "", resources: [namespaces], verbs: [list, watch]}
  - {group: fission.io, resources: [fissiontenants], verbs: [get, list, watch]}

# For the executor's service-account check, bound as multitenant.rbac.provisionerScope says.
sa-provisioner:
  - {group: "", resources: [serviceaccounts], verbs: [get, list, watch, create, update, patch]}
  - {group: rbac.authorization.k8s.io, resources: [roles, rolebindings], verbs: [get, list, watch, create, update, patch]}
  # Kubernetes refuses a Role that grants what its creator lacks, and the fetcher creates Events.
  - {group: "", resources: [events], verbs: [create]}
  # The check finds the missing rights through an access review.
  - {group: authorization.k8s.io, resources: [localsubjectaccessreviews], verbs: [create]}

# For the executor's sidecar, which makes this role the owner of the pool pods that it hides from the executor. They then
# go with it, when the release is uninstalled or loses its tenants. The engine alone would leave them serving old code.
kept-pods:
  - {group: rbac.authorization.k8s.io, resources: [clusterroles], names: [fission-kept-pods], verbs: [get]}

# For people who run `nswatcher status`. Bind it with a RoleBinding in the release namespace.
status-reader:
  # No server has this resource. By it the policy fission-status-readers knows whom to keep to the watcher's pods.
  - {group: nswatcher.fission.io, resources: [status], verbs: [read]}
  - {group: "", resources: [pods], verbs: [get, list]}
  # A port-forward over WebSocket is a "get", and one over SPDY a "create".
  - {group: "", resources: [pods/portforward], verbs: [get, create]}

# For `nswatcher fission`, and bound to all ServiceAccounts, one of which it impersonates. The subject of this binding names the release namespace.
cli-discovery:
  - {group: rbac.authorization.k8s.io, resources: [clusterrolebindings], names: [fission-router], verbs: [get]}
# The same, in the release namespace. This port serves nobody who lacks a token that only a tenant's `edit` can request.
cli-proxy:
  - {group: "", resources: [services/proxy], names: ["router-private:cli"], verbs: [create]}

# Added to Kubernetes' own view, edit and admin roles. FissionTenants are left
# out: the right to create one marks a cluster administrator.
view:
  - group: fission.io
    resources: &kinds [canaryconfigs, environments, functions, httptriggers, kuberneteswatchtriggers, messagequeuetriggers, packages, timetriggers]
    verbs: [get, list, watch]
  # The gateway keeps the figures for `nswatcher top` there. Kubernetes' own edit may write Leases, and so ask for fresh ones.
  - {group: coordination.k8s.io, resources: [leases], names: [fission-gateway], verbs: [get]}
edit:
  - group: fission.io
    resources: *kinds
    verbs: [create, update, patch, delete, deletecollection]
  # The CLI asks for a rebuild by resetting the Package's status.
  - {group: fission.io, resources: [packages/status], verbs: [update]}
