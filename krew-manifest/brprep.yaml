apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: brprep
spec:
  version: ${version}
  homepage: ${repository}
  shortDescription: Check a MysqlFailoverGroup before applying it
  description: |
    Reads a MysqlFailoverGroup from a file or from the cluster and reports
    what the API server would refuse, what would be admitted and then hurt,
    and how a change would roll out. It can then follow that change until it
    has finished. It only ever reads from the cluster.
  caveats: |
    For shell completion, copy kubectl_complete-brprep from this plugin's
    folder into a folder on your PATH. See docs/install.md at
    ${repository}
    On Windows, the Microsoft Visual C++ Redistributable is needed.
  platforms:
    - selector:
        matchLabels:
          os: ${os}
          arch: ${arch}
      uri: ${repository}/releases/download/${version}/${archive}
      sha256: "${sha256}"
      bin: ${bin}
