# Added to multitenant.yaml for overlays/rbac-only. No watcher is there to bind the role in each tenant.
multitenant:
  rbac:
    provisionerScope: cluster
