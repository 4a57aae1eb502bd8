package io.brprep.internal.kubernetes.objects.decode;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.Volume;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Converts claims, volumes and the nodes' limits on attaching them. */
public final class Volumes {
  /** The CSI drivers that have taken over from Kubernetes's own, by the volume's source. */
  private static final Map<String, String> MIGRATED =
      Map.of(
          "awsElasticBlockStore", "ebs.csi.aws.com",
          "azureDisk", "disk.csi.azure.com",
          "azureFile", "file.csi.azure.com",
          "cinder", "cinder.csi.openstack.org",
          "gcePersistentDisk", "pd.csi.storage.gke.io",
          "portworxVolume", "pxd.portworx.com",
          "vsphereVolume", "csi.vsphere.vmware.com");

  private Volumes() {}

  /** The name of the PersistentVolume that a claim is bound to, unless it goes with its pod. */
  public static Optional<String> boundBy(JsonNode claim) {
    Cursor root = Cursor.at(claim);
    return root.has("metadata.deletionTimestamp")
        ? Optional.empty()
        : root.get("spec.volumeName").text();
  }

  public static Volume volume(JsonNode object) {
    Cursor volume = Cursor.at(object);
    return new Volume.Bound(
        Selectors.nodeTerms(volume.get("spec.nodeAffinity.required")),
        volume.get("metadata.labels").textMap(),
        driver(volume.field("spec")));
  }

  private static Optional<String> driver(Cursor spec) {
    for (Map.Entry<String, String> source : MIGRATED.entrySet()) {
      if (spec.has(source.getKey())) {
        return Optional.of(source.getValue());
      }
    }
    return spec.get("csi.driver").text();
  }

  /** A CSINode as its node's name and the limit of each driver that has one. */
  public static Map.Entry<String, Map<String, Long>> attachLimits(JsonNode object) {
    Map<String, Long> limits = new HashMap<>();
    for (Cursor driver : Cursor.at(object).get("spec.drivers").items()) {
      driver
          .get("allocatable.count")
          .integer()
          .ifPresent(count -> limits.put(driver.field("name").textOrEmpty(), count));
    }
    return Map.entry(ObjectId.of(object).name(), Map.copyOf(limits));
  }
}
