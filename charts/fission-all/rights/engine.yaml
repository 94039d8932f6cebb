# The rights of the engine's accounts. Every Role, ClusterRole and blueprint
# binding is rendered from the files in this folder.
#
# An entry has:
#   account    Its ServiceAccount, in the release namespace.
#   workload   Set when the account lives beside the functions instead.
#   when       Conditions that must all hold, named in "fission.rbac.readEntries".
#   values     The values key whose leaderElection.enabled adds the lease below.
#   lease      The Lease that its replicas compete for.
#   calls      Set when it calls functions. With tenants it then always elects a leader.
#   binding    The name of its RoleBinding in a labelled namespace, if a rule needs one.
#   rules      Each with "in", "group", "resources", "verbs" and, if needed,
#              "names" and "when". A name that starts with $ stands for a list
#              from "fission.rbac.readAccounts"; an empty list drops the rule.
#
# "in" says where a rule holds:
#   everywhere   In the whole cluster with multitenant.enabled, else as "static".
#   served       In every tenant and every static namespace.
#   tenant       In every tenant.
#   static       In every static namespace.
#   release      In the release namespace.

fetcher:
  account: fission-fetcher
  workload: true
  binding: fission-fetcher
  rules:
    - {in: served, group: fission.io, resources: [packages], verbs: [get]}
    # The account lists the pull secrets for a package that is an OCI image.
    - {in: served, group: "", resources: [configmaps, pods, secrets, serviceaccounts], verbs: [get]}
    # The executor learns of open WebSocket connections through Events.
    - {in: served, group: "", resources: [events], verbs: [create, patch]}

builder:
  account: fission-builder
  workload: true
  binding: fission-builder
  rules:
    - {in: served, group: fission.io, resources: [packages], verbs: [get]}
    - {in: served, group: "", resources: [configmaps, secrets, serviceaccounts], verbs: [get]}

executor:
  account: fission-executor
  values: executor
  lease: fission-executor
  binding: fission-executor-workload
  rules:
    - {in: everywhere, group: fission.io, resources: [environments, functions], verbs: [get, list, watch]}
    - {in: everywhere, group: "", resources: [pods, services], verbs: [get, list, watch]}
    - {in: everywhere, group: apps, resources: [deployments], verbs: [get, list, watch]}
    - {in: served, group: fission.io, resources: [packages], verbs: [get]}
    # Its sidecar notes each version of a function as a ControllerRevision, and keeps its code in a copy of the Package.
    - {in: everywhere, when: [multitenant], group: fission.io, resources: [packages], verbs: [list, watch]}
    - {in: served, when: [multitenant], group: fission.io, resources: [packages], verbs: [create, delete]}
    - {in: served, when: [multitenant], group: fission.io, resources: [packages/status], verbs: [update]}
    - {in: everywhere, when: [multitenant], group: apps, resources: [controllerrevisions], verbs: [list, watch]}
    - {in: served, when: [multitenant], group: apps, resources: [controllerrevisions], verbs: [get, create, patch, delete]}
    # It takes a request for a rollback off the Function, and changes nothing else there.
    - {in: served, when: [multitenant], group: fission.io, resources: [functions], verbs: [patch]}
    - {in: served, group: fission.io, resources: [functions, functions/status], verbs: [update]}
    # Clusters that enforce owner references, such as OpenShift, ask for this.
    - {in: served, group: fission.io, resources: [environments/finalizers, functions/finalizers], verbs: [update]}
    - {in: served, group: "", resources: [configmaps, secrets], verbs: [get]}
    - {in: served, group: "", resources: [pods], verbs: [patch, delete]}
    - {in: served, group: "", resources: [services], verbs: [create, update, patch, delete]}
    - {in: served, group: "", resources: [events], verbs: [list, watch]}
    # Only a fetcher's log tells its remedies that a download has failed.
    - {in: served, when: [multitenant], group: "", resources: [pods/log], verbs: [get]}
    # Its remedies tell of a function that has crashed.
    - {in: served, when: [multitenant], group: "", resources: [events], verbs: [create]}
    - {in: served, group: apps, resources: [deployments], verbs: [create, update, patch, delete]}
    - {in: served, group: apps, resources: [deployments/scale], verbs: [update]}
    - {in: served, group: autoscaling, resources: [horizontalpodautoscalers], verbs: [get, list, create, update, delete]}
    - {in: served, group: metrics.k8s.io, resources: [pods], verbs: [list]}
    # The executor's cache of these covers the static namespaces, and it does not start without them.
    - {in: static, group: "", resources: [configmaps, secrets], verbs: [list, watch]}
    - {in: static, group: apps, resources: [replicasets], verbs: [list, watch]}
    # In the engine's cluster mode that cache covers every namespace.
    - {in: everywhere, when: [executorClusterMode], group: "", resources: [configmaps, events, secrets], verbs: [list, watch]}
    - {in: everywhere, when: [executorClusterMode], group: apps, resources: [replicasets], verbs: [list, watch]}
    # With multitenant.enabled, fission-executor-sa-provisioner takes the place of these four.
    - {in: static, when: [staticAccountCheck], group: "", resources: [serviceaccounts], verbs: [get, create]}
    - {in: static, when: [staticAccountCheck], group: "", resources: [events], verbs: [create]}
    - {in: static, when: [staticAccountCheck], group: rbac.authorization.k8s.io, resources: [rolebindings, roles], verbs: [create]}
    - {in: static, when: [staticAccountCheck], group: authorization.k8s.io, resources: [localsubjectaccessreviews], verbs: [create]}

