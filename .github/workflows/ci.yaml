name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # GraalVM builds the image, from GRAALVM_HOME; the oldest supported JDK does the rest.
      - uses: graalvm/setup-graalvm@v1
        with:
          distribution: graalvm-community
          java-version: "25"
          set-java-home: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
          cache: maven
      # The tests install etcd and kube-apiserver with it.
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
        env:
          # This program is linked with the runner's glibc. A release's is built in a container.
          BRPREP_ANY_GLIBC: "true"
