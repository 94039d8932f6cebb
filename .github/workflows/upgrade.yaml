name: Upgrade from the official chart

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
  upgrade:
    name: From ${{ matrix.official }}
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        official: [v1.22.0, v1.27.0]
    env:
      NODE_IMAGE: kindest/node:v1.34.8
      UPGRADE_FROM: ${{ matrix.official }}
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
      - run: make e2e RUN=TestReleaseReplacesTheOfficialChart
      - if: failure()
        run: ci/cluster exec kubectl get pods,events --all-namespaces