router:
  account: fission-router
  rules:
    - {in: everywhere, group: fission.io, resources: [functions, httptriggers], verbs: [get, list, watch]}
    - {in: everywhere, group: fission.io, resources: [httptriggers/status], verbs: [update]}
    - {in: everywhere, group: discovery.k8s.io, resources: [endpointslices], verbs: [list, watch]}
    # The gateway knows a private caller's namespace by its address, and which functions are warm or ran out of memory.
    - {in: everywhere, when: [multitenant], group: "", resources: [pods], verbs: [get, list, watch]}
    # It keeps each tenant's figures in one Lease, where it also answers `nswatcher key` and `nswatcher top`.
    - {in: everywhere, when: [multitenant], group: coordination.k8s.io, resources: [leases], names: [fission-gateway], verbs: [get, list, watch, create, update, patch, delete]}
    # It knows a developer's namespace by the token of a ServiceAccount.
    - {in: everywhere, when: [multitenant], group: authentication.k8s.io, resources: [tokenreviews], verbs: [create]}
    # It runs no waiting call of a deleted trigger, and tells of each trigger's last run.
    - {in: everywhere, when: [multitenant], group: fission.io, resources: [kuberneteswatchtriggers, messagequeuetriggers, timetriggers], verbs: [list, watch]}
    - {in: everywhere, when: [multitenant], group: fission.io, resources: [kuberneteswatchtriggers/status, messagequeuetriggers/status, timetriggers/status], verbs: [patch]}
    - {in: everywhere, when: [multitenant], group: "", resources: [events], verbs: [create]}
    # The router sends a delete for every trigger that asks for no Ingress.
    - {in: release, group: networking.k8s.io, resources: [ingresses], verbs: [get, create, update, delete]}
    - {in: release, when: [gatewayAPI], group: gateway.networking.k8s.io, resources: [httproutes], verbs: [get, create, update, delete]}

buildermgr:
  account: fission-buildermgr
  values: buildermgr
  lease: fission-buildermgr
  binding: fission-buildermgr-workload
  rules:
    - {in: everywhere, group: fission.io, resources: [environments, functions, packages], verbs: [get, list, watch]}
    - {in: served, group: fission.io, resources: [functions, functions/status, packages, packages/status], verbs: [update]}
    - {in: served, group: fission.io, resources: [environments/finalizers], verbs: [update]}
    - {in: served, group: "", resources: [pods], verbs: [list]}
    - {in: served, group: "", resources: [services], verbs: [list, create, delete]}
    - {in: served, group: apps, resources: [deployments], verbs: [list, create, delete]}
    # Its remedy notices a builder that is not its Environment's present one.
    - {in: everywhere, when: [multitenant], group: apps, resources: [deployments], verbs: [list, watch]}
    # It notes on a builder which spec that was made from.
    - {in: served, when: [multitenant], group: apps, resources: [deployments], verbs: [patch]}

