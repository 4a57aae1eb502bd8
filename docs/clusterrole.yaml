# The least rights with which every check of brprep runs. cluster.md says what each one buys.
# An input with a SealedSecret or an ExternalSecret also needs get on those.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: brprep
rules:
- apiGroups: [shipstream.io]
  resources: [mysqlfailovergroups]
  verbs: [get, list]
- apiGroups: [shipstream.io]
  resources: [mysqlbackups, mysqlbackupverifications]
  verbs: [list]
- apiGroups: [apiextensions.k8s.io]
  resources: [customresourcedefinitions]
  resourceNames: [mysqlfailovergroups.shipstream.io]
  verbs: [get]
- apiGroups: [""]
  resources: [nodes, pods, limitranges, resourcequotas]
  verbs: [list]
- apiGroups: [""]
  resources: [namespaces, persistentvolumes]
  verbs: [get]
- apiGroups: [""]
  resources: [persistentvolumeclaims, serviceaccounts]
  verbs: [get]
- apiGroups: [storage.k8s.io]
  resources: [storageclasses, csinodes]
  verbs: [list]
- apiGroups: [batch]
  resources: [jobs]
  verbs: [get]
- apiGroups: [policy]
  resources: [poddisruptionbudgets]
  verbs: [list]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [list]
- apiGroups: [apps]
  resources: [deployments]
  verbs: [list]
- apiGroups: [externaldns.k8s.io]
  resources: [dnsendpoints]
  verbs: [list]
- apiGroups: [cert-manager.io]
  resources: [certificates]
  verbs: [get]
# Only --watch needs the rest.
- apiGroups: [shipstream.io]
  resources: [mysqlfailovergroups]
  verbs: [watch]
- apiGroups: [""]
  resources: [pods]
  verbs: [watch]
- apiGroups: [apps]
  resources: [deployments]
  verbs: [watch]
---
# Whoever may get a Secret can read its values, although brprep never shows them. Bind this role with
# a RoleBinding in each namespace that has a group, and never with a ClusterRoleBinding.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: brprep-secrets
rules:
- apiGroups: [""]
  resources: [secrets]
  verbs: [get]
