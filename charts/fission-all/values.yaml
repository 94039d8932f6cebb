# This file is the source of values.schema.json, files/idle-values.yaml, files/text-values.yaml and docs/reference/values.md: run `make generate` after a change.
# A trailing comment such as +type or +needs tells the generator what the default alone cannot: see tools/valuesgen/main.go.

multitenant:
  # Serve every namespace that is labelled `fission.io/managed=true`; needs the watcher's image.
  enabled: false
  # What losing the label does: `track-only` records it and keeps serving, `dispatch-remove` offboards.
  removalStrategy: track-only # +enum=track-only,dispatch-remove +required
  # On offboarding, also delete all of the tenant's Fission objects, which frees its routes and timers.
  purge: false
  rbac:
    # Where the executor may create service accounts, Roles and bindings: in each `tenant`, the whole `cluster`, or `none`.
    provisionerScope: tenant # +enum=tenant,cluster,none +required
    # Where the kubewatcher may watch pods, Services, Jobs and ReplicationControllers; with `tenant`, deleting a namespace that has a watch trigger can restart it.
    kubewatcherScope: cluster # +enum=cluster,tenant +required
  routes:
    # What a tenant's triggers may claim: paths under `/<namespace>` (`prefix`), its own `host`, or anything (`shared`).
    ownership: prefix # +enum=prefix,host,shared +required
    # Domain under which each namespace owns a host, for `host` ownership.
    domain: "" # +needs=multitenant.routes.ownership=host
  networkPolicy:
    # Admit only the control plane to function pods, and only their callers to the control plane's internal ports.
    enabled: true # +required
  # More users, as `system:serviceaccount:NAMESPACE:NAME`, who may write Fission's own objects in tenants: backup tools, sidecar and pull-secret injectors.
  platformAccounts: [] # +type=[]string
  # Weakest Pod Security level of every tenant, whatever its profile; `privileged` opts out, and lets `edit` start a privileged pod and reach all tenants; with `tenancy.mode=cluster`, `baseline` reaches labelled namespaces only.
  podSecurity: baseline # +enum=,privileged,baseline,restricted
  limits: # +optional
    # Calls of one namespace that each router pod has in flight, open WebSockets among them; one more gets 429.
    callsInFlight: 1000 # +type=PositiveInteger
    # Bytes of those calls' request bodies.
    bytesInFlight: 128Mi # +type=Bytes
    # Calls of one namespace that may wait for a pod.
    waitingCalls: 250 # +type=PositiveInteger
    # Calls a second that each router pod takes for one tenant; 0 sets no rate.
    callsPerSecond: 0
    # Bytes of one tenant's archives, uploaded or built.
    storedBytes: 2Gi # +type=Bytes
    # Time that one build may take.
    buildTime: 15m # +type=Duration
  # Sets of `limits`, `resourceQuota`, `limitRange`, `podSecurity`, `imagePullSecrets`, `sleepAfter`, `harden`, `runtimeClassName` and `egress`, by the name that the label `fission.io/profile` picks.
  profiles: {} # +type=Profiles
  # Profile of tenants that have no profile label.
  defaultProfile: ""
  alerts:
    # Create PrometheusRules with the watcher's alerts and each tenant's usage; needs the Prometheus Operator.
    enabled: false
    # Labels by which your Prometheus selects those rules.
    labels: {} # +type=Labels
  gateway: # +optional
    # Calls of all namespaces in one router pod from which on those that have the most get 429; each takes up to 250 KiB of the pod's memory.
    callsInFlight: 1500 # +type=PositiveInteger
    # Requests and limits of the gateway, which stands before the router in each of its pods.
    resources: {} # +type=ResourceRequirements
  watcher:
    # Registry of the watcher's image; when empty, the global `repository` if that is a mirror, else `localhost`.
    repository: "" # +always +needs=multitenant.enabled|secrets.inCluster
    # Name of the watcher's image.
    image: fission-nswatcher # +required +always +needs=multitenant.enabled|secrets.inCluster
    # Tag of the watcher's image.
    imageTag: 0.2.0 # +always +needs=multitenant.enabled|secrets.inCluster
    # Digest (`sha256:...`) that pins the watcher's image.
    digest: "" # +type=Digest +always +needs=multitenant.enabled|secrets.inCluster
    # Pull policy of the watcher's image, which may exist on the nodes only.
    pullPolicy: IfNotPresent # +enum=Always,IfNotPresent,Never +always +needs=multitenant.enabled|secrets.inCluster
    # Number of watcher pods; one leads and the others stand by.
    replicas: 1 # +needs=!tenantController.replicas
    # Number of namespaces that the watcher works on at once, up to 256.
    workers: 16 # +type=Workers +required
    # Requests and limits of the watcher; the request that it gets by default fits 1,000 tenants.
    resources: {} # +type=ResourceRequirements +needs=!tenantController.resources
    # Pod security context of the watcher, which needs no particular user.
    securityContext: {enabled: true} # +type=SwitchedPodSecurityContext +needs=!tenantController.securityContext

