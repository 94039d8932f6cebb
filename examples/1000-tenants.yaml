# Values for about 1,000 tenants. docs/explanation/performance.md gives the reasons.
multitenant:
  enabled: true
executor:
  # Each pass of the idle reaper makes three list calls per tenant.
  objectReaperInterval: 180
  # It keeps about 90 KiB for each sleeping Environment.
  resources:
    requests: {cpu: 100m, memory: 192Mi}
