version: 2
updates:
  - package-ecosystem: github-actions
    directory: /
    schedule:
      interval: weekly
    groups:
      actions:
        patterns: ["*"]

  - package-ecosystem: gomod
    directories: [/, /ci/broker, /ci/programs, /ci/offline/agent, /ci/offline/etcd]
    schedule:
      interval: weekly
    groups:
      kubernetes:
        patterns: [k8s.io/*, sigs.k8s.io/*, helm.sh/*]
      others:
        patterns: ["*"]
        exclude-patterns: [k8s.io/*, sigs.k8s.io/*, helm.sh/*]
    # A new engine also changes the chart's images, the CRDs and the work-arounds, so it is taken on by hand.
    ignore:
      - dependency-name: github.com/fission/fission