crds:
  # Install and upgrade Fission's CRDs with the chart; an uninstall leaves them.
  enabled: true

# Registry of Fission's images; any but `ghcr.io` and Docker Hub is taken for a mirror of every default image.
repository: ghcr.io
# Name of the image that holds Fission's control plane.
image: fission/fission-bundle # +required
# Tag of the control plane's image; empty for none.
imageTag: v1.27.0
# Pull policy of the control plane, and of function, builder and connector pods.
pullPolicy: IfNotPresent # +enum=Always,IfNotPresent,Never
# Pull secrets of every pod of the chart, as a list of `name:` entries.
imagePullSecrets: [] # +type=[]LocalObjectReference
# Priority class of every pod of the chart.
priorityClassName: "" # +type=ObjectName
# Node selector of every pod of the chart, hooks and the logger included.
nodeSelector: {} # +type=Labels
# Tolerations of every pod of the chart, hooks and the logger included.
tolerations: [] # +type=[]Toleration
# Pod spec fields, such as `affinity`, to add to every pod of the chart but the logger.
extraCoreComponentPodConfig: {} # +type=PodSpec
# File from which Kubernetes reads a container's last message.
terminationMessagePath: /dev/termination-log
# Whether the end of the log stands in for an empty last message.
terminationMessagePolicy: File # +enum=,File,FallbackToLogsOnError
# Name that replaces the chart's in labels and in the names of hook Jobs.
nameOverride: ""

# Type of the webhook's Service.
serviceType: ClusterIP # +enum=ClusterIP,NodePort,LoadBalancer +required
# Type of the router's Service, through which functions are called.
routerServiceType: LoadBalancer # +enum=ClusterIP,NodePort,LoadBalancer +required
# Node port of the router when its Service is of type NodePort.
routerPort: 31314 # +needs=routerServiceType=NodePort

# Static namespace that Fission always serves.
defaultNamespace: default # +type=Namespace +required
# More static namespaces; they must exist before the install.
additionalFissionNamespaces: [] # +type=[]Namespace
# Deprecated: namespace for the function pods of the namespace `default`.
functionNamespace: "" # +type=OptionalNamespace
# Deprecated: namespace for the builder pods of the namespace `default`.
builderNamespace: "" # +type=OptionalNamespace
# Create `functionNamespace` and `builderNamespace`.
createNamespace: true # +needs=functionNamespace|builderNamespace
# Deprecated: leave owner references off the workloads that Fission makes.
disableOwnerReference: false
# Hold a deleted Function until its workloads are gone; on when unset, and always off with tenants, whose namespaces it would wedge.
finalizerEnabled: null # +type=boolean
# Make function and builder pods fit for Istio's sidecar.
enableIstio: false
# Requests per second that each component may send to the API server.
kubernetesClientQPS: 200 # +type=number
# Requests that each component may send to the API server in a burst.
kubernetesClientBurst: 500
# Log at debug level, and return error details to callers.
debugEnv: false

tenancy:
  # `dynamic` turns tenants on and also honours the label `fission.io/enabled`; `cluster` makes every namespace a tenant.
  mode: static # +enum=static,dynamic,cluster

