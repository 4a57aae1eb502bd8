name: Release

on:
  push:
    tags: ["v*"]
  # A rehearsal: it builds and tries every archive, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  REPOSITORY_URL: ${{ github.server_url }}/${{ github.repository }}

jobs:
  test:
    uses: ./.github/workflows/ci.yaml

  build:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs the glibc that it was linked with. This image has 2.34.
          - {platform: linux-amd64, runner: ubuntu-24.04, container: "maven:3.9-amazoncorretto-17-al2023"}
          - {platform: linux-arm64, runner: ubuntu-24.04-arm, container: "maven:3.9-amazoncorretto-17-al2023"}
          # The last release of GraalVM for Intel Macs.
          - {platform: darwin-amd64, runner: macos-26-intel, graalvm: 25.0.1}
          - {platform: darwin-arm64, runner: macos-26}
          - {platform: windows-amd64, runner: windows-2025}
    steps:
      - name: Install what linking needs
        if: matrix.container
        run: dnf install -y findutils gcc git glibc-devel gzip tar zlib-devel
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: graalvm/setup-graalvm@v1
        with:
          distribution: graalvm-community
          java-version: ${{ matrix.graalvm || '25' }}
          cache: maven
      - name: Build the archive and try it
        run: >-
          mvn -B -Pnative -Dquick -Drepository.url="$REPOSITORY_URL"
          -Dtest=none -Dsurefire.failIfNoSpecifiedTests=false -Dit.test=KrewArchiveIT verify
      # Fails if the tag is not the version in pom.xml, or the runner is not the platform.
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: target/krew/brprep-${{ github.event_name == 'push' && github.ref_name || 'v*' }}-${{ matrix.platform }}.tar.gz
          if-no-files-found: error

  publish:
    if: github.event_name == 'push'
    needs: [test, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      - uses: actions/download-artifact@v5
        with:
          path: release
          merge-multiple: true
      - name: Write the krew manifest
        run: java src/packaging/KrewManifest.java krew-manifest/brprep.yaml release "$GITHUB_REF_NAME" "$REPOSITORY_URL"
      - name: Publish
        run: gh release create "$GITHUB_REF_NAME" release/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
