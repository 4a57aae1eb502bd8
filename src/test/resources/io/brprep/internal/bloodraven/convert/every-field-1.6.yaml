# A stored group with every field that changes. Its twin is what it must become.
apiVersion: shipstream.io/v1alpha1
kind: MysqlFailoverGroup
metadata:
  name: ledger
  namespace: ledger-db
  uid: 0b6c1c8e-52a7-4f0e-9d55-3a1f7c2e9b40
  resourceVersion: "9120"
  generation: 4
  creationTimestamp: "2026-01-05T10:00:00Z"
  finalizers: [shipstream.io/graceful-shutdown]
  annotations:
    example.com/owner: payments
    bloodraven.shipstream.io/encryption-adopt: confirm
    bloodraven.shipstream.io/dragonfly-snapshot-upgrade: dragonfly:v1.31.0
    kubectl.kubernetes.io/last-applied-configuration: |
      {"kind": "MysqlFailoverGroup"}
spec:
  image: mysql:9.7
  credentials:
    operatorSecret: ledger-operator
    appSecret: ledger-app
    readOnlySecret: ledger-read
    monitorSecret: ""
    backupSecret: ledger-backup
  dns: {hostname: ledger.db.example.com, ttl: 30}	# 🌍
  tls:
    issuerRef: {kind: Issuer, name: internal}
    secretName: ledger-tls
  updateStrategy: OrderedUpdate # never both sites at once
  cloneTimeout: 5400
  sidecarImage: ghcr.io/shipstream/bloodraven-sidecar:1.3.2
  # Measured in March.
  sidecarResources:
    limits:
      memory: 128Mi # twice its peak
  sidecar:
    bloodravenAddress: bloodraven.ops:8082
  plannedFailover:
    onCooldown: 'defer'
  replication:
    maxLagSeconds: 0
    readOnlyMaxLagSeconds: 0

  sites:
    - name: iad
      role: primary-candidate
      zone: us-east-1a
      lbIP: 192.0.2.11
      taintNodeSelector: {site: iad}
      storage: {size: 200Gi, storageClassName: fast}
    - name: pdx
      zone: us-west-2a
      lbIP: 192.0.2.12
      taintNodeSelector: {site: pdx}
      storage: {size: 200Gi, storageClassName: fast}
    - name: dub
      role: "dr-only"
      zone: eu-west-1a
      lbIP: 192.0.2.13
      taintNodeSelector: {site: dub}
      storage: {size: 214748364800, storageClassName: slow}
    - name: reader
      role: read-only
      zone: us-east-1b
      storage: {size: +200Gi, storageClassName: fast}

  encryptionAtRest:
    enabled: true
    keyring:
      escrowTimeoutSeconds: 90
  backup:
    backoffLimit: 0
    maxLagSecondsForSource: 0
    retry: {initialBackoffSeconds: 20, maxBackoffSeconds: 900}
    profiles:
      - name: offsite
        retention: 2 # ignored
        retentionPolicy:
          count: 3
          minKeep: 4
          maxAgeDays: 21
          maxFailedKeep: 6
        storage:
          type: S3
          s3: {bucket: ledger-backups, prefix: daily, storageClass: GLACIER, credentialsSecret: ledger-s3}
        encryption:
          passphraseSecret: {name: ledger-passphrase, key: phrase}
        verification:
          enabled: true
          schedule: 0 6 * * *
          retentionPolicy: {keepSuccessful: 12, keepFailures: 0}
          pointInTime:
            mode: timestamp
            timestamp: 2026-08-03 05:15:00
            sites: [iad]
          sanityCheck:
            query: SELECT COUNT(*) FROM ledger.entries
            expect:
              minRows: 1000 # a quiet day
              maxDurationSeconds: 45
          storage: {size: 300Gi}
      - name: local
        retention: 14
        storage:
          type: PVC
          pvc:
            storageClassName: slow
            subPath: ledger
        verification:
          ttlSecondsAfterFinished: 600
          pointInTime: {mode: none}
      - name: shared
        storage:
          type: PVC
          pvc: {claimName: dumps, size: 50Gi, storageClassName: slow}
        verification:
          pointInTime: {mode: latest, timestamp: unused}
  initFromBackup:
    source: {pvc: {claimName: seed}}
  restoreInPlace:
    confirm: "2026-03-02T09:30:00Z" # the outage
    source: {mysqlBackupRef: {name: daily-1}}
  dragonfly:
    enabled: true
    image: dragonfly:v1.30.0
    maxMemoryMb: 512
    proactorThreads: 0
    auth:
      secretName: ledger-cache
      passwordKey: word
    plannedFailover: {onSyncTimeout: fail}
    snapshot:
      dir: s3://ledger-cache
      s3Endpoint: minio.ops:9000
      s3UseHTTPS: false
status:
  activeSite: iad
