# The rights of the accounts that multitenant.enabled adds. engine.yaml explains
# the format. The policies in templates/policies/fence*.yaml narrow the
# watcher's writes further than RBAC can.

nswatcher:
  account: fission-nswatcher
  when: [multitenant]
  binding: fission-nswatcher
  rules:
    - {in: everywhere, group: "", resources: [namespaces], verbs: [get, list, watch, patch]}
    # Rancher asks for this before a Pod Security label may change. It means nothing elsewhere.
    - {in: everywhere, group: management.cattle.io, resources: [projects], verbs: [updatepsa]}
    # It lists its own Events, so that a restart does not repeat them.
    - {in: everywhere, group: "", resources: [events], verbs: [list, create]}
    - {in: everywhere, group: fission.io, resources: [fissiontenants], verbs: [get, list, watch, create, update, patch, delete]}
    - {in: everywhere, group: fission.io, resources: [fissiontenants/status], verbs: [update]}

    # The blueprint. Names limit "create" too, because server-side apply carries the name.
    - {in: everywhere, group: "", resources: [limitranges, resourcequotas, serviceaccounts], verbs: [list, watch]}
    - {in: everywhere, group: rbac.authorization.k8s.io, resources: [rolebindings], verbs: [list, watch]}
    - {in: everywhere, group: networking.k8s.io, resources: [networkpolicies], verbs: [list, watch]}
    - {in: everywhere, group: "", resources: [serviceaccounts], names: [fission-builder, fission-fetcher], verbs: [get, create, update, patch, delete]}
    - {in: everywhere, group: "", resources: [limitranges, resourcequotas], names: [fission-profile], verbs: [get, create, update, patch, delete]}
    - {in: everywhere, group: "", resources: [resourcequotas], names: [fission-default], verbs: [get, create, update, patch, delete]}
    - {in: everywhere, group: networking.k8s.io, resources: [networkpolicies], names: [fission-builders, fission-builders-egress, fission-functions, fission-functions-egress], verbs: [get, create, update, patch, delete]}
    # An egress policy names the API server by its addresses.
    - {in: everywhere, when: [egress], group: discovery.k8s.io, resources: [endpointslices], names: [kubernetes], verbs: [list, watch]}
    - {in: everywhere, group: rbac.authorization.k8s.io, resources: [rolebindings], names: [$bindings], verbs: [get, create, update, patch, delete]}
    - {in: everywhere, group: rbac.authorization.k8s.io, resources: [clusterroles], names: [$boundRoles], verbs: [bind]}
    # Other values, or the engine's own tenant controller, may have left these behind.
    - {in: everywhere, group: rbac.authorization.k8s.io, resources: [rolebindings], names: [$retiredBindings], verbs: [get, delete]}

    # A list or watch is allowed only when it selects one of the names.
    - {in: everywhere, group: "", resources: [secrets], names: [fission-internal-auth-keys, $pullSecrets], verbs: [get, list, watch, create, update, patch, delete]}
    - {in: release, group: "", resources: [secrets], names: [$masterSecret], verbs: [get, list, watch]}
    # The copy of a pull secret that no profile names any more must still go. The fence keeps this to the watcher's own.
    - {in: tenant, group: "", resources: [secrets], verbs: [delete]}

    # A plain "create" has no name when it is authorized, so the fence checks it.
    - {in: release, group: coordination.k8s.io, resources: [leases], verbs: [create]}
    - {in: release, group: coordination.k8s.io, resources: [leases], names: [fission-nswatcher], verbs: [get, update]}
    - {in: release, group: "", resources: [events], verbs: [patch]}
    # A standby relays status requests to the leader, whose API no pod can reach over the network.
    - {in: release, when: [standby], group: "", resources: [pods/portforward], verbs: [get, create]}

    # The janitors. They scale through the subresource, because whoever may patch a Deployment can read the Secrets beside it.
    - {in: everywhere, group: "", resources: [pods], verbs: [list, watch]}
    - {in: everywhere, group: "", resources: [configmaps], names: [fission-suspended], verbs: [list, watch]}
    - {in: everywhere, group: apps, resources: [deployments], verbs: [list, watch]}
    - {in: everywhere, group: fission.io, resources: [kuberneteswatchtriggers, timetriggers], verbs: [list, watch]}
    - {in: everywhere, group: fission.io, resources: [canaryconfigs, environments, functions, httptriggers, messagequeuetriggers, packages], verbs: [list]}
    - {in: served, group: "", resources: [pods], verbs: [delete]}
    - {in: tenant, group: "", resources: [configmaps], names: [fission-suspended], verbs: [create, patch, delete]}
    - {in: tenant, group: apps, resources: [deployments], verbs: [delete]}
    - {in: tenant, group: apps, resources: [deployments/scale], verbs: [get, update]}
    # The engine keeps firing a departed tenant's triggers, unless it was last shown a version that calls nothing.
    - {in: tenant, group: fission.io, resources: [kuberneteswatchtriggers, timetriggers], verbs: [patch]}
    - {in: tenant, group: keda.sh, resources: [scaledobjects], verbs: [get, patch]}
    - in: tenant
      when: [purge]
      group: fission.io
      resources: [canaryconfigs, environments, functions, httptriggers, kuberneteswatchtriggers, messagequeuetriggers, packages, timetriggers]
      verbs: [delete, deletecollection]

# `helm test` runs `nswatcher doctor --release` with this account.
doctor:
  account: fission-doctor
  when: [multitenant]
  rules:
    - {in: everywhere, group: authorization.k8s.io, resources: [subjectaccessreviews], verbs: [create]}
    - {in: release, group: "", resources: [configmaps], names: [fission-blueprint, fission-doctor], verbs: [get]}
    - {in: release, group: "", resources: [pods, serviceaccounts], verbs: [list]}
    # Only the watcher's status says whether NetworkPolicies are enforced. The policy fission-status-readers keeps this to its pods.
    - {in: release, group: "", resources: [pods/portforward], verbs: [get, create]}
    - {in: release, group: apps, resources: [daemonsets, deployments], verbs: [get]}
    - {in: release, group: coordination.k8s.io, resources: [leases], names: [fission-nswatcher], verbs: [get]}
