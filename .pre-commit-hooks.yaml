# Hooks for https://pre-commit.com. They run the kubectl-brprep that is on PATH.
- id: brprep
  name: brprep
  description: Check MysqlFailoverGroup manifests for defects, and by the policy in .brprep.yaml
  language: system
  # --fail-on would replace the policy's key, so defects get a second run of their own.
  entry: sh -c 'kubectl-brprep "$@" && kubectl-brprep "$@" --fail-on defect > /dev/null' brprep
  # The whole folder is read, not the changed files: a file that holds no group is an error when
  # it is named, and groups are also checked against each other.
  args: [.]
  pass_filenames: false
  files: \.(json|ya?ml)$
