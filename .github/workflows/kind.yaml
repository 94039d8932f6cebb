name: kind

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  e2e:
    name: Kubernetes ${{ matrix.kubernetes }}
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        # These are the versions that Fission tests its engine on. The first is the chart's minimum.
        kubernetes: [v1.32.11, v1.34.8, v1.36.1]
    env:
      NODE_IMAGE: kindest/node:${{ matrix.kubernetes }}
    steps:
      - uses: actions/checkout@df4cb1c069e1874edd31b4311f1884172cec0e10 # v6.0.3
        with:
          persist-credentials: false
          # ci/released takes the commit that the tests upgrade from out of the history.
          fetch-depth: 0
      - uses: actions/setup-go@4a3601121dd01d1626a1e23e37211e3254c1c06c # v6.4.0
        with:
          go-version-file: go.mod
          cache-dependency-path: "**/go.sum"
      - run: make demo
      - run: make e2e
      - if: failure()
        run: ci/cluster exec kubectl get pods,events --all-namespaces