tenantController: # +needs=multitenant.enabled
  # When set, takes the place of `multitenant.watcher.replicas`.
  replicas: null # +type=integer
  leaderElection:
    # The watcher always elects a leader, so `false` only earns a warning.
    enabled: true
  # Static namespaces are always served, so `false` only earns a warning.
  seedExistingNamespaces: true
  # When set, takes the place of `multitenant.watcher.resources`.
  resources: {} # +type=ResourceRequirements
  # When set, takes the place of `multitenant.watcher.securityContext`.
  securityContext: {} # +type=SwitchedPodSecurityContext

secrets:
  # Have the watcher's binary make missing keys and certificates in the cluster, as it always does with tenants.
  inCluster: false
  # Requests and limits of the pod that makes them.
  resources: {limits: {memory: 128Mi}, requests: {memory: 32Mi}} # +type=ResourceRequirements +needs=multitenant.enabled|secrets.inCluster

internalAuth:
  # Sign the calls between Fission's components.
  enabled: true # +required
  # Master key; one is made and kept when this is empty.
  secret: ""
  # Previous master key, which is still accepted during a rotation.
  oldSecret: ""
  # Secret of your own that holds the master key under `secret`.
  existingSecret: "" # +type=ObjectName

authentication:
  # Require a token on calls through the router.
  enabled: false
  # Path of the router's login.
  authUriPath: /auth/login
  # User name of the router's login.
  authUsername: admin # +needs=!authentication.existingSecret
  # Key that signs tokens; one is made and kept when this is empty.
  jwtSigningKey: ""
  # Seconds for which a token is valid.
  jwtExpiryTime: 120
  # Issuer named in tokens.
  jwtIssuer: fission
  # Secret of your own that holds `username`, `password` and `jwtSigningKey`.
  existingSecret: "" # +type=ObjectName

networkPolicy:
  # Unset closes the function and builder pods of static namespaces, `true` also the control plane, and `false` neither; with tenants, `multitenant.networkPolicy.enabled` closes both.
  enabled: null # +type=boolean
  # Let the tunnel and the probes of Istio's ambient mode through the chart's NetworkPolicies, which then tell callers apart but not ports.
  istioAmbient: false # +always +needs=!networkPolicy.enabled=false|multitenant.enabled

gatewayAPI:
  # Let HTTP triggers ask for an HTTPRoute.
  enabled: false
  # Gateway, as `name` or `namespace/name`, of the triggers that name none.
  defaultParentRef: ""

