# Added to default.yaml for components/multitenant.
multitenant:
  enabled: true
