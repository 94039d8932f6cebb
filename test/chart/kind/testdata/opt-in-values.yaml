multitenant:
  removalStrategy: dispatch-remove
  followConfigUpdates: true
storagesvc:
  archivePruner:
    # This makes a pass every 15 seconds.
    interval: 0.25