router:
  # Number of router pods, unless they are autoscaled or run on every node; when unset, 1 without tenants and 2 with them.
  replicas: null # +type=integer +needs=!router.deployAsDaemonSet +needs=!router.autoscaling.enabled
  # Run one router on every node.
  deployAsDaemonSet: false
  # Update strategy of the router's Deployment.
  strategy: {} # +type=DeploymentStrategy +needs=!router.deployAsDaemonSet
  # Port on which triggers call functions.
  internalPort: 8889 # +type=Port
  # Annotations of the router's Service.
  svcAnnotations: {} # +type=Labels
  # Pod spec fields of the router, in place of the global `extraCoreComponentPodConfig`.
  extraCoreComponentPodConfig: {} # +type=PodSpec
  # Requests and limits of the router.
  resources: {} # +type=ResourceRequirements
  # Pod security context of the router; with `enabled: false` the platform picks the user and group.
  securityContext: {enabled: true, runAsNonRoot: true, runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001} # +type=SwitchedPodSecurityContext
  # Seconds that a stopping router pod may take to finish its calls; when unset, 300 with tenants.
  terminationGracePeriodSeconds: null # +type=integer
  # Priority class of the router, in place of the global one.
  priorityClassName: "" # +type=ObjectName
  # Termination message file of the router, in place of the global one.
  terminationMessagePath: ""
  # Termination message policy of the router, in place of the global one.
  terminationMessagePolicy: "" # +enum=,File,FallbackToLogsOnError
  podDisruptionBudget: # +needs=!router.deployAsDaemonSet
    # Protect the router from voluntary evictions; when unset, on with tenants and at least two pods.
    enabled: null # +type=boolean
    # Pods that must stay up, as a count or a percentage.
    minAvailable: 1 # +type=CountOrPercentage +needs=!router.podDisruptionBudget.maxUnavailable
    # Pods that may be down; when set, it takes the place of `minAvailable`.
    maxUnavailable: null # +type=CountOrPercentage
  autoscaling: # +needs=!router.deployAsDaemonSet
    # Scale the router by its CPU use.
    enabled: false
    # Fewest router pods.
    minReplicas: 1 # +type=PositiveInteger
    # Most router pods.
    maxReplicas: 3 # +type=PositiveInteger
    # CPU use to aim for, as a percentage of the request.
    targetCPUUtilizationPercentage: 80 # +type=PositiveInteger
  # Failed tries on a function's address before the router asks for a new one.
  svcAddressMaxRetries: 5
  # How long a call waits while another call fetches the function's address.
  svcAddressUpdateTimeout: 30s # +type=Duration
  # How long the router may take to tell the executor that a pod is free again.
  unTapServiceTimeout: 3600s # +type=Duration
  # Log every call.
  displayAccessLog: false
  # Change routes one by one, without rebuilding the table.
  incrementalRoutes: true
  # Match routes against the path as sent, without decoding it.
  useEncodedPath: false
  endpointSliceCache:
    # Whether warm calls go straight to the function's pod, without the executor; keep the quotes.
    mode: "on" # +enum=on,off
    # Spread calls over the pods of newdeploy and container functions in the router, not through their Service; when unset, on except under a mesh.
    endpointLB: null # +type=boolean
  roundTrip:
    # Open a new connection to the function for every call.
    disableKeepAlive: false
    # Idle connections kept for each function address.
    maxIdleConnsPerHost: 32
    # Interval of TCP keep-alive probes to functions.
    keepAliveTime: 30s # +type=Duration
    # Time allowed for the first try to connect to a function.
    timeout: 50ms # +type=Duration
    # Factor by which that time grows with each try.
    timeoutExponent: 2
    # Most tries for one call.
    maxRetries: 10

executor:
  # Number of executor pods; one works and the others stand by.
  replicas: 1
  leaderElection:
    # Elect a leader even when there is one executor pod; more than one always do.
    enabled: false
  # Update strategy of the executor; when empty, the old pods stop before the new ones start.
  strategy: {} # +type=DeploymentStrategy
  # Requests and limits of the executor.
  resources: {} # +type=ResourceRequirements
  # Pod security context of the executor; with `enabled: false` the platform picks the user and group.
  securityContext: {enabled: true, runAsNonRoot: true, runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001} # +type=SwitchedPodSecurityContext
  # Seconds that a stopping executor pod may take.
  terminationGracePeriodSeconds: null # +type=integer
  # Priority class of the executor, in place of the global one.
  priorityClassName: "" # +type=ObjectName
  # Termination message file of the executor, in place of the global one.
  terminationMessagePath: ""
  # Termination message policy of the executor, in place of the global one.
  terminationMessagePolicy: "" # +enum=,File,FallbackToLogsOnError
  podDisruptionBudget:
    # Protect the executor from voluntary evictions; with tenants it gets no budget, which could only block every drain.
    enabled: false
    # Pods that must stay up, as a count or a percentage.
    minAvailable: 1 # +type=CountOrPercentage +needs=!executor.podDisruptionBudget.maxUnavailable
    # Pods that may be down; when set, it takes the place of `minAvailable`.
    maxUnavailable: null # +type=CountOrPercentage
  # Take over the function pods of the previous executor at start, instead of replacing them.
  adoptExistingResources: false
  # Mount OCI packages as image volumes; when unset, on from the Kubernetes version that has them by default.
  enableOCIImageVolume: null # +type=boolean
  # How long the pool of an OCI package may lie idle before it is removed.
  ociPoolIdleReapTime: 5m # +type=Duration
  functionServices:
    # Give each poolmgr function a Service, which the router's warm path needs.
    enabled: true
  # Most pods that are specialized at once; 0 sets no limit.
  specializationConcurrency: 0
  # How long a function's pod may take to become ready.
  podReadyTimeout: 300s # +type=Duration
  # Seconds between searches for idle functions; each search makes three list requests for every namespace served.
  objectReaperInterval: 5
  poolmgr:
    # Seconds between searches for idle poolmgr functions; null or 0 takes the common interval.
    objectReaperInterval: null # +type=integer
  newdeploy:
    # Seconds between searches for idle newdeploy functions; null or 0 takes the common interval.
    objectReaperInterval: null # +type=integer
  container:
    # Seconds between searches for idle container functions; null or 0 takes the common interval.
    objectReaperInterval: null # +type=integer
  serviceAccountCheck:
    # Have the executor create missing fetcher and builder accounts in static namespaces; when unset, on without tenants and off with them.
    enabled: null # +type=boolean
    # Minutes between those checks; 0 checks at start only.
    interval: 0

