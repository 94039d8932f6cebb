multitenant:
  profiles:
    strict:
      podSecurity: restricted
      resourceQuota:
        hard: {pods: 10, limits.cpu: 10, limits.memory: 4Gi}
      limitRange:
        limits:
          - type: Container
            default: {cpu: 500m, memory: 256Mi}
            defaultRequest: {cpu: 1m, memory: 16Mi}
runtimePodSpec:
  enabled: true
  podSpec:
    securityContext:
      seccompProfile: {type: RuntimeDefault}
builderPodSpec:
  enabled: true
  podSpec:
    securityContext:
      seccompProfile: {type: RuntimeDefault}
