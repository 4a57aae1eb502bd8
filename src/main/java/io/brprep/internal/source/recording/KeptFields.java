package io.brprep.internal.source.recording;

import io.brprep.internal.bloodraven.view.Resource;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a recording holds of each resource. It lists what is kept, so a field that nobody thought of
 * stays out. Whoever teaches brprep to read a field or a resource adds it here.
 */
final class KeptFields {
  /** Which objects are read for a recording, beyond those that an assessment asks for. */
  enum Reach {
    CLUSTER,
    NAMESPACES,
    AS_ASKED
  }

  record Row(Reach reach, FieldList fields) {}

  /** Their specs hold a Secret's values, enciphered or in a template. */
  static final Set<Resource> NEVER_KEPT =
      Set.of(Resource.SEALED_SECRETS, Resource.EXTERNAL_SECRETS);

  private static final String IDENTITY =
      """
      apiVersion kind
      metadata(name namespace uid generation resourceVersion creationTimestamp deletionTimestamp)
      """;

  private static final String OWNERS = "metadata(ownerReferences(kind name controller)) ";
  private static final String CONDITIONS = "status(conditions(type status reason message)) ";

  private static final String ANY_CONTAINER =
      "name resources restartPolicy ports(hostPort hostIP protocol)";

  /** What kube-scheduler and a drain go by. */
  private static final String ANY_POD =
      """
      metadata(labels deletionGracePeriodSeconds)
      spec(
        nodeName nodeSelector affinity tolerations topologySpreadConstraints priority schedulerName
        preemptionPolicy terminationGracePeriodSeconds
        schedulingGates() resourceClaims() resources overhead
        containers(%1$s) initContainers(%1$s)
        volumes(
          name persistentVolumeClaim(claimName) emptyDir() ephemeral() awsElasticBlockStore()
          azureDisk() cinder() gcePersistentDisk() iscsi() portworxVolume() rbd() vsphereVolume()))
      status(
        phase resize conditions(type status reason)
        containerStatuses(name resources allocatedResources)
        initContainerStatuses(name resources allocatedResources))
      """
          .formatted(ANY_CONTAINER);

  /** What shows whether a pod runs the stored spec, and why it is not ready. */
  private static final String OPERATORS_POD =
      ANY_POD
          + CONDITIONS
          + """
          metadata(annotations(*shipstream.io/spec-hash *shipstream.io/storage-restart))
          spec(securityContext containers(%1$s) initContainers(%1$s))
          status(reason message containerStatuses(%2$s) initContainerStatuses(%2$s))
          """
              .formatted(
                  """
                  image securityContext
                  env[PEER_ADDRESSES LEASE_TIMEOUT PEER_CHECK_INTERVAL
                      BLOODRAVEN_SIDECAR_IMAGE BLOODRAVEN_ROLLOUT_PACING]
                  """,
                  """
                  ready restartCount lastState(terminated(reason exitCode))
                  state(waiting(reason message) terminated(reason exitCode))
                  """);

  /** What a namespace judges a site's next pod by, beside the above. */
  private static final String ADMISSION =
      """
      metadata(annotations(*kubernetes.io/limit-ranger container.apparmor.security.beta.kubernetes.io/*))
      spec(
        priorityClassName activeDeadlineSeconds hostNetwork hostPID hostIPC hostUsers os
        containers(%1$s) initContainers(%1$s)
        volumes(hostPath() nfs() configMap() secret() projected() downwardAPI() csi() image()))
      """
          .formatted(
              """
              livenessProbe(%1$s) readinessProbe(%1$s) startupProbe(%1$s)
              lifecycle(postStart(%1$s) preStop(%1$s))
              """
                  .formatted("httpGet(host) tcpSocket(host)"));

  /** For a pod, or a pod's template, of the operator or of one of its sites. */
  static final FieldList OF_OPERATORS_POD =
      FieldList.of(IDENTITY + OWNERS + OPERATORS_POD + ADMISSION);

  /** For a group outside the run: what no two groups may share. */
  static final FieldList OF_NEIGHBOUR =
      FieldList.of(
          """
          apiVersion kind metadata(name namespace)
          spec(dns sites(name role lbIP loadBalancerIP) backup(pitr profiles(name storage)))
          """);