fetcher:
  # Registry of the fetcher's image, in place of the global one.
  repository: ""
  # Name of the image that loads code into function and builder pods.
  image: fission/fetcher # +required
  # Tag of the fetcher's image; empty for none.
  imageTag: v1.27.0
  # Registries, separated by commas, from which packages may be pulled without TLS.
  allowInsecureRegistries: ""
  resource:
    cpu:
      # CPU request of each fetcher.
      requests: 10m # +type=Quantity
      # CPU limit of each fetcher.
      limits: "" # +type=Quantity
    mem:
      # Memory request of each fetcher.
      requests: 16Mi # +type=Quantity
      # Memory limit of each fetcher.
      limits: "" # +type=Quantity

runtimePodSpec:
  # Merge `podSpec` into every poolmgr and newdeploy pod.
  enabled: false
  # Pod spec fields of function pods.
  podSpec: # +type=PodSpec
    securityContext: {runAsNonRoot: true, runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001}

builderPodSpec:
  # Merge `podSpec` into every builder pod.
  enabled: false
  # Pod spec fields of builder pods.
  podSpec: # +type=PodSpec
    securityContext: {runAsNonRoot: true, runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001}

buildermgr:
  # Number of buildermgr pods; one works and the others stand by.
  replicas: 1
  leaderElection:
    # Elect a leader even when there is one buildermgr pod; more than one always do.
    enabled: false
  # Requests and limits of the buildermgr.
  resources: {} # +type=ResourceRequirements
  # Pod security context of the buildermgr; with `enabled: false` the platform picks the user and group.
  securityContext: {enabled: true, runAsNonRoot: true, runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001} # +type=SwitchedPodSecurityContext

packageRegistry:
  # Publish built packages as OCI images.
  enabled: false
  # Registry and path under which packages are pushed; required when enabled.
  repositoryPrefix: ""
  # Registry and path from which nodes pull them, if that differs.
  publishedPrefix: ""
  # Secret, in the builder's namespace, that may push.
  pushSecret: "" # +type=ObjectName
  # Secret, in the function's namespace, that may pull.
  pullSecret: "" # +type=ObjectName
  # Keep a package in the storage service when the push fails.
  fallbackToStorage: true
  # Registries, separated by commas, that are reached without TLS.
  insecureHosts: "" # +always

storagesvc:
  # Requests and limits of the storage service.
  resources: {} # +type=ResourceRequirements
  # Pod security context of the storage service; with `enabled: false` the platform picks the user and group.
  securityContext: {enabled: true, runAsNonRoot: true, runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001} # +type=SwitchedPodSecurityContext
  # Update strategy of the storage service; when empty, `Recreate` unless its archives are in S3, in its pod, or on a `ReadWriteMany` claim of the chart's.
  deploymentStrategy: {} # +type=DeploymentStrategy
  archivePruner:
    # Delete archives that no Package names; when unset, only with tenants, because the engine's own pruner deletes archives that are still needed.
    enabled: null # +type=boolean
    # Minutes between passes.
    interval: 60 # +type=PositiveNumber +required
    # With tenants, how long an archive that no Package names is kept.
    retention: 168h # +type=Duration +needs=multitenant.enabled
    # With tenants, only log what would be deleted.
    dryRun: false
    # Your word that the release never had tenants, which turns the engine's pruner on without a look for their traces.
    neverHadTenants: false # +always +needs=!storagesvc.archivePruner.enabled=false +needs=!multitenant.enabled +needs=!storagesvc.archivePruner.dryRun
    # Requests and limits of the `archives` sidecar, which prunes and runs with tenants only.
    resources: {} # +type=ResourceRequirements +always +needs=multitenant.enabled

