# Code generated from the chart by `make generate`. DO NOT EDIT.
---
apiVersion: v1
data:
  release.yaml: |
    ownership: prefix
    domain: ""
    watcherArgs:
      - run
      - --blueprint=/etc/nswatcher/blueprint.yaml
      - --namespace=fission
      - --static-namespaces=default
      - --static-owner=fission-nswatcher-static
      - --labels=fission.io/managed
      - --removal-strategy=track-only
      - --master-secret=fission-internal-auth
      - --workers=16
      - --purge=false
      - --network-check-ports=8888,8889
    components:
      - kind: Deployment
        name: "router"
        selector: {"application":"fission-router","svc":"router"}
        "off": false
        account: "fission-router"
        container: "router"
        env: {"FISSION_DEFAULT_NAMESPACE":"default","FISSION_FUNCTION_NAMESPACE":"","FISSION_RESOURCE_NAMESPACES":"default","FISSION_TENANCY_MODE":"cluster","ROUTER_ENDPOINTSLICE_CACHE_MODE":"on"}
      - kind: Deployment
        name: "executor"
        selector: {"svc":"executor"}
        "off": false
        account: "fission-executor"
        container: "executor"
        env: {"ENABLE_FUNCTION_SERVICES":"true","FINALIZER_ENABLED":"false","FISSION_DEFAULT_NAMESPACE":"default","FISSION_FUNCTION_NAMESPACE":"","FISSION_RESOURCE_NAMESPACES":"default","FISSION_TENANCY_MODE":"dynamic"}
      - kind: Deployment
        name: "buildermgr"
        selector: {"svc":"buildermgr"}
        "off": false
        account: "fission-buildermgr"
        container: "buildermgr"
        env: {"FISSION_DEFAULT_NAMESPACE":"default","FISSION_FUNCTION_NAMESPACE":"","FISSION_RESOURCE_NAMESPACES":"default","FISSION_TENANCY_MODE":"dynamic"}
      - kind: Deployment
        name: "storagesvc"
        selector: {"application":"fission-storage","svc":"storagesvc"}
        "off": false
        account: "fission-storagesvc"
        container: "storagesvc"
        env: {"FISSION_DEFAULT_NAMESPACE":"default","FISSION_FUNCTION_NAMESPACE":"","FISSION_RESOURCE_NAMESPACES":"default","FISSION_TENANCY_MODE":"dynamic","PRUNE_ENABLED":"false"}
      - kind: Deployment
        name: "webhook"
        selector: {"application":"fission-webhook","svc":"webhook-service"}
        "off": false
        account: "fission-webhook"
        container: "webhook"
        env: {}
      - kind: Deployment
        name: "timer"
        selector: {"svc":"timer"}
        "off": false
        account: "fission-timer"
        container: "timer"
        env: {"FISSION_DEFAULT_NAMESPACE":"default","FISSION_FUNCTION_NAMESPACE":"","FISSION_RESOURCE_NAMESPACES":"default","FISSION_TENANCY_MODE":"dynamic"}
      - kind: Deployment
        name: "kubewatcher"
        selector: {"svc":"kubewatcher"}
        "off": false
        account: "fission-kubewatcher"
        container: "kubewatcher"
        env: {"FISSION_DEFAULT_NAMESPACE":"default","FISSION_FUNCTION_NAMESPACE":"","FISSION_RESOURCE_NAMESPACES":"default","FISSION_TENANCY_MODE":"dynamic"}
      - kind: Deployment
        name: "mqtrigger-keda"
        selector: {"messagequeue":"keda","svc":"mqtrigger-keda"}
        "off": false
        account: "fission-keda"
        container: "mqtrigger-keda"
        env: {"FISSION_DEFAULT_NAMESPACE":"default","FISSION_FUNCTION_NAMESPACE":"","FISSION_RESOURCE_NAMESPACES":"default","FISSION_TENANCY_MODE":"dynamic"}
      - kind: Deployment
        name: "secrets"
        selector: {"svc":"secrets"}
        "off": false
        account: "fission-secrets"
        container: "secrets"
        env: {}
      - kind: Deployment
        name: "nswatcher"
        selector: {"svc":"nswatcher"}
        "off": false
        account: "fission-nswatcher"
        container: "nswatcher"
        env: {}
    rbac:
      - name: "fission-aggregate-to-edit"
        kind: ClusterRole
        rules:
          - {apiGroups: ["fission.io"], resources: ["canaryconfigs","environments","functions","httptriggers","kuberneteswatchtriggers","messagequeuetriggers","packages","timetriggers"], verbs: ["create","update","patch","delete","deletecollection"]}
          - {apiGroups: ["fission.io"], resources: ["packages/status"], verbs: ["update"]}
        namespaces: [""]
      - name: "fission-aggregate-to-view"
        kind: ClusterRole
        rules:
          - {apiGroups: ["fission.io"], resources: ["canaryconfigs","environments","functions","httptriggers","kuberneteswatchtriggers","messagequeuetriggers","packages","timetriggers"], verbs: ["get","list","watch"]}
          - {apiGroups: ["coordination.k8s.io"], resources: ["leases"], resourceNames: ["fission-gateway"], verbs: ["get"]}
        namespaces: [""]
      - name: "fission-builder-static"
        kind: Role
        rules:
          - {apiGroups: ["fission.io"], resources: ["packages"], verbs: ["get"]}
          - {apiGroups: [""], resources: ["configmaps","secrets","serviceaccounts"], verbs: ["get"]}
        namespaces: ["default"]
      - name: "fission-builder-static"
        kind: RoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "fission-builder-static"}
        subjects:
          - {kind: ServiceAccount, name: fission-builder}
        namespaces: ["default"]
      - name: "fission-builder-tenant-workload"
        kind: ClusterRole
        rules:
          - {apiGroups: ["fission.io"], resources: ["packages"], verbs: ["get"]}
          - {apiGroups: [""], resources: ["configmaps","secrets","serviceaccounts"], verbs: ["get"]}
        namespaces: [""]
      - name: "fission-buildermgr"
        kind: ClusterRole
        rules:
          - {apiGroups: ["fission.io"], resources: ["environments","functions","packages"], verbs: ["get","list","watch"]}
          - {apiGroups: ["apps"], resources: ["deployments"], verbs: ["list","watch"]}
        namespaces: [""]
      - name: "fission-buildermgr"
        kind: ClusterRoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "fission-buildermgr"}
        subjects:
          - {kind: ServiceAccount, name: fission-buildermgr, namespace: "fission"}
        namespaces: [""]
      - name: "fission-buildermgr-ns-watcher"
        kind: ClusterRole
        rules:
          - {apiGroups: [""], resources: ["namespaces"], verbs: ["list","watch"]}
          - {apiGroups: ["fission.io"], resources: ["fissiontenants"], verbs: ["get","list","watch"]}
        namespaces: [""]
      - name: "fission-buildermgr-ns-watcher"
        kind: ClusterRoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "fission-buildermgr-ns-watcher"}
        subjects:
          - {kind: ServiceAccount, name: fission-buildermgr, namespace: "fission"}
        namespaces: [""]
      - name: "fission-buildermgr-static"
        kind: Role
        rules:
          - {apiGroups: ["fission.io"], resources: ["functions","functions/status","packages","packages/status"], verbs: ["update"]}
          - {apiGroups: ["fission.io"], resources: ["environments/finalizers"], verbs: ["update"]}
          - {apiGroups: [""], resources: ["pods"], verbs: ["list"]}
          - {apiGroups: [""], resources: ["services"], verbs: ["list","create","delete"]}
          - {apiGroups: ["apps"], resources: ["deployments"], verbs: ["list","create","delete"]}
          - {apiGroups: ["apps"], resources: ["deployments"], verbs: ["patch"]}
        namespaces: ["default"]
      - name: "fission-buildermgr-static"
        kind: RoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "fission-buildermgr-static"}
        subjects:
          - {kind: ServiceAccount, name: fission-buildermgr, namespace: "fission"}
        namespaces: ["default"]
      - name: "fission-buildermgr-tenant-workload"
        kind: ClusterRole
        rules:
          - {apiGroups: ["fission.io"], resources: ["functions","functions/status","packages","packages/status"], verbs: ["update"]}
          - {apiGroups: ["fission.io"], resources: ["environments/finalizers"], verbs: ["update"]}
          - {apiGroups: [""], resources: ["pods"], verbs: ["list"]}
          - {apiGroups: [""], resources: ["services"], verbs: ["list","create","delete"]}
          - {apiGroups: ["apps"], resources: ["deployments"], verbs: ["list","create","delete"]}
          - {apiGroups: ["apps"], resources: ["deployments"], verbs: ["patch"]}
        namespaces: [""]
      - name: "fission-doctor"
        kind: ClusterRole
        rules:
          - {apiGroups: ["authorization.k8s.io"], resources: ["subjectaccessreviews"], verbs: ["create"]}
        namespaces: [""]
      - name: "fission-doctor"
        kind: ClusterRoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "fission-doctor"}
        subjects:
          - {kind: ServiceAccount, name: fission-doctor, namespace: "fission"}
        namespaces: [""]
      - name: "fission-doctor-release"
        kind: Role
        rules:
          - {apiGroups: [""], resources: ["configmaps"], resourceNames: ["fission-blueprint","fission-doctor"], verbs: ["get"]}
          - {apiGroups: [""], resources: ["pods","serviceaccounts"], verbs: ["list"]}
          - {apiGroups: [""], resources: ["pods/portforward"], verbs: ["get","create"]}
          - {apiGroups: ["apps"], resources: ["daemonsets","deployments"], verbs: ["get"]}
          - {apiGroups: ["coordination.k8s.io"], resources: ["leases"], resourceNames: ["fission-nswatcher"], verbs: ["get"]}
        namespaces: ["fission"]
      - name: "fission-doctor-release"
        kind: RoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "fission-doctor-release"}
        subjects:
          - {kind: ServiceAccount, name: fission-doctor}
        namespaces: ["fission"]
      - name: "fission-executor"
        kind: ClusterRole
        rules:
          - {apiGroups: ["fission.io"], resources: ["environments","functions"], verbs: ["get","list","watch"]}
          - {apiGroups: [""], resources: ["pods","services"], verbs: ["get","list","watch"]}
          - {apiGroups: ["apps"], resources: ["deployments"], verbs: ["get","list","watch"]}
          - {apiGroups: ["fission.io"], resources: ["packages"], verbs: ["list","watch"]}
          - {apiGroups: ["apps"], resources: ["controllerrevisions"], verbs: ["list","watch"]}
        namespaces: [""]
      - name: "fission-executor"
        kind: ClusterRoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "fission-executor"}
        subjects:
          - {kind: ServiceAccount, name: fission-executor, namespace: "fission"}
        namespaces: [""]
      - name: "fission-executor-ns-watcher"
        kind: ClusterRole
        rules:
          - {apiGroups: [""], resources: ["namespaces"], verbs: ["list","watch"]}
          - {apiGroups: ["fission.io"], resources: ["fissiontenants"], verbs: ["get","list","watch"]}
        namespaces: [""]
      - name: "fission-executor-ns-watcher"
        kind: ClusterRoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "fission-executor-ns-watcher"}
        subjects:
          - {kind: ServiceAccount, name: fission-executor, namespace: "fission"}
        namespaces: [""]
      - name: "fission-executor-sa-provisioner"
        kind: ClusterRole
        rules:
          - {apiGroups: [""], resources: ["serviceaccounts"], verbs: ["get","list","watch","create","update","patch"]}
          - {apiGroups: ["rbac.authorization.k8s.io"], resources: ["roles","rolebindings"], verbs: ["get","list","watch","create","update","patch"]}
          - {apiGroups: [""], resources: ["events"], verbs: ["create"]}
          - {apiGroups: ["authorization.k8s.io"], resources: ["localsubjectaccessreviews"], verbs: ["create"]}
        namespaces: [""]
      - name: "fission-executor-static"
        kind: Role
        rules:
          - {apiGroups: ["fission.io"], resources: ["packages"], verbs: ["get"]}
          - {apiGroups: ["fission.io"], resources: ["packages"], verbs: ["create","delete"]}
          - {apiGroups: ["fission.io"], resources: ["packages/status"], verbs: ["update"]}
          - {apiGroups: ["apps"], resources: ["controllerrevisions"], verbs: ["get","create","patch","delete"]}
          - {apiGroups: ["fission.io"], resources: ["functions"], verbs: ["patch"]}
          - {apiGroups: ["fission.io"], resources: ["functions","functions/status"], verbs: ["update"]}
          - {apiGroups: ["fission.io"], resources: ["environments/finalizers","functions/finalizers"], verbs: ["update"]}
          - {apiGroups: [""], resources: ["configmaps","secrets"], verbs: ["get"]}
          - {apiGroups: [""], resources: ["pods"], verbs: ["patch","delete"]}
          - {apiGroups: [""], resources: ["services"], verbs: ["create","update","patch","delete"]}
          - {apiGroups: [""], resources: ["events"], verbs: ["list","watch"]}
          - {apiGroups: [""], resources: ["pods/log"], verbs: ["get"]}
          - {apiGroups: [""], resources: ["events"], verbs: ["create"]}
          - {apiGroups: ["apps"], resources: ["deployments"], verbs: ["create","update","patch","delete"]}
          - {apiGroups: ["apps"], resources: ["deployments/scale"], verbs: ["update"]}
          - {apiGroups: ["autoscaling"], resources: ["horizontalpodautoscalers"], verbs: ["get","list","create","update","delete"]}
          - {apiGroups: ["metrics.k8s.io"], resources: ["pods"], verbs: ["list"]}
          - {apiGroups: [""], resources: ["configmaps","secrets"], verbs: ["list","watch"]}
          - {apiGroups: ["apps"], resources: ["replicasets"], verbs: ["list","watch"]}
        namespaces: ["default"]
      - name: "fission-executor-static"
        kind: RoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "fission-executor-static"}
        subjects:
          - {kind: ServiceAccount, name: fission-executor, namespace: "fission"}
        namespaces: ["default"]
      - name: "fission-executor-tenant-workload"
        kind: ClusterRole
        rules:
          - {apiGroups: ["fission.io"], resources: ["packages"], verbs: ["get"]}
          - {apiGroups: ["fission.io"], resources: ["packages"], verbs: ["create","delete"]}
          - {apiGroups: ["fission.io"], resources: ["packages/status"], verbs: ["update"]}
          - {apiGroups: ["apps"], resources: ["controllerrevisions"], verbs: ["get","create","patch","delete"]}
          - {apiGroups: ["fission.io"], resources: ["functions"], verbs: ["patch"]}
          - {apiGroups: ["fission.io"], resources: ["functions","functions/status"], verbs: ["update"]}
          - {apiGroups: ["fission.io"], resources: ["environments/finalizers","functions/finalizers"], verbs: ["update"]}
          - {apiGroups: [""], resources: ["configmaps","secrets"], verbs: ["get"]}
          - {apiGroups: [""], resources: ["pods"], verbs: ["patch","delete"]}
          - {apiGroups: [""], resources: ["services"], verbs: ["create","update","patch","delete"]}
          - {apiGroups: [""], resources: ["events"], verbs: ["list","watch"]}
          - {apiGroups: [""], resources: ["pods/log"], verbs: ["get"]}
          - {apiGroups: [""], resources: ["events"], verbs: ["create"]}
          - {apiGroups: ["apps"], resources: ["deployments"], verbs: ["create","update","patch","delete"]}
          - {apiGroups: ["apps"], resources: ["deployments/scale"], verbs: ["update"]}
          - {apiGroups: ["autoscaling"], resources: ["horizontalpodautoscalers"], verbs: ["get","list","create","update","delete"]}
          - {apiGroups: ["metrics.k8s.io"], resources: ["pods"], verbs: ["list"]}
        namespaces: [""]
      - name: "fission-fetcher-static"
        kind: Role
        rules:
          - {apiGroups: ["fission.io"], resources: ["packages"], verbs: ["get"]}
          - {apiGroups: [""], resources: ["configmaps","pods","secrets","serviceaccounts"], verbs: ["get"]}
          - {apiGroups: [""], resources: ["events"], verbs: ["create","patch"]}
        namespaces: ["default"]
      - name: "fission-fetcher-static"
        kind: RoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "fission-fetcher-static"}
        subjects:
          - {kind: ServiceAccount, name: fission-fetcher}
        namespaces: ["default"]
      - name: "fission-fetcher-tenant-workload"
        kind: ClusterRole
        rules:
          - {apiGroups: ["fission.io"], resources: ["packages"], verbs: ["get"]}
          - {apiGroups: [""], resources: ["configmaps","pods","secrets","serviceaccounts"], verbs: ["get"]}
          - {apiGroups: [""], resources: ["events"], verbs: ["create","patch"]}
        namespaces: [""]
      - name: "fission-keda"
        kind: ClusterRole
        rules:
          - {apiGroups: ["fission.io"], resources: ["fissiontenants"], verbs: ["get","list","watch"]}
          - {apiGroups: ["fission.io"], resources: ["messagequeuetriggers"], verbs: ["get","list","watch"]}
        namespaces: [""]
      - name: "fission-keda"
        kind: ClusterRoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "fission-keda"}
        subjects:
          - {kind: ServiceAccount, name: fission-keda, namespace: "fission"}
        namespaces: [""]
      - name: "fission-keda-static"
        kind: Role
        rules:
          - {apiGroups: ["fission.io"], resources: ["functions"], verbs: ["list"]}
          - {apiGroups: ["fission.io"], resources: ["messagequeuetriggers/finalizers"], verbs: ["update"]}
          - {apiGroups: [""], resources: ["secrets"], verbs: ["get"]}
          - {apiGroups: ["apps"], resources: ["deployments"], verbs: ["create","update","delete"]}
          - {apiGroups: ["keda.sh"], resources: ["scaledobjects","triggerauthentications"], verbs: ["get","create","update","delete"]}
        namespaces: ["default"]
      - name: "fission-keda-static"
        kind: RoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "fission-keda-static"}
        subjects:
          - {kind: ServiceAccount, name: fission-keda, namespace: "fission"}
        namespaces: ["default"]
      - name: "fission-keda-tenant-workload"
        kind: ClusterRole
        rules:
          - {apiGroups: ["fission.io"], resources: ["messagequeuetriggers/finalizers"], verbs: ["update"]}
          - {apiGroups: [""], resources: ["secrets"], verbs: ["get"]}
          - {apiGroups: ["apps"], resources: ["deployments"], verbs: ["create","update","delete"]}
          - {apiGroups: ["keda.sh"], resources: ["scaledobjects","triggerauthentications"], verbs: ["get","create","update","delete"]}
        namespaces: [""]
      - name: "fission-kept-pods"
        kind: ClusterRole
        rules:
          - {apiGroups: ["rbac.authorization.k8s.io"], resources: ["clusterroles"], resourceNames: ["fission-kept-pods"], verbs: ["get"]}
        namespaces: [""]
      - name: "fission-kept-pods"
        kind: ClusterRoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "fission-kept-pods"}
        subjects:
          - {kind: ServiceAccount, name: fission-executor, namespace: "fission"}
        namespaces: [""]
      - name: "fission-kubewatcher"
        kind: ClusterRole
        rules:
          - {apiGroups: ["fission.io"], resources: ["fissiontenants"], verbs: ["get","list","watch"]}
          - {apiGroups: ["fission.io"], resources: ["kuberneteswatchtriggers"], verbs: ["get","list","watch"]}
          - {apiGroups: ["fission.io"], resources: ["kuberneteswatchtriggers/status"], verbs: ["update"]}
          - {apiGroups: [""], resources: ["pods","replicationcontrollers","services"], verbs: ["watch"]}
          - {apiGroups: ["batch"], resources: ["jobs"], verbs: ["watch"]}
        namespaces: [""]
      - name: "fission-kubewatcher"
        kind: ClusterRoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "fission-kubewatcher"}
        subjects:
          - {kind: ServiceAccount, name: fission-kubewatcher, namespace: "fission"}
        namespaces: [""]
      - name: "fission-kubewatcher-release"
        kind: Role
        rules:
          - {apiGroups: ["coordination.k8s.io"], resources: ["leases"], verbs: ["create"]}
          - {apiGroups: ["coordination.k8s.io"], resources: ["leases"], resourceNames: ["fission-kubewatcher"], verbs: ["get","update"]}
          - {apiGroups: [""], resources: ["events"], verbs: ["create","patch"]}
        namespaces: ["fission"]
      - name: "fission-kubewatcher-release"
        kind: RoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "fission-kubewatcher-release"}
        subjects:
          - {kind: ServiceAccount, name: fission-kubewatcher}
        namespaces: ["fission"]
      - name: "fission-kubewatcher-static"
        kind: Role
        rules:
          - {apiGroups: ["fission.io"], resources: ["functions"], verbs: ["list"]}
        namespaces: ["default"]
      - name: "fission-kubewatcher-static"
        kind: RoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "fission-kubewatcher-static"}
        subjects:
          - {kind: ServiceAccount, name: fission-kubewatcher, namespace: "fission"}
        namespaces: ["default"]
      - name: "fission-nswatcher"
        kind: ClusterRole
        rules:
          - {apiGroups: [""], resources: ["namespaces"], verbs: ["get","list","watch","patch"]}
          - {apiGroups: ["management.cattle.io"], resources: ["projects"], verbs: ["updatepsa"]}
          - {apiGroups: [""], resources: ["events"], verbs: ["list","create"]}
          - {apiGroups: ["fission.io"], resources: ["fissiontenants"], verbs: ["get","list","watch","create","update","patch","delete"]}
          - {apiGroups: ["fission.io"], resources: ["fissiontenants/status"], verbs: ["update"]}
          - {apiGroups: [""], resources: ["limitranges","resourcequotas","serviceaccounts"], verbs: ["list","watch"]}
          - {apiGroups: ["rbac.authorization.k8s.io"], resources: ["rolebindings"], verbs: ["list","watch"]}
          - {apiGroups: ["networking.k8s.io"], resources: ["networkpolicies"], verbs: ["list","watch"]}
          - {apiGroups: [""], resources: ["serviceaccounts"], resourceNames: ["fission-builder","fission-fetcher"], verbs: ["get","create","update","patch","delete"]}
          - {apiGroups: [""], resources: ["limitranges","resourcequotas"], resourceNames: ["fission-profile"], verbs: ["get","create","update","patch","delete"]}
          - {apiGroups: [""], resources: ["resourcequotas"], resourceNames: ["fission-default"], verbs: ["get","create","update","patch","delete"]}
          - {apiGroups: ["networking.k8s.io"], resources: ["networkpolicies"], resourceNames: ["fission-builders","fission-builders-egress","fission-functions","fission-functions-egress"], verbs: ["get","create","update","patch","delete"]}
          - {apiGroups: ["rbac.authorization.k8s.io"], resources: ["rolebindings"], resourceNames: ["fission-builder","fission-buildermgr-workload","fission-executor-sa-provisioner","fission-executor-workload","fission-fetcher","fission-keda","fission-nswatcher"], verbs: ["get","create","update","patch","delete"]}
          - {apiGroups: ["rbac.authorization.k8s.io"], resources: ["clusterroles"], resourceNames: ["fission-builder-tenant-workload","fission-buildermgr-tenant-workload","fission-executor-sa-provisioner","fission-executor-tenant-workload","fission-fetcher-tenant-workload","fission-keda-tenant-workload","fission-nswatcher-tenant-workload"], verbs: ["bind"]}
          - {apiGroups: ["rbac.authorization.k8s.io"], resources: ["rolebindings"], resourceNames: ["fission-canaryconfig","fission-fetcher-websocket","fission-kubewatcher"], verbs: ["get","delete"]}
          - {apiGroups: [""], resources: ["secrets"], resourceNames: ["fission-internal-auth-keys"], verbs: ["get","list","watch","create","update","patch","delete"]}
          - {apiGroups: [""], resources: ["pods"], verbs: ["list","watch"]}
          - {apiGroups: [""], resources: ["configmaps"], resourceNames: ["fission-suspended"], verbs: ["list","watch"]}
          - {apiGroups: ["apps"], resources: ["deployments"], verbs: ["list","watch"]}
          - {apiGroups: ["fission.io"], resources: ["kuberneteswatchtriggers","timetriggers"], verbs: ["list","watch"]}
          - {apiGroups: ["fission.io"], resources: ["canaryconfigs","environments","functions","httptriggers","messagequeuetriggers","packages"], verbs: ["list"]}
        namespaces: [""]
      - name: "fission-nswatcher"
        kind: ClusterRoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "fission-nswatcher"}
        subjects:
          - {kind: ServiceAccount, name: fission-nswatcher, namespace: "fission"}
        namespaces: [""]
      - name: "fission-nswatcher-release"
        kind: Role
        rules:
          - {apiGroups: [""], resources: ["secrets"], resourceNames: ["fission-internal-auth"], verbs: ["get","list","watch"]}
          - {apiGroups: ["coordination.k8s.io"], resources: ["leases"], verbs: ["create"]}
          - {apiGroups: ["coordination.k8s.io"], resources: ["leases"], resourceNames: ["fission-nswatcher"], verbs: ["get","update"]}
          - {apiGroups: [""], resources: ["events"], verbs: ["patch"]}
        namespaces: ["fission"]
      - name: "fission-nswatcher-release"
        kind: RoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "fission-nswatcher-release"}
        subjects:
          - {kind: ServiceAccount, name: fission-nswatcher}
        namespaces: ["fission"]
      - name: "fission-nswatcher-static"
        kind: Role
        rules:
          - {apiGroups: [""], resources: ["pods"], verbs: ["delete"]}
        namespaces: ["default"]
      - name: "fission-nswatcher-static"
        kind: RoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "fission-nswatcher-static"}
        subjects:
          - {kind: ServiceAccount, name: fission-nswatcher, namespace: "fission"}
        namespaces: ["default"]
      - name: "fission-nswatcher-tenant-workload"
        kind: ClusterRole
        rules:
          - {apiGroups: [""], resources: ["secrets"], verbs: ["delete"]}
          - {apiGroups: [""], resources: ["pods"], verbs: ["delete"]}
          - {apiGroups: [""], resources: ["configmaps"], resourceNames: ["fission-suspended"], verbs: ["create","patch","delete"]}
          - {apiGroups: ["apps"], resources: ["deployments"], verbs: ["delete"]}
          - {apiGroups: ["apps"], resources: ["deployments/scale"], verbs: ["get","update"]}
          - {apiGroups: ["fission.io"], resources: ["kuberneteswatchtriggers","timetriggers"], verbs: ["patch"]}
          - {apiGroups: ["keda.sh"], resources: ["scaledobjects"], verbs: ["get","patch"]}
        namespaces: [""]
      - name: "fission-router"
        kind: ClusterRole
        rules:
          - {apiGroups: ["fission.io"], resources: ["functions","httptriggers"], verbs: ["get","list","watch"]}
          - {apiGroups: ["fission.io"], resources: ["httptriggers/status"], verbs: ["update"]}
          - {apiGroups: ["discovery.k8s.io"], resources: ["endpointslices"], verbs: ["list","watch"]}
          - {apiGroups: [""], resources: ["pods"], verbs: ["get","list","watch"]}
          - {apiGroups: ["coordination.k8s.io"], resources: ["leases"], resourceNames: ["fission-gateway"], verbs: ["get","list","watch","create","update","patch","delete"]}
          - {apiGroups: ["authentication.k8s.io"], resources: ["tokenreviews"], verbs: ["create"]}
          - {apiGroups: ["fission.io"], resources: ["kuberneteswatchtriggers","messagequeuetriggers","timetriggers"], verbs: ["list","watch"]}
          - {apiGroups: ["fission.io"], resources: ["kuberneteswatchtriggers/status","messagequeuetriggers/status","timetriggers/status"], verbs: ["patch"]}
          - {apiGroups: [""], resources: ["events"], verbs: ["create"]}
        namespaces: [""]
      - name: "fission-router"
        kind: ClusterRoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "fission-router"}
        subjects:
          - {kind: ServiceAccount, name: fission-router, namespace: "fission"}
        namespaces: [""]
      - name: "fission-router-ns-watcher"
        kind: ClusterRole
        rules:
          - {apiGroups: [""], resources: ["namespaces"], verbs: ["list","watch"]}
          - {apiGroups: ["fission.io"], resources: ["fissiontenants"], verbs: ["get","list","watch"]}
        namespaces: [""]
      - name: "fission-router-ns-watcher"
        kind: ClusterRoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "fission-router-ns-watcher"}
        subjects:
          - {kind: ServiceAccount, name: fission-router, namespace: "fission"}
        namespaces: [""]
      - name: "fission-router-release"
        kind: Role
        rules:
          - {apiGroups: ["networking.k8s.io"], resources: ["ingresses"], verbs: ["get","create","update","delete"]}
        namespaces: ["fission"]
      - name: "fission-router-release"
        kind: RoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "fission-router-release"}
        subjects:
          - {kind: ServiceAccount, name: fission-router}
        namespaces: ["fission"]
      - name: "fission-sa-provisioner-static"
        kind: RoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "fission-executor-sa-provisioner"}
        subjects:
          - {kind: ServiceAccount, name: fission-executor, namespace: "fission"}
        namespaces: ["default"]
      - name: "fission-status-reader"
        kind: ClusterRole
        rules:
          - {apiGroups: ["nswatcher.fission.io"], resources: ["status"], verbs: ["read"]}
          - {apiGroups: [""], resources: ["pods"], verbs: ["get","list"]}
          - {apiGroups: [""], resources: ["pods/portforward"], verbs: ["get","create"]}
        namespaces: [""]
      - name: "fission-storagesvc"
        kind: ClusterRole
        rules:
          - {apiGroups: ["fission.io"], resources: ["fissiontenants","packages"], verbs: ["list","watch"]}
          - {apiGroups: [""], resources: ["namespaces","pods"], verbs: ["list","watch"]}
        namespaces: [""]
      - name: "fission-storagesvc"
        kind: ClusterRoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "fission-storagesvc"}
        subjects:
          - {kind: ServiceAccount, name: fission-storagesvc, namespace: "fission"}
        namespaces: [""]
      - name: "fission-storagesvc-release"
        kind: Role
        rules:
          - {apiGroups: [""], resources: ["configmaps"], resourceNames: ["fission-unnamed-archives"], verbs: ["get","create","patch"]}
          - {apiGroups: [""], resources: ["configmaps"], resourceNames: ["fission-archives-0","fission-archives-1","fission-archives-2","fission-archives-3","fission-archives-4","fission-archives-5","fission-archives-6","fission-archives-7","fission-archives-8","fission-archives-9","fission-archives-a","fission-archives-b","fission-archives-c","fission-archives-d","fission-archives-e","fission-archives-f"], verbs: ["get","create","patch"]}
        namespaces: ["fission"]
      - name: "fission-storagesvc-release"
        kind: RoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "fission-storagesvc-release"}
        subjects:
          - {kind: ServiceAccount, name: fission-storagesvc}
        namespaces: ["fission"]
      - name: "fission-timer"
        kind: ClusterRole
        rules:
          - {apiGroups: ["fission.io"], resources: ["fissiontenants"], verbs: ["get","list","watch"]}
          - {apiGroups: ["fission.io"], resources: ["timetriggers"], verbs: ["get","list","watch"]}
          - {apiGroups: ["fission.io"], resources: ["timetriggers/status"], verbs: ["update"]}
        namespaces: [""]
      - name: "fission-timer"
        kind: ClusterRoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "fission-timer"}
        subjects:
          - {kind: ServiceAccount, name: fission-timer, namespace: "fission"}
        namespaces: [""]
      - name: "fission-timer-release"
        kind: Role
        rules:
          - {apiGroups: ["coordination.k8s.io"], resources: ["leases"], verbs: ["create"]}
          - {apiGroups: ["coordination.k8s.io"], resources: ["leases"], resourceNames: ["fission-timer"], verbs: ["get","update"]}
          - {apiGroups: [""], resources: ["events"], verbs: ["create","patch"]}
        namespaces: ["fission"]
      - name: "fission-timer-release"
        kind: RoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "fission-timer-release"}
        subjects:
          - {kind: ServiceAccount, name: fission-timer}
        namespaces: ["fission"]
      - name: "fission-timer-static"
        kind: Role
        rules:
          - {apiGroups: ["fission.io"], resources: ["functions"], verbs: ["list"]}
        namespaces: ["default"]
      - name: "fission-timer-static"
        kind: RoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "fission-timer-static"}
        subjects:
          - {kind: ServiceAccount, name: fission-timer, namespace: "fission"}
        namespaces: ["default"]
      - name: "fission-webhook"
        kind: ClusterRole
        rules:
          - {apiGroups: [""], resources: ["namespaces"], verbs: ["get","list","watch"]}
          - {apiGroups: ["fission.io"], resources: ["httptriggers"], verbs: ["get","list","watch"]}
          - {apiGroups: ["networking.k8s.io"], resources: ["ingresses"], verbs: ["get","list","watch"]}
          - {apiGroups: ["gateway.networking.k8s.io"], resources: ["httproutes"], verbs: ["get","list","watch"]}
          - {apiGroups: ["fission.io"], resources: ["environments"], verbs: ["get"]}
        namespaces: [""]
      - name: "fission-webhook"
        kind: ClusterRoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "fission-webhook"}
        subjects:
          - {kind: ServiceAccount, name: fission-webhook, namespace: "fission"}
        namespaces: [""]
      - name: "fission-webhook-static"
        kind: Role
        rules:
          - {apiGroups: ["fission.io"], resources: ["functions","timetriggers"], verbs: ["get","list","watch"]}
        namespaces: ["default"]
      - name: "fission-webhook-static"
        kind: RoleBinding
        roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: "fission-webhook-static"}
        subjects:
          - {kind: ServiceAccount, name: fission-webhook, namespace: "fission"}
        namespaces: ["default"]
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/instance: fission
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/name: fission-all
    app.kubernetes.io/version: v1.27.0
    helm.sh/chart: fission-all-0.2.0
  name: fission-doctor
  namespace: fission
