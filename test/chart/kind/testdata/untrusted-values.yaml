# This is laid over examples/untrusted-tenants.yaml.
multitenant:
  profiles:
    untrusted:
      runtimeClassName: sandbox
    sleepy:
      sleepAfter: 10s
    crowded:
      resourceQuota: {hard: {pods: 3}}
