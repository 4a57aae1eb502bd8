package io.brprep.internal.bloodraven.view;

import io.brprep.internal.bloodraven.release.GroupKind;
import java.util.Arrays;
import java.util.Optional;

/** Every resource that brprep reads. */
public enum Resource {
  GROUPS(GroupKind.KIND, GroupKind.PLURAL, GroupKind.API_GROUP, ""),
  BACKUPS("MysqlBackup", "mysqlbackups", GroupKind.API_GROUP, ""),
  VERIFICATIONS("MysqlBackupVerification", "mysqlbackupverifications", GroupKind.API_GROUP, ""),
  DEFINITIONS(
      "CustomResourceDefinition", "customresourcedefinitions", "apiextensions.k8s.io", "v1"),
  DNS_ENDPOINTS("DNSEndpoint", "dnsendpoints", "externaldns.k8s.io", "v1alpha1"),
  NODES("Node", "nodes", "", "v1"),
  PODS("Pod", "pods", "", "v1"),
  DEPLOYMENTS("Deployment", "deployments", "apps", "v1"),
  SECRETS("Secret", "secrets", "", "v1"),
  SEALED_SECRETS("SealedSecret", "sealedsecrets", "bitnami.com", ""),
  EXTERNAL_SECRETS("ExternalSecret", "externalsecrets", "external-secrets.io", ""),
  CERTIFICATES("Certificate", "certificates", "cert-manager.io", ""),
  CLAIMS("PersistentVolumeClaim", "persistentvolumeclaims", "", "v1"),
  VOLUMES("PersistentVolume", "persistentvolumes", "", "v1"),
  LIMIT_RANGES("LimitRange", "limitranges", "", "v1"),
  QUOTAS("ResourceQuota", "resourcequotas", "", "v1"),
  NAMESPACES("Namespace", "namespaces", "", "v1"),
  SERVICE_ACCOUNTS("ServiceAccount", "serviceaccounts", "", "v1"),
  STORAGE_CLASSES("StorageClass", "storageclasses", "storage.k8s.io", "v1"),
  CSI_NODES("CSINode", "csinodes", "storage.k8s.io", "v1"),
  JOBS("Job", "jobs", "batch", "v1"),
  BUDGETS("PodDisruptionBudget", "poddisruptionbudgets", "policy", "v1"),
  LEASES("Lease", "leases", "coordination.k8s.io", "v1");

  private final String kind;
  private final String plural;
  private final String apiGroup;
  private final String version;

  Resource(String kind, String plural, String apiGroup, String version) {
    this.kind = kind;
    this.plural = plural;
    this.apiGroup = apiGroup;
    this.version = version;
  }

  public static Optional<Resource> ofKind(String kind) {
    return Arrays.stream(values()).filter(resource -> resource.kind.equals(kind)).findFirst();
  }

  public String kind() {
    return kind;
  }

  public String plural() {
    return plural;
  }

  public String apiGroup() {
    return apiGroup;
  }

  /** Empty for a resource whose version is the one that the cluster serves. */
  public Optional<String> version() {
    return version.isEmpty() ? Optional.empty() : Optional.of(version);
  }
}
