# Builds and tests every package for a tag such as v1.2.3, and publishes the packages.
# docs/internals/releasing.md lists the accounts and settings that this needs.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-latest
    # The checks make bare roots and namespaces, which needs privileges.
    container:
      image: debian:12
      options: --privileged
    timeout-minutes: 180
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates bzip2
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Package and test
        run: |
          git config --global --add safe.directory "$PWD"
          scripts/package
          test "$(build/linux-x64/deskhand version)" = "deskhand ${GITHUB_REF_NAME#v}"
          scripts/test-packages
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: build/packages

  github:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - name: Publish the files
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sed -i -E 's|  .*/|  |' SHA256SUMS
          find . -type f -exec gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes {} +

  pypi:
    needs: github
    runs-on: ubuntu-latest
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          packages-dir: python

  npm:
    needs: github
    runs-on: ubuntu-latest
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      # The programs come first, so that nobody installs the library without them.
      - name: Publish to npm
        run: |
          for package in ./npm/deskhand-[a-z]*.tgz ./npm/deskhand-[0-9]*.tgz; do
            npm publish --access public "$package"
          done
      - name: Publish to the MCP registry
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release download --repo modelcontextprotocol/registry --pattern mcp-publisher_linux_amd64.tar.gz --output - | tar -xz mcp-publisher
          ./mcp-publisher login github-oidc
          ./mcp-publisher publish manifests/server.json
