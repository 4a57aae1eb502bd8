package io.brprep.internal.pipeline.load;

import io.brprep.internal.kubernetes.apply.SyncSettings;
import io.brprep.internal.source.files.KubernetesObject;
import java.util.List;

/**
 * Finds the Applications and Kustomizations of an input that replace or force what they deliver.
 */
final class InputSyncSettings {
  private InputSyncSettings() {}

  static boolean isSource(KubernetesObject object) {
    return SyncSettings.isKind(object.apiVersion(), object.kind());
  }

  static List<SyncSettings> in(List<KubernetesObject> objects) {
    return objects.stream()
        .filter(InputSyncSettings::isSource)
        .flatMap(object -> SyncSettings.of(object.document().root()).stream())
        .toList();
  }
}
