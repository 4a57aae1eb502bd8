# What surrounds ledger-db/ledger in a healthy cluster. Estate adds the Secrets and the definitions.
kind: Node
metadata:
  name: iad-1
  labels: {ledger.example.com/site: iad, topology.kubernetes.io/zone: us-east-1a, pool: apps}
status:
  allocatable: {cpu: "16", memory: 64Gi, pods: "110"}
  conditions: [{type: Ready, status: "True"}]
---
kind: Node
metadata:
  name: pdx-1
  labels: {ledger.example.com/site: pdx, topology.kubernetes.io/zone: us-west-2a, pool: apps}
status:
  allocatable: {cpu: "16", memory: 64Gi, pods: "110"}
  conditions: [{type: Ready, status: "True"}]
---
kind: Node
metadata:
  name: reader-1
  labels: {topology.kubernetes.io/zone: us-east-1b}
status:
  allocatable: {cpu: "16", memory: 64Gi, pods: "110"}
  conditions: [{type: Ready, status: "True"}]
---
kind: Pod
metadata:
  name: web
  namespace: shop
  labels: {app: web}
  ownerReferences: [{kind: ReplicaSet, name: web, controller: true}]
spec:
  nodeName: iad-1
  nodeSelector: {pool: apps}
  containers: [{resources: {requests: {cpu: "4", memory: 8Gi}}}]
status: {phase: Running}
---
kind: PodDisruptionBudget
metadata: {name: web, namespace: shop}
spec: {selector: {matchLabels: {app: web}}}
---
kind: StorageClass
metadata: {name: fast-retained}
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
allowVolumeExpansion: true
---
kind: CustomResourceDefinition
metadata: {name: dnsendpoints.externaldns.k8s.io}
---
kind: MysqlBackup
metadata: {name: last, namespace: ledger-db, uid: backup-1, creationTimestamp: "2027-01-15T03:15:00Z"}
spec: {failoverGroupRef: {name: ledger}, profileName: nightly}
status: {phase: Succeeded, completionTime: "2027-01-15T04:00:00Z"}
---
kind: MysqlBackupVerification
metadata: {name: last, namespace: ledger-db}
spec: {failoverGroupRef: {name: ledger}, profileName: nightly}
status: {phase: Succeeded, backupRef: {name: last, uid: backup-1}}
---
kind: Lease
metadata: {name: bloodraven.shipstream.io, namespace: bloodraven}
spec: {holderIdentity: operator_7f3a, leaseDurationSeconds: 15, renewTime: "2027-01-15T11:59:58Z"}
---
kind: Pod
metadata:
  name: operator
  namespace: bloodraven
  labels: {app.kubernetes.io/name: bloodraven}
spec:
  nodeName: control-plane
  containers: [{name: operator}]
status: {phase: Running, conditions: [{type: Ready, status: "True"}]}
