# The rights of the accounts that look after archives. engine.yaml explains the format.

archive-pruner:
  account: fission-archive-pruner
  when: [multitenant, archivePruner]
  rules:
    - {in: everywhere, group: fission.io, resources: [packages], verbs: [list]}
