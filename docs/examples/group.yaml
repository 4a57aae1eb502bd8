# A complete group for operator 1.8. brprep has no finding on it, advice included.
# Replace the names, zones and addresses, and then check your copy against the cluster:
#   kubectl brprep group.yaml --live
apiVersion: shipstream.io/v1beta1
kind: MysqlFailoverGroup
metadata:
  name: ledger
  namespace: ledger-db
spec:
  # A full version, so that a restart never brings another MySQL.
  image: mysql:9.7.1

  # Five Secrets that you create in the group's namespace. Each has the keys username and password,
  # and the operator's also MYSQL_ROOT_PASSWORD. A new password in one restarts every site.
  credentials:
    operatorSecretName: ledger-operator
    appSecretName: ledger-app
    readOnlySecretName: ledger-reports
    monitorSecretName: ledger-metrics
    backupSecretName: ledger-dumps

  # A Secret with ca.crt, tls.crt and tls.key, as cert-manager makes one. The certificate must name
  # the Services, which *.ledger-db.svc.cluster.local does.
  tls:
    secretName: ledger-tls

  # Clients connect to this name. It resolves to the loadBalancerIP of the primary's site.
  dns:
    hostname: ledger.db.example.com
    ttlSeconds: 30

  # At least two sites must be primary candidates. A site can be added later, but none can be removed,
  # and its name, serverID, zone and storageClassName are fixed.
  sites:
  - name: iad
    role: PrimaryCandidate
    serverID: 101
    zone: us-east-1a # the nodes' label topology.kubernetes.io/zone
    loadBalancerIP: 203.0.113.21
    # The nodes of this site's applications. They are tainted while the site is a standby, which
    # moves the applications to the primary. No node may match two sites.
    taintNodeSelector:
      ledger.example.com/site: iad
    storage:
      storageClassName: fast-retained
      size: 500Gi
    # With equal requests and limits, the kubelet evicts other pods first.
    resources:
      requests: {cpu: "8", memory: 32Gi}
      limits: {cpu: "8", memory: 32Gi}
  - name: pdx
    role: PrimaryCandidate
    serverID: 102
    zone: us-west-2a
    loadBalancerIP: 203.0.113.22
    taintNodeSelector:
      ledger.example.com/site: pdx
    storage:
      storageClassName: fast-retained
      size: 500Gi
    resources:
      requests: {cpu: "8", memory: 32Gi}
      limits: {cpu: "8", memory: 32Gi}

  # If both sites ever take writes, the first that is listed here keeps them.
  splitBrainPolicy:
    sitePriorities: [iad, pdx]

  # A follower that is further behind counts as unhealthy.
  replication:
    maxLagSeconds: 30

  # Entries for my.cnf. Quote every value, and write sizes as MySQL does. An edit restarts every site.
  mysqlConf:
    innodb_buffer_pool_size: "24G"
    max_connections: "800"

  backup:
    profiles:
    - name: nightly
      # A bucket outside the cluster, and a prefix that no other group uses.
      storage:
        type: S3
        s3:
          bucket: example-ledger-dumps
          region: us-east-2
          prefix: ledger
          credentialsSecretName: ledger-bucket # with AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY
      # A Secret with the key passphrase. Keep a copy elsewhere, since no dump can be read without it.
      encryption:
        passphraseSecretKeyRef:
          name: ledger-dump-key
      retention:
        keepLast: 14
      # Loads the newest dump into a spare MySQL. The gate asks for a backup that has passed this.
      verification:
        enabled: true
        schedule: "30 5 * * *"
    schedules:
    - name: nightly
      profileName: nightly
      schedule: "15 3 * * *" # in UTC
    # Archives the binary logs beside the dumps, so that a restore can reach any moment since one.
    pitr:
      enabled: true
      profileName: nightly