persistence:
  # Keep archives on a volume or in S3; otherwise they are lost with the pod.
  enabled: true # +required
  # Where archives are kept.
  storageType: local # +enum=,local,s3
  # Claim of your own to use for `local` storage.
  existingClaim: "" # +type=ObjectName +needs=!persistence.storageType=s3
  # Storage class of the claim; empty for the cluster's default, `-` for none.
  storageClass: "" # +needs=!persistence.storageType=s3 +needs=!persistence.existingClaim
  # Access mode of the claim.
  accessMode: ReadWriteOnce # +enum=ReadWriteOnce,ReadWriteOncePod,ReadWriteMany,ReadOnlyMany +required +needs=!persistence.storageType=s3 +needs=!persistence.existingClaim
  # Size of the claim.
  size: 8Gi # +type=Quantity +required +needs=!persistence.storageType=s3 +needs=!persistence.existingClaim
  s3: # +needs=persistence.storageType=s3
    # Address of the S3 service, reached over HTTPS unless it starts with `http://`; when empty, Amazon's for the region.
    endPoint: ""
    # Bucket that holds the archives.
    bucketName: ""
    # Folder within the bucket.
    subDir: ""
    # Region of the bucket.
    region: ""
    # Access key's identifier.
    accessKeyId: ""
    # Access key's secret.
    secretAccessKey: ""
    # Secret of your own that holds `accessKeyId` and `secretAccessKey`.
    existingSecret: "" # +type=ObjectName

webhook:
  # Number of webhook pods; when unset, 1 without tenants and 2 with them.
  replicas: null # +type=integer
  # Requests and limits of the webhook.
  resources: {} # +type=ResourceRequirements
  # Pod security context of the webhook; with `enabled: false` the platform picks the user and group.
  securityContext: {enabled: true, runAsNonRoot: true, runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001} # +type=SwitchedPodSecurityContext
  certManager:
    # Have cert-manager issue the webhook's certificate.
    enabled: false
  # Certificate, in PEM, of the authority that signed `crtPEM`.
  caBundlePEM: ""
  # Serving certificate of your own, in PEM.
  crtPEM: ""
  # Private key of `crtPEM`, in PEM.
  keyPEM: ""
  # Secret of your own that holds `ca.crt`, `tls.crt` and `tls.key`.
  existingSecret: "" # +type=ObjectName

timer:
  # Number of timer pods; one works and the others stand by.
  replicas: 1
  leaderElection:
    # Elect a leader even when there is one timer pod; more than one always do, and so does one with tenants.
    enabled: false
  # Requests and limits of the timer.
  resources: {} # +type=ResourceRequirements
  # Pod security context of the timer; with `enabled: false` the platform picks the user and group.
  securityContext: {enabled: true, runAsNonRoot: true, runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001} # +type=SwitchedPodSecurityContext

kubewatcher:
  # Number of kubewatcher pods; one works and the others stand by.
  replicas: 1
  leaderElection:
    # Elect a leader even when there is one kubewatcher pod; more than one always do, and so does one with tenants.
    enabled: false
  # Requests and limits of the kubewatcher.
  resources: {} # +type=ResourceRequirements
  # Pod security context of the kubewatcher; with `enabled: false` the platform picks the user and group.
  securityContext: {enabled: true, runAsNonRoot: true, runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001} # +type=SwitchedPodSecurityContext

