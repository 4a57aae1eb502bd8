# A stored group with every field that changes. Its twin is what it must become.
apiVersion: shipstream.io/v1beta1
kind: MysqlFailoverGroup
metadata:
  name: ledger
  namespace: ledger-db
  annotations:
    example.com/owner: payments
spec:
  image: mysql:9.7
  credentials:
    operatorSecretName: ledger-operator
    appSecretName: ledger-app
    readOnlySecretName: ledger-read
    backupSecretName: ledger-backup
  dns: {hostname: ledger.db.example.com, ttlSeconds: 30}	# 🌍
  tls:
    secretName: ledger-tls
  updateStrategy:
    type: OrderedUpdate # never both sites at once
  cloneTimeout: 5400s
  sidecar:
    operatorEndpoint: bloodraven.ops:8082
    # Measured in March.
    resources:
      limits:
        memory: 128Mi # twice its peak
  plannedFailover:
    onCooldown: 'Defer'
  replication:
    readOnlyMaxLagSeconds: 0

  sites:
    - name: iad
      role: PrimaryCandidate
      serverID: 101
      zone: us-east-1a
      loadBalancerIP: 192.0.2.11
      taintNodeSelector: {site: iad}
      storage: {size: 200Gi, storageClassName: fast}
    - name: pdx
      serverID: 102
      zone: us-west-2a
      loadBalancerIP: 192.0.2.12
      taintNodeSelector: {site: pdx}
      storage: {size: 200Gi, storageClassName: fast}
    - name: dub
      role: "DisasterRecovery"
      serverID: 103
      zone: eu-west-1a
      loadBalancerIP: 192.0.2.13
      taintNodeSelector: {site: dub}
      storage: {size: "214748364800", storageClassName: slow}
    - name: reader
      role: ReadOnly
      serverID: 104
      zone: us-east-1b
      storage: {size: 200Gi, storageClassName: fast}

  encryptionAtRest:
    enabled: true
    existingData: LeavePlaintext
    keyring:
      escrowTimeout: 90s
  backup:
    retry: {initialBackoff: 20s, maxBackoff: 900s}
    profiles:
      - name: offsite
        # ignored
        retention:
          keepLast: 4
          keepWithinDays: 21
          keepFailed: 6
        storage:
          type: S3
          s3: {bucket: ledger-backups, prefix: daily, credentialsSecretName: ledger-s3}
        encryption:
          passphraseSecretKeyRef: {name: ledger-passphrase, key: phrase}
        verification:
          enabled: true
          schedule: 0 6 * * *
          ttlSecondsAfterFinished: 0
          retention: {keepLast: 12}
          pointInTime:
            mode: Timestamp
            stopTime: "2026-08-03T05:15:00Z"
          sanityCheck:
            query: SELECT COUNT(*) FROM ledger.entries
            minResult: 1000 # a quiet day
            timeout: 45s
      - name: local
        retention:
          keepLast: 14
        storage:
          type: PVC
          pvc:
            provisioned:
              storageClassName: slow
              size: 10Gi
            subPath: ledger
        verification:
          ttlSecondsAfterFinished: 600
      - name: shared
        storage:
          type: PVC
          pvc: {claimName: dumps}
        verification:
          pointInTime: {mode: Latest}
          ttlSecondsAfterFinished: 0
  # the outage
  dragonfly:
    enabled: true
    image: dragonfly:v1.30.0
    upgradeStrategy: SnapshotRestore
    maxMemory: 512Mi
    auth:
      passwordSecretKeyRef:
        name: ledger-cache
        key: word
    plannedFailover: {onSyncTimeout: Fail}
    snapshot:
      dir: s3://ledger-cache
      s3EndpointURL: http://minio.ops:9000