# The timer, the kubewatcher and both queue managers list Functions once, to see that the CRDs are served.
timer:
  account: fission-timer
  values: timer
  lease: fission-timer
  calls: true
  rules:
    - {in: everywhere, when: [multitenant], group: fission.io, resources: [fissiontenants], verbs: [get, list, watch]}
    - {in: everywhere, group: fission.io, resources: [timetriggers], verbs: [get, list, watch]}
    - {in: everywhere, group: fission.io, resources: [timetriggers/status], verbs: [update]}
    - {in: static, group: fission.io, resources: [functions], verbs: [list]}

kubewatcher:
  account: fission-kubewatcher
  values: kubewatcher
  lease: fission-kubewatcher
  calls: true
  binding: fission-kubewatcher
  rules:
    - {in: everywhere, when: [multitenant], group: fission.io, resources: [fissiontenants], verbs: [get, list, watch]}
    - {in: everywhere, group: fission.io, resources: [kuberneteswatchtriggers], verbs: [get, list, watch]}
    - {in: everywhere, group: fission.io, resources: [kuberneteswatchtriggers/status], verbs: [update]}
    - {in: static, group: fission.io, resources: [functions], verbs: [list]}
    - {in: served, when: [kubewatcherWhereServed], group: "", resources: [pods, replicationcontrollers, services], verbs: [watch]}
    - {in: served, when: [kubewatcherWhereServed], group: batch, resources: [jobs], verbs: [watch]}
    # It often reopens a watch a second after its trigger is deleted, and exits if that is refused. No binding in a
    # deleted namespace lasts that long. The engine itself keeps each trigger to its own namespace.
    - {in: everywhere, when: [kubewatcherEverywhere], group: "", resources: [pods, replicationcontrollers, services], verbs: [watch]}
    - {in: everywhere, when: [kubewatcherEverywhere], group: batch, resources: [jobs], verbs: [watch]}

keda:
  account: fission-keda
  when: [keda]
  values: mqt_keda
  lease: fission-mqt-keda-scaler
  binding: fission-keda
  rules:
    - {in: everywhere, when: [multitenant], group: fission.io, resources: [fissiontenants], verbs: [get, list, watch]}
    - {in: everywhere, group: fission.io, resources: [messagequeuetriggers], verbs: [get, list, watch]}
    - {in: static, group: fission.io, resources: [functions], verbs: [list]}
    - {in: served, group: fission.io, resources: [messagequeuetriggers/finalizers], verbs: [update]}
    - {in: served, group: "", resources: [secrets], verbs: [get]}
    - {in: served, group: apps, resources: [deployments], verbs: [create, update, delete]}
    - {in: served, group: keda.sh, resources: [scaledobjects, triggerauthentications], verbs: [get, create, update, delete]}

kafka:
  account: fission-kafka
  when: [kafka]
  values: kafka
  lease: fission-mqtrigger
  calls: true
  rules:
    - {in: everywhere, when: [multitenant], group: fission.io, resources: [fissiontenants], verbs: [get, list, watch]}
    - {in: everywhere, group: fission.io, resources: [messagequeuetriggers], verbs: [get, list, watch]}
    - {in: everywhere, group: fission.io, resources: [messagequeuetriggers/status], verbs: [update]}
    - {in: static, group: fission.io, resources: [functions], verbs: [list]}

canaryconfig:
  account: fission-canaryconfig
  when: [canary]
  values: canaryDeployment
  lease: fission-canaryconfig
  binding: fission-canaryconfig
  rules:
    - {in: everywhere, when: [multitenant], group: fission.io, resources: [fissiontenants], verbs: [get, list, watch]}
    - {in: everywhere, group: fission.io, resources: [canaryconfigs, httptriggers], verbs: [get, list, watch]}
    - {in: everywhere, group: fission.io, resources: [canaryconfigs/status], verbs: [update, patch]}
    - {in: served, group: fission.io, resources: [httptriggers], verbs: [update]}

mcp:
  account: fission-mcp
  when: [mcp]
  rules:
    - {in: everywhere, when: [multitenant], group: fission.io, resources: [fissiontenants], verbs: [get, list, watch]}
    - {in: everywhere, group: fission.io, resources: [functions], verbs: [get, list, watch]}
    - {in: everywhere, group: fission.io, resources: [functions/status], verbs: [update]}

logger:
  account: fission-fluentbit
  when: [logger]
  rules:
    - {in: everywhere, group: "", resources: [pods], verbs: [get, list, watch]}
