# Keys that older Fission charts had. The schema accepts them, and the chart warns with the advice given here.
azureStorageQueue: Fission has no Azure queue consumer any more
controller: Fission has no controller service any more
controllerPort: Fission has no controller service any more
extraCoreComponmentPodConfig: use extraCoreComponentPodConfig
fetcherImage: use fetcher.image
fetcherImageTag: use fetcher.imageTag
fetcherMaxCpu: use fetcher.resource.cpu.limits
fetcherMaxMem: use fetcher.resource.mem.limits
fetcherMinCpu: use fetcher.resource.cpu.requests
fetcherMinMem: use fetcher.resource.mem.requests
fissionUiImage: Fission has no web interface any more
heapster: Kubernetes' metrics-server has replaced Heapster
logger.podSecurityPolicy: Kubernetes has no PodSecurityPolicy any more
messageQueue: use kafka or mqt_keda
mqt_keda.connector_images.aws-sqs-queue: use mqt_keda.connector_images.aws_sqs
mqt_keda.connector_images.gcp_pub_sub: use mqt_keda.connector_images.gcp_pubsub
multitenant.followConfigUpdates: remove it, since functions get changed Secrets and ConfigMaps without it; with tenants, true is refused unless tenancy.mode is cluster
multitenant.janitors: remove it, since every janitor always runs; a false under it is refused
multitenant.privateRouter: use router.replicas and multitenant.gateway.resources, since the gateway in the router's pods serves router-private
multitenant.remedies: remove it, since every remedy always runs; a false under it is refused
nats: install NATS yourself and reach it through mqt_keda
natsStreamingPort: install NATS yourself and reach it through mqt_keda
openTracing: use openTelemetry
openshift: set securityContext.enabled=false for each component
preUpgradeChecksImage: use preUpgradeChecks.image
prometheus.enabled: install Prometheus yourself and set prometheus.serviceEndpoint
prometheusDeploy: install Prometheus yourself and set prometheus.serviceEndpoint
pruneInterval: use storagesvc.archivePruner.interval
router.traceSamplingRate: use openTelemetry.tracesSamplingRate
routerRoundTripKeepAliveTime: use router.roundTrip.keepAliveTime
routerRoundTripMaxRetries: use router.roundTrip.maxRetries
routerRoundTripSvcAddressMaxRetries: use router.svcAddressMaxRetries
routerRoundTripSvcAddressUpdateTimeout: use router.svcAddressUpdateTimeout
routerRoundTripTimeout: use router.roundTrip.timeout
routerRoundTripTimeoutExponent: use router.roundTrip.timeoutExponent
singleDefaultNamespace: list the other namespaces in additionalFissionNamespaces
traceCollectorEndpoint: use openTelemetry.otlpCollectorEndpoint
traceSamplingRate: use openTelemetry.tracesSamplingRate