mqt_keda:
  # Run message queue triggers through KEDA, which you install yourself.
  enabled: true
  # Number of KEDA manager pods; one works and the others stand by.
  replicas: 1
  leaderElection:
    # Elect a leader even when there is one KEDA manager pod; more than one always do.
    enabled: false
  # Requests and limits of the KEDA manager.
  resources: {} # +type=ResourceRequirements
  connector_images:
    kafka:
      # Image of the Kafka connector.
      image: ghcr.io/fission/keda-kafka-http-connector # +required
      # Tag of the Kafka connector.
      tag: v0.20
    rabbitmq:
      # Image of the RabbitMQ connector.
      image: ghcr.io/fission/keda-rabbitmq-http-connector # +required
      # Tag of the RabbitMQ connector.
      tag: v0.17
    awskinesis:
      # Image of the Kinesis connector.
      image: ghcr.io/fission/keda-aws-kinesis-http-connector # +required
      # Tag of the Kinesis connector.
      tag: v0.19
    aws_sqs:
      # Image of the SQS connector.
      image: ghcr.io/fission/keda-aws-sqs-http-connector # +required
      # Tag of the SQS connector.
      tag: v0.20
    nats_steaming:
      # Image of the NATS Streaming connector.
      image: ghcr.io/fission/keda-nats-streaming-http-connector # +required
      # Tag of the NATS Streaming connector.
      tag: v0.20
    nats_jetstream:
      # Image of the NATS JetStream connector.
      image: ghcr.io/fission/keda-nats-jetstream-http-connector # +required
      # Tag of the NATS JetStream connector.
      tag: v0.12
    gcp_pubsub:
      # Image of the Pub/Sub connector.
      image: ghcr.io/fission/keda-gcp-pubsub-http-connector # +required
      # Tag of the Pub/Sub connector.
      tag: v0.14
    redis:
      # Image of the Redis connector.
      image: ghcr.io/fission/keda-redis-http-connector # +required
      # Tag of the Redis connector.
      tag: v0.10

kafka:
  # Run Fission's own consumer for Kafka triggers.
  enabled: false
  # Number of Kafka consumer pods; one works and the others stand by.
  replicas: 1
  leaderElection:
    # Elect a leader even when there is one Kafka consumer pod; more than one always do, and so does one with tenants.
    enabled: false
  # Requests and limits of the Kafka consumer.
  resources: {} # +type=ResourceRequirements
  # Brokers as `host:port`, separated by commas.
  brokers: broker.kafka:9092
  # Kafka version of the brokers, such as `"3.6.0"`.
  version: ""
  authentication:
    tls:
      # Reach the brokers over TLS with a client certificate.
      enabled: false
      # Accept any certificate from the brokers.
      insecureSkipVerify: false
      # Certificate of the brokers' authority: PEM text, or the path of a file in the chart.
      caCert: "" # +needs=!kafka.authentication.tls.existingSecret
      # Client certificate: PEM text, or the path of a file in the chart.
      userCert: "" # +needs=!kafka.authentication.tls.existingSecret
      # Client key: PEM text, or the path of a file in the chart.
      userKey: "" # +needs=!kafka.authentication.tls.existingSecret
      # Secret of your own that holds `caCert`, `userCert` and `userKey`.
      existingSecret: "" # +type=ObjectName

canaryDeployment:
  # Shift traffic between function versions by CanaryConfig; needs `prometheus.serviceEndpoint`.
  enabled: false
  # Number of canary controller pods; one works and the others stand by.
  replicas: 1
  leaderElection:
    # Elect a leader even when there is one canary controller pod; more than one always do.
    enabled: false
  # Requests and limits of the canary controller.
  resources: {} # +type=ResourceRequirements
  # Pod security context of the canary controller; with `enabled: false` the platform picks the user and group.
  securityContext: {enabled: true, runAsNonRoot: true, runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001} # +type=SwitchedPodSecurityContext

prometheus: # +needs=canaryDeployment.enabled
  # URL of the Prometheus server that tells the canary controller how a version fares.
  serviceEndpoint: ""

mcp:
  # Offer functions as Model Context Protocol tools; needs `authentication.enabled` or `allowInsecure`.
  enabled: false
  # Port of the MCP server.
  port: 8890 # +type=Port
  # Serve MCP without tokens when the router has no login.
  allowInsecure: false # +needs=!authentication.enabled
  # Number of MCP server pods.
  replicas: 1
  # Requests and limits of the MCP server.
  resources: {} # +type=ResourceRequirements
  # Pod security context of the MCP server; with `enabled: false` the platform picks the user and group.
  securityContext: {enabled: true, runAsNonRoot: true, runAsUser: 10001, runAsGroup: 10001, fsGroup: 10001} # +type=SwitchedPodSecurityContext