  private static final Map<Resource, Row> ROWS = new EnumMap<>(Resource.class);

  static {
    keep(
        Resource.GROUPS,
        Reach.NAMESPACES,
        OWNERS + "metadata(labels annotations finalizers managedFields) spec status");
    keep(
        Resource.BACKUPS,
        Reach.NAMESPACES,
        CONDITIONS
            + """
            spec(failoverGroupRef profileName)
            status(
              phase completionTime failoverGroupUID storageType
              artifactStorage(type bucket endpointURL))
            """);
    keep(
        Resource.VERIFICATIONS, Reach.NAMESPACES, "spec(failoverGroupRef) status(phase backupRef)");
    keep(Resource.DEFINITIONS, Reach.AS_ASKED, "spec(group names scope versions)");
    keep(Resource.DNS_ENDPOINTS, Reach.AS_ASKED, "spec(endpoints(dnsName targets recordTTL))");
    keep(
        Resource.NODES,
        Reach.CLUSTER,
        "metadata(labels) spec(taints unschedulable) status(allocatable conditions(type status))");
    keep(Resource.PODS, Reach.CLUSTER, OWNERS + ANY_POD);
    keep(
        Resource.DEPLOYMENTS,
        Reach.NAMESPACES,
        CONDITIONS
            + """
            metadata(labels annotations(*shipstream.io/rendered-by))
            metadata(managedFields(time fieldsV1(f:spec()))) spec(template())
            status(observedGeneration replicas updatedReplicas availableReplicas)
            """);
    keep(Resource.SECRETS, Reach.AS_ASKED, "");
    keep(
        Resource.CERTIFICATES,
        Reach.AS_ASKED,
        """
        spec(
          secretName commonName dnsNames ipAddresses uris emailAddresses otherNames subject
          literalSubject duration isCA usages issuerRef privateKey signatureAlgorithm
          encodeUsagesInRequest nameConstraints additionalOutputFormats
          keystores(jks(create alias passwordSecretRef) pkcs12(create profile passwordSecretRef)))
        status(renewalTime)
        """);
    keep(Resource.CLAIMS, Reach.AS_ASKED, "spec(volumeName)");
    keep(
        Resource.VOLUMES,
        Reach.AS_ASKED,
        """
        metadata(labels)
        spec(
          nodeAffinity csi(driver) awsElasticBlockStore() azureDisk() azureFile() cinder()
          gcePersistentDisk() portworxVolume() vsphereVolume())
        """);
    keep(
        Resource.JOBS,
        Reach.AS_ASKED,
        """
        spec(backoffLimit backoffLimitPerIndex maxFailedIndexes podFailurePolicy)
        status(failed uncountedTerminatedPods(failed))
        """);
    keep(Resource.LIMIT_RANGES, Reach.NAMESPACES, "spec(limits)");
    keep(Resource.QUOTAS, Reach.NAMESPACES, "spec(hard scopes scopeSelector) status(hard used)");
    keep(Resource.NAMESPACES, Reach.AS_ASKED, "metadata(labels)");
    keep(Resource.SERVICE_ACCOUNTS, Reach.AS_ASKED, "");
    keep(
        Resource.STORAGE_CLASSES,
        Reach.CLUSTER,
        """
        metadata(annotations(*kubernetes.io/is-default-class))
        reclaimPolicy volumeBindingMode allowVolumeExpansion
        """);
    keep(Resource.CSI_NODES, Reach.CLUSTER, "spec(drivers(name allocatable))");
    keep(
        Resource.BUDGETS,
        Reach.CLUSTER,
        """
        spec(selector unhealthyPodEvictionPolicy)
        status(observedGeneration disruptionsAllowed currentHealthy desiredHealthy)
        """);
    keep(
        Resource.LEASES,
        Reach.NAMESPACES,
        OWNERS
            + "metadata(labels) spec(holderIdentity acquireTime renewTime leaseDurationSeconds)");
  }

  private KeptFields() {}

  private static void keep(Resource resource, Reach reach, String fields) {
    ROWS.put(resource, new Row(reach, FieldList.of(IDENTITY + fields)));
  }

  /** Empty for a resource that is not recorded, and so is unknown in a replay. */
  static Optional<Row> of(Resource resource) {
    return Optional.ofNullable(ROWS.get(resource));
  }
}
