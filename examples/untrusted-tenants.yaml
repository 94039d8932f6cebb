# A profile for teams that do not trust each other. A namespace gets it with the label fission.io/profile=untrusted.
#   helm upgrade --install fission-all charts/fission-all -n fission --set multitenant.enabled=true -f examples/untrusted-tenants.yaml
multitenant:
  # Uncomment to give it to every tenant that has no profile label.
  # defaultProfile: untrusted
  profiles:
    untrusted:
      podSecurity: restricted
      harden: true
      # Uncomment where the nodes have a sandbox. Without one, tenants share a kernel.
      # runtimeClassName: gvisor
      sleepAfter: 10m
      egress:
        # HTTPS to the internet, for builders' downloads too, but not to the cluster, its network or a cloud's metadata service.
        - to:
            - ipBlock:
                cidr: 0.0.0.0/0
                except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
          ports: [{protocol: TCP, port: 443}]
      resourceQuota:
        hard:
          pods: 20
          requests.cpu: 2
          requests.memory: 4Gi
          limits.cpu: 20
          limits.memory: 12Gi
          limits.ephemeral-storage: 40Gi
          services.loadbalancers: 0
          services.nodeports: 0
          # Every tenant's objects are held in the shared components' memory.
          count/environments.fission.io: 10
          count/functions.fission.io: 100
          # Each kept version of a function can have a Package of its own.
          count/packages.fission.io: 1200
          count/httptriggers.fission.io: 200
          count/timetriggers.fission.io: 50
          count/messagequeuetriggers.fission.io: 20
          count/kuberneteswatchtriggers.fission.io: 10
      limitRange:
        limits:
          - type: Container
            default: {cpu: 500m, memory: 256Mi, ephemeral-storage: 1Gi}
            defaultRequest: {cpu: 10m, memory: 32Mi, ephemeral-storage: 16Mi}
