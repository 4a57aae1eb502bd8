package io.brprep.internal.bloodraven.release;

import static java.util.Map.entry;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What became of a field between the two generations, for a manifest that mixes them. */
public final class Renames {
  /** From a field's name in 1.6 to its place in 1.8, seen from the same parent. */
  private static final Map<String, String> NEW_BY_OLD =
      Map.ofEntries(
          entry("operatorSecret", "operatorSecretName"),
          entry("appSecret", "appSecretName"),
          entry("readOnlySecret", "readOnlySecretName"),
          entry("monitorSecret", "monitorSecretName"),
          entry("backupSecret", "backupSecretName"),
          entry("credentialsSecret", "credentialsSecretName"),
          entry("passphraseSecret", "passphraseSecretKeyRef"),
          entry("mysqlBackupRef", "backupRef"),
          entry("lbIP", "loadBalancerIP"),
          entry("ttl", "ttlSeconds"),
          entry("sidecarImage", "sidecar.image"),
          entry("sidecarResources", "sidecar.resources"),
          entry("bloodravenAddress", "operatorEndpoint"),
          entry("escrowTimeoutSeconds", "escrowTimeout"),
          entry("initialBackoffSeconds", "initialBackoff"),
          entry("maxBackoffSeconds", "maxBackoff"),
          entry("retentionPolicy", "retention"),
          entry("size", "provisioned.size"),
          entry("storageClassName", "provisioned.storageClassName"),
          entry("stopDatetime", "stopTime"),
          entry("timestamp", "stopTime"),
          entry("expect", "minResult"),
          entry("secretName", "passwordSecretKeyRef.name"),
          entry("passwordKey", "passwordSecretKeyRef.key"),
          entry("maxMemoryMb", "maxMemory"),
          entry("s3Endpoint", "s3EndpointURL"),
          entry("s3UseHTTPS", "s3EndpointURL"));

  private Renames() {}

  /** Where the other generation keeps what {@code name} holds, if it is among {@code known}. */
  public static Optional<String> counterpart(String name, Set<String> known) {
    Stream<String> older =
        NEW_BY_OLD.entrySet().stream()
            .filter(rename -> firstStep(rename.getValue()).equals(name))
            .map(Map.Entry::getKey)
            .sorted();
    return Stream.concat(Stream.ofNullable(NEW_BY_OLD.get(name)), older)
        .filter(other -> known.contains(firstStep(other)))
        .findFirst();
  }

  private static String firstStep(String path) {
    int dot = path.indexOf('.');
    return dot < 0 ? path : path.substring(0, dot);
  }
}
