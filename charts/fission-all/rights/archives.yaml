# The rights of the storage service and its sidecar. engine.yaml explains the format.

storagesvc:
  account: fission-storagesvc
  rules:
    # Without tenants, only the engine's own archive pruner reads Packages.
    - {in: static, when: [singleTenant], group: fission.io, resources: [packages], verbs: [list]}
    # The sidecar keeps the archives that Packages name, and knows the tenants.
    - {in: everywhere, when: [multitenant], group: fission.io, resources: [fissiontenants, packages], verbs: [list, watch]}
    # A namespace's UID tells it from an earlier one of its name, and a pod's address says whose a caller is.
    - {in: everywhere, when: [multitenant], group: "", resources: [namespaces, pods], verbs: [list, watch]}
    # Its records are made by server-side apply, which carries the name. This one says when each archive lost its Package.
    - {in: release, when: [multitenant, archivePruner], group: "", resources: [configmaps], names: [fission-unnamed-archives], verbs: [get, create, patch]}
    # These have each archive's owner and size.
    - in: release
      when: [multitenant]
      group: ""
      resources: [configmaps]
      names: [
        fission-archives-0, fission-archives-1, fission-archives-2, fission-archives-3,
        fission-archives-4, fission-archives-5, fission-archives-6, fission-archives-7,
        fission-archives-8, fission-archives-9, fission-archives-a, fission-archives-b,
        fission-archives-c, fission-archives-d, fission-archives-e, fission-archives-f]
      verbs: [get, create, patch]
