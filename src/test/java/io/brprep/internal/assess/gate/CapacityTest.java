package io.brprep.internal.assess.gate;

import io.brprep.internal.core.Words;
import io.brprep.testing.Scenario;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The pod web asks for 4 CPU and 8Gi, and its selector leaves it pdx-1, with 16 CPU and 64Gi. A
 * site asks for 8 CPU.
 */
class CapacityTest {
  private static final String TAINT =
      "<shipstream.io/db-readonly-ledger,ledger-db.db-readonly.bloodraven.shipstream.io/ledger>";

  private static final String SMALL_SITES =
      "-spec.sites.0.resources; -spec.sites.1.resources; -spec.sites.2.resources;";

  /** The standby's pod, on pdx-1. */
  private static final String MYSQL =
      """
      Pod/db metadata.labels={app.kubernetes.io/name: mysql, app.kubernetes.io/instance: ledger,
        app.kubernetes.io/managed-by: bloodraven, <shipstream.io,bloodraven.shipstream.io>/site: pdx};
      Pod/db spec={nodeName: pdx-1, tolerations: [{key: TAINT, operator: Exists}],
        containers: [{name: mysql, resources: {requests: {cpu: 8}}}],
        volumes: [{persistentVolumeClaim: {claimName: data}}]};
      PersistentVolumeClaim/data spec.volumeName=disk; PersistentVolume/disk metadata.namespace='';
      """;

