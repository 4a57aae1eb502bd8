# The API server admits this group, and its MySQL never starts.
apiVersion: shipstream.io/v1beta1
kind: MysqlFailoverGroup
metadata:
  name: orders
  namespace: shop
spec:
  image: mysql:9.7.1
  credentials: {operatorSecretName: orders-operator}
  dns: {hostname: orders.db.example.com}
  mysqlConf:
    innodb_buffer_pool_size: "1.5G"
  sites:
  - name: iad
    serverID: 101
    zone: us-east-1a
    loadBalancerIP: 203.0.113.31
    taintNodeSelector: {shop.example.com/site: iad}
    storage: {storageClassName: fast-retained, size: 100Gi}
  - name: pdx
    serverID: 102
    zone: us-west-2a
    loadBalancerIP: 203.0.113.32
    taintNodeSelector: {shop.example.com/site: pdx}
    storage: {storageClassName: fast-retained, size: 100Gi}
