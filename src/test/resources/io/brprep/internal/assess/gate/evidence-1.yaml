# Evidence as the first release reads it, for the move of good.json to mysql:9.7.2 in the Estate.
# Every later release must open the gate with it. Only an edit to good.json may change the digest.
change: sha256:a6b092e7cea0203ac5d7d277925cc2e7952f6a87a35bf98b0c17e1b594b901d6
communication: {sentAt: "2027-01-14T09:00:00Z", to: [on-call, security], reference: CHG-1}
etcdSnapshot:
  takenAt: 2027-01-15 11:00 +01:00
  verifiedAt: 2027-01-15T10:20:00Z
  offCluster: true
  location: s3://example-etcd/2027-01-15
rollback: {testedAt: "2027-01-12T14:00:00Z", reference: RUN-1}
drainRehearsal: {rehearsedAt: "2027-01-12T15:00:00Z", reference: 2}
