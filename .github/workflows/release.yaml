name: Release

on:
  push:
    tags: ["v*"]

permissions: {}

jobs:
  checks:
    uses: ./.github/workflows/checks.yaml
    permissions:
      contents: read

  publish:
    needs: checks
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      # In order: the release's files, the image and the chart, the signing identity, and the attestations.
      contents: write
      packages: write
      id-token: write
      attestations: write
    steps:
      - uses: actions/checkout@df4cb1c069e1874edd31b4311f1884172cec0e10 # v6.0.3
        with:
          persist-credentials: false
      - uses: actions/setup-go@4a3601121dd01d1626a1e23e37211e3254c1c06c # v6.4.0
        with:
          go-version-file: go.mod
          # Nothing that another run has cached may end up in a release.
          cache: false
      - uses: sigstore/cosign-installer@6f9f17788090df1f26f669e9d70d6ae9567deba6 # v4.1.2
      - uses: anchore/sbom-action/download-syft@e22c389904149dbc22b58101806040fa8d37a610 # v0.24.0
      - uses: docker/login-action@650006c6eb7dba73a995cc03b0b2d7f5ca915bee # v4.2.0
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}

      - name: Package and push
        id: package
        env:
          TAG: ${{ github.ref_name }}
          PLATFORMS: linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
        run: |
          registry=ghcr.io/${GITHUB_REPOSITORY,,}
          make package REGISTRY="$registry"
          "$(ci/tool helm)" push dist/fission-all-*.tgz "oci://$registry"
          image=$(<dist/image.txt)
          echo "name=${image%%:*}" >>"$GITHUB_OUTPUT"
          echo "digest=${image#*@}" >>"$GITHUB_OUTPUT"

      - name: Write the SBOM and sign
        env:
          IMAGE: ${{ steps.package.outputs.name }}@${{ steps.package.outputs.digest }}
        run: |
          syft "registry:$IMAGE" --output spdx-json=dist/sbom.spdx.json
          cosign sign --yes "$IMAGE"
          cosign sign-blob --yes --bundle dist/checksums.txt.sigstore.json dist/checksums.txt

      - uses: actions/attest-sbom@c604332985a26aa8cf1bdc465b92731239ec6b9e # v4.1.0
        with:
          subject-name: ${{ steps.package.outputs.name }}
          subject-digest: ${{ steps.package.outputs.digest }}
          sbom-path: dist/sbom.spdx.json
          push-to-registry: true
      - uses: actions/attest-build-provenance@a2bbfa25375fe432b6a289bc6b6cd05ecd0c4c32 # v4.1.0
        with:
          subject-name: ${{ steps.package.outputs.name }}
          subject-digest: ${{ steps.package.outputs.digest }}
          push-to-registry: true
      - uses: actions/attest-build-provenance@a2bbfa25375fe432b6a289bc6b6cd05ecd0c4c32 # v4.1.0
        with:
          subject-checksums: dist/checksums.txt

      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
