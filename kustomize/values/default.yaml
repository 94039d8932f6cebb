# The chart's values behind crds/ and base/. Committed YAML cannot hold keys, so they are made in the cluster.
secrets:
  inCluster: true
# The check is a Helm hook, which kubectl cannot run.
preUpgradeChecks:
  enabled: false