influxdb:
  # Collect function logs in InfluxDB; the logger mounts host paths, so it cannot run under Pod Security `baseline` or `restricted`.
  enabled: false
  # Image of InfluxDB.
  image: influxdb:1.8 # +required
  # Requests and limits of InfluxDB.
  resources: {} # +type=ResourceRequirements
  # Pod security context of InfluxDB; with `enabled: false` the platform must pick a user other than root.
  securityContext: {enabled: true, runAsNonRoot: true, runAsUser: 1500, runAsGroup: 1500, fsGroup: 1500} # +type=SwitchedPodSecurityContext

logger: # +needs=influxdb.enabled
  # Name of InfluxDB's administrator.
  influxdbAdmin: admin # +required
  # Registry of Fluent Bit's image.
  fluentdImageRepository: index.docker.io
  # Name of Fluent Bit's image.
  fluentdImage: fluent/fluent-bit # +required
  # Tag of Fluent Bit's image.
  fluentdImageTag: 1.8.8
  # Security context of the container that links function logs on each node.
  securityContext: {} # +type=SecurityContext
  # Run Fluent Bit and the logger's init container privileged, as SELinux hosts require.
  enableSecurityContext: false
  # Requests and limits of each of the logger's containers.
  resources: {} # +type=ResourceRequirements

# Image that makes the log folder on each node, and that runs `helm test` without tenants.
busyboxImage: busybox # +required +needs=influxdb.enabled|!multitenant.enabled

openTelemetry:
  # Address of the OTLP collector; nothing is sent when it is empty.
  otlpCollectorEndpoint: ""
  # Reach the collector without TLS.
  otlpInsecure: true
  # Headers for the collector, as `key=value` pairs separated by commas.
  otlpHeaders: ""
  # Send logs as well as traces.
  logsEnabled: false
  # Sampler that picks the traces to keep.
  tracesSampler: parentbased_traceidratio
  # Share of traces that a ratio sampler keeps.
  tracesSamplingRate: "0.1" # +type=Quantity
  # Formats of trace context, separated by commas.
  propagators: tracecontext,baggage

serviceMonitor:
  # Create ServiceMonitors for the Prometheus Operator.
  enabled: false
  # Namespace of the ServiceMonitors; the release's when empty.
  namespace: "" # +type=OptionalNamespace
  # Labels by which your Prometheus selects ServiceMonitors.
  additionalServiceMonitorLabels: {} # +type=Labels

podMonitor:
  # Create PodMonitors for the components that have no Service.
  enabled: false
  # Namespace of the PodMonitors; the release's when empty.
  namespace: "" # +type=OptionalNamespace
  # Labels by which your Prometheus selects PodMonitors.
  additionalPodMonitorLabels: {} # +type=Labels

grafana:
  # Namespace in which Grafana looks for dashboards.
  namespace: monitoring # +type=OptionalNamespace +needs=grafana.dashboards.enable
  dashboards:
    # Create the dashboards as ConfigMaps labelled `grafana_dashboard`.
    enable: false

pprof:
  # Serve Go profiles on port 6060 of each engine component.
  enabled: false

coverage:
  # Collect coverage data from instrumented engine builds in a host path, which Pod Security `baseline` forbids.
  enabled: false
  # Existing folder on the node for that data.
  hostPath: /fission-coverage
  # Where the containers see that folder.
  mountPath: /coverage

preUpgradeChecks:
  # Before an upgrade, check the CRDs and the Functions of static namespaces.
  enabled: true
  # Registry of the checks' image, in place of the global one.
  repository: ""
  # Name of the checks' image.
  image: fission/pre-upgrade-checks # +required
  # Tag of the checks' image; empty for none.
  imageTag: v1.27.0

# Report each install and upgrade to the Fission project's Google Analytics.
analytics: false
# Report an install of rendered manifests, where Helm's hooks do not run.
analyticsNonHelmInstall: false
# Google Analytics property that receives those reports.
gaTrackingID: UA-196546703-1 # +needs=analytics|analyticsNonHelmInstall
# Name of the image that sends those reports.
postInstallReportImage: fission/reporter # +required +needs=analytics|analyticsNonHelmInstall
