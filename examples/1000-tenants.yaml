# Values for about 1,000 tenants. docs/performance.md gives the reasons.
multitenant:
  enabled: true
executor:
  # Each pass of the idle reaper makes three list calls per tenant.
  objectReaperInterval: 180