  private static final String DISK =
      """
      Pod/web spec.volumes=[{persistentVolumeClaim: {claimName: data}}];
      PersistentVolumeClaim/data metadata.namespace=shop; PersistentVolumeClaim/data spec.volumeName=disk;
      PersistentVolume/disk metadata.namespace=''; PersistentVolume/disk spec.csi.driver=ebs;
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GROW 12                                                          | met
          GROW 13                                                          | failed
          GROW 13; Node/pdx-2 like pdx-1                                   | met
          GROW 12; hide PersistentVolume; hide LimitRange                  | met
          # Each container without a request gets the namespace's default
          GROW 12; LimitRange/large spec.limits=[{type: Container, defaultRequest: {ephemeral-storage: 1Gi}}] | failed
          # A container that the group does not declare comes back too
          GROW 12; Pod/db spec.containers.1={name: proxy, resources: {requests: {cpu: 1}}} | failed
          # The site restarts before the applications arrive
          GROW 16; Node/pdx-2 like pdx-1; Node/pdx-2 status.allocatable.cpu=4 | met
          # It has to leave its node
          GROW 20; Node/pdx-2 like pdx-1; Node/pdx-2 status.allocatable.cpu=32 | met
          GROW 20; Node/pdx-2 like pdx-1; Node/pdx-2 status.allocatable.cpu=32; hide PersistentVolume | unknown
          GROW 20; Node/pdx-2 like pdx-1; Node/pdx-2 status.allocatable.cpu=32; PersistentVolume/disk spec.nodeAffinity.required.nodeSelectorTerms=[{matchFields: [{key: metadata.name, operator: In, values: [pdx-1]}]}] | failed
          """)
  void aRestartedSiteNeedsANodeAtItsNewSize(String script, String state) {
    String grown =
        script.replaceAll(
            "GROW (\\d+)", "spec.sites.1.resources={limits: {cpu: $1, memory: 32Gi}}");
    Scenario.expect(
        MYSQL.replace("TAINT", TAINT) + "on iad; => " + grown, CapacityTest::state, state);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PersistentVolume/disk metadata.labels={topology.kubernetes.io/zone: us-east-1a__us-west-2a} | met
          PersistentVolume/disk metadata.labels={failure-domain.beta.kubernetes.io/zone: us-east-1a} | failed
          -PersistentVolume/disk                                        | failed
          PersistentVolumeClaim/data -spec.volumeName                   | unknown
          hide PersistentVolume                                         | unknown
          hide CSINode                                                  | unknown
          PersistentVolumeClaim/data metadata.deletionTimestamp="2027-01-15T11:00:00Z" | unknown
          Pod/web spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution=[{topologyKey: rack, labelSelector: {matchLabels: {shipstream.io/role: primary}}}] | unknown
          CSINode/pdx-1 spec.drivers=[{name: ebs, allocatable: {count: 1}}] | met
          CSINode/pdx-1 spec.drivers=[{name: ebs, allocatable: {count: 0}}] | unknown
          CSINode/pdx-1 spec.drivers=[{name: ebs, allocatable: {count: 1}}]; Pod/old spec={nodeName: pdx-1, volumes: [{ephemeral: {}}]} | unknown
          CSINode/pdx-1 spec.drivers=[{name: ebs.csi.aws.com, allocatable: {count: 0}}]; PersistentVolume/disk spec={awsElasticBlockStore: {}} | unknown
          """)
  void anEvictedPodsVolumeMustFollowIt(String script, String state) {
    Scenario.expect(DISK + script, CapacityTest::state, state);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Node/pdx-1 status.allocatable.cpu=4000m                         | met
          Node/pdx-1 status.allocatable.cpu=3999m                         | failed
          Node/pdx-1 status.allocatable.memory=8G                         | failed
          Node/pdx-1 spec.unschedulable=true                              | failed
          Node/pdx-1 status.conditions.0.status=Unknown                   | failed
          Node/pdx-1 spec.taints=[{key: TAINT, value: "true", effect: NoExecute}] | met
          Node/pdx-1 spec.taints=[{key: gpu, effect: NoSchedule}]         | failed
          Node/pdx-1 spec.taints=[{key: gpu, effect: PreferNoSchedule}]   | met
          Node/pdx-1 spec.taints=[{key: gpu, effect: NoSchedule}]; Pod/web spec.tolerations=[{key: gpu}]; Node/pdx-2 like pdx-1; Node/pdx-2 -spec.taints; Node/pdx-2 -metadata.labels.pool | met
          Node/pdx-1 status.allocatable.cpu=1; Pod/web -spec.nodeSelector | met
          Node/pdx-1 status.allocatable.cpu=1; Pod/web metadata.ownerReferences=[{kind: DaemonSet, controller: true}] | met
          hide Pod                                                        | unknown
          hide Node                                                       | unknown
          # What runs there already
          Node/pdx-1 status.allocatable.cpu=7; Pod/old like web; Pod/old spec.nodeName=pdx-1 | failed
          Node/pdx-1 status.allocatable.pods=2; Pod/old spec.nodeName=pdx-1 | failed
          Node/pdx-1 status.allocatable.pods=2; Pod/old spec.nodeName=pdx-1; Pod/old status.phase=Failed | met
          Node/pdx-1 status.allocatable.pods=3; Pod/old like web; Pod/old spec.nodeName=pdx-1 | met
          Node/pdx-1 status.allocatable.cpu=7; Pod/old like web; Pod/old spec.nodeName=pdx-1; Pod/old metadata.deletionTimestamp='2027-01-15T11:59:00Z' | met
          Node/pdx-1 status.allocatable.cpu=7; Pod/old like web; Pod/old spec.nodeName=pdx-1; Pod/old metadata.deletionTimestamp='2027-01-15T11:59:00Z'; Pod/old metadata.deletionGracePeriodSeconds=3600 | failed
          # What else wants the node
          Node/pdx-1 status.allocatable.cpu=7; Pod/next like web; Pod/next -spec.nodeName | unknown
          Node/pdx-1 status.allocatable.cpu=7; Pod/agent like web; Pod/agent metadata.ownerReferences.0.kind=DaemonSet | unknown
          Node/pdx-1 status.allocatable.cpu=8; Pod/agent like web; Pod/agent metadata.ownerReferences.0.kind=DaemonSet | met
          # Each pod whole on one node, and each after the others
          Node/pdx-1 status.allocatable.cpu=3; Node/pdx-2 like pdx-1      | failed
          Node/pdx-1 status.allocatable.cpu=7; Pod/api like web           | failed
          Node/pdx-1 status.allocatable.cpu=7; Pod/api like web; Node/pdx-2 like pdx-1 | met
          Node/pdx-1 status.allocatable.cpu=4; Pod/api like web; Pod/api -spec.nodeSelector | unknown
          # Another standby's nodes stay tainted
          Node/pdx-1 status.allocatable.cpu=1; Pod/web -spec.nodeSelector; spec.sites.2.role=<dr-only,DisasterRecovery>; spec.sites.2.taintNodeSelector={topology.kubernetes.io/zone: us-east-1b} | failed
          # Under Recreate a failover may follow
          spec.<updateStrategy,updateStrategy.type>=Recreate; Node/pdx-1 status.allocatable.cpu=1 | failed
          spec.<updateStrategy,updateStrategy.type>=Recreate; on iad; status.activeSite=gone | unknown
          """)
  void eachEvictedPodNeedsANodeWithRoom(String script, String state) {
    Scenario.expect(SMALL_SITES + script.replace("TAINT", TAINT), CapacityTest::state, state);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {matchExpressions: [{key: pool, operator: In, values: [apps]}]} | met
          {matchExpressions: [{key: pool, operator: NotIn, values: [apps]}]} | failed
          {matchExpressions: [{key: gpu, operator: Exists}]}              | failed
          {matchExpressions: [{key: gpu, operator: DoesNotExist}]}        | met
          {matchExpressions: [{key: rack, operator: Gt, values: ["9"]}]}  | met
          {matchExpressions: [{key: rack, operator: Lt, values: ["9"]}]}  | failed
          {matchFields: [{key: metadata.name, operator: In, values: [iad-1]}]} | failed
          {}                                                              | failed
          {}, {matchFields: [{key: metadata.name, operator: In, values: [pdx-1]}]} | met
          """)
  void oneTermOfItsRequiredAffinityMustMatch(String terms, String state) {
    Scenario.expect(
        "Node/pdx-1 metadata.labels.rack='10'; Pod/web"
            + " spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms=["
            + terms
            + "]",
        CapacityTest::state,
        state);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          containers.1={}                                          | 12
          containers.1={CPU 500m}                                  | 11.5
          initContainers=[{CPU 3}]                                 | 12
          initContainers=[{CPU 5}, {CPU 6}]                        | 10
          initContainers=[{CPU 1, restartPolicy: Always}]          | 11
          initContainers=[{CPU 1, restartPolicy: Always}, {CPU 6}] | 9
          initContainers=[{CPU 6}, {CPU 1, restartPolicy: Always}] | 10
          overhead.cpu=250m                                        | 11.75
          resources.requests.cpu=7                                 | 9
          """)
  void requestsCountAsTheSchedulerCountsThem(String edit, String cpuLeft) {
    Scenario.expect(
        SMALL_SITES
            + "Pod/web spec."
            + edit.replaceAll("CPU (\\w+)", "resources: {requests: {cpu: $1}}"),
        run -> Gates.measure(Condition.Id.CAPACITY, run).detail(),
        "there is room for 1 evicted pod, leaving %s CPU and 56Gi of memory on the 1 node that they may use"
            .formatted(cpuLeft));
  }

  @ParameterizedTest
  @CsvSource({"0, unknown", "1, met"})
  void fencingTheActiveSiteEvictsWithoutAPlan(int demoted, String state) {
    Scenario.expect(
        "sites a b c; on a; => spec.sites." + demoted + ".role=<dr-only,DisasterRecovery>",
        run -> Words.id(Gates.answer(Condition.Id.CAPACITY, run).state()),
        state);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # The edit taints reader-1, where a pod runs that can only move to iad-1 or pdx-1
          Node/iad-1 status.allocatable.cpu=8                          | met
          Node/iad-1 status.allocatable.cpu=7                          | failed
          hide Pod                                                     | unknown
          Node/pdx-1 status.allocatable.cpu=8; spec.image=mysql:9.7.2  | met
          Node/pdx-1 status.allocatable.cpu=7; spec.image=mysql:9.7.2  | failed
          """)
  void podsOnNodesThatTheEditTaintsNeedRoomToo(String script, String state) {
    Scenario.expect(
        SMALL_SITES
            + "Pod/batch like web; Pod/batch spec.nodeName=reader-1; on iad;"
            + " => spec.sites.2.role=<dr-only,DisasterRecovery>;"
            + " spec.sites.2.taintNodeSelector={topology.kubernetes.io/zone: us-east-1b};"
            + script,
        run -> Words.id(Gates.answer(Condition.Id.CAPACITY, run).state()),
        state);
  }

  private static String state(Scenario run) {
    return Words.id(Gates.measure(Condition.Id.CAPACITY, run).state());
  }
}
