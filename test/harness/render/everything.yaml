# Every feature that can be on at once, but for tenants, which tests turn on themselves.
multitenant:
  alerts: {enabled: true}
  profiles:
    small:
      podSecurity: restricted
      imagePullSecrets: [registry]
      resourceQuota: {hard: {pods: 20, requests.memory: 2Gi}}
      limitRange: {limits: [{type: Container, defaultRequest: {cpu: 10m, memory: 32Mi}}]}
    untrusted: {sleepAfter: 10m, harden: true, runtimeClassName: gvisor, egress: []}
additionalFissionNamespaces: [apps]
functionNamespace: fn
builderNamespace: bld
enableIstio: true
authentication: {enabled: true}
networkPolicy: {enabled: true}
gatewayAPI: {enabled: true, defaultParentRef: edge/public}
router:
  autoscaling: {enabled: true}
  podDisruptionBudget: {enabled: true}
executor:
  leaderElection: {enabled: true}
  podDisruptionBudget: {enabled: true}
buildermgr: {leaderElection: {enabled: true}}
timer: {leaderElection: {enabled: true}}
kubewatcher: {leaderElection: {enabled: true}}
mqt_keda: {leaderElection: {enabled: true}}
runtimePodSpec: {enabled: true}
builderPodSpec: {enabled: true}
packageRegistry: {enabled: true, repositoryPrefix: registry.example.com/packages}
kafka: {enabled: true, leaderElection: {enabled: true}}
canaryDeployment: {enabled: true, leaderElection: {enabled: true}}
prometheus: {serviceEndpoint: "http://prometheus.monitoring:9090"}
mcp: {enabled: true}
influxdb: {enabled: true}
openTelemetry: {otlpCollectorEndpoint: "collector.monitoring:4317"}
serviceMonitor: {enabled: true}
podMonitor: {enabled: true}
grafana: {dashboards: {enable: true}}
pprof: {enabled: true}
analytics: true
analyticsNonHelmInstall: true
