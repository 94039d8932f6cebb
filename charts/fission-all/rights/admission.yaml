# The rights of the webhook's pod. engine.yaml explains the format.

webhook:
  account: fission-webhook
  rules:
    # The admission sidecar compares a new route with all others, and reads one again before it refuses for its sake.
    - {in: everywhere, when: [multitenant], group: "", resources: [namespaces], verbs: [get, list, watch]}
    - {in: everywhere, when: [multitenant], group: fission.io, resources: [httptriggers], verbs: [get, list, watch]}
    - {in: everywhere, when: [multitenant], group: networking.k8s.io, resources: [ingresses], verbs: [get, list, watch]}
    - {in: everywhere, when: [multitenant], group: gateway.networking.k8s.io, resources: [httproutes], verbs: [get, list, watch]}
    # A function in "default" cannot share its name with a tenant.
    - {in: static, when: [multitenant], group: fission.io, resources: [functions, timetriggers], verbs: [get, list, watch]}
    # It compares a pool function's resources with its Environment's, and keeps a new executor from deleting a pool that is still wanted.
    - {in: everywhere, when: [multitenant], group: fission.io, resources: [environments], verbs: [get]}
