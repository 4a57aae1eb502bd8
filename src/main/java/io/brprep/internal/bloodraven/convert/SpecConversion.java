package io.brprep.internal.bloodraven.convert;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.edit.Draft;
import io.brprep.internal.kubernetes.schema.Format;
import java.util.List;
import java.util.Map;

/** Rewrites a spec of operator 1.6 for 1.8, and notes what a person must settle. */
record SpecConversion(Draft spec, List<Decision> decisions) {
  static final FieldPath SPEC = FieldPath.of("spec");

  /** What operator 1.6 gave the first site, and counted up from. */
  private static final int FIRST_SERVER_ID = 101;

  private static final String OWN_SIDECAR = "ghcr.io/shipstream/bloodraven-sidecar";
  private static final Map<String, String> ROLES =
      Map.of(
          Generation.V1_6.candidateRole(), Generation.V1_8.candidateRole(),
          Generation.V1_6.disasterRecoveryRole(), Generation.V1_8.disasterRecoveryRole(),
          Generation.V1_6.readerRole(), Generation.V1_8.readerRole());

  void run() {
    credentials();
    List<Draft> sites = spec.field("sites").items();
    for (int i = 0; i < sites.size(); i++) {
      site(sites.get(i), i);
    }
    spec.field("dns").rename("ttl", "ttlSeconds");
    spec.wrap("updateStrategy", "type");
    spec.map("cloneTimeout", Values.withUnit("s"));
    sidecar();
    spec.field("tls").drop("issuerRef");
    spec.field("plannedFailover")
        .map("onCooldown", Values.respelt(Map.of("reject", "Reject", "defer", "Defer")));
    spec.field("replication").dropIf("maxLagSeconds", Values::isZero);
    Draft keyring = spec.at("encryptionAtRest.keyring");
    keyring.map("escrowTimeoutSeconds", Values.withUnit("s"));
    keyring.rename("escrowTimeoutSeconds", "escrowTimeout");
    new BackupConversion(spec.field("backup"), decisions).run();
    restores();
    dragonfly(spec.field("dragonfly"));
  }

  private void credentials() {
    Draft credentials = spec.field("credentials");
    for (String account : List.of("operator", "app", "readOnly", "monitor", "backup")) {
      credentials.dropIf(account + "Secret", Values::isEmptyText);
      credentials.rename(account + "Secret", account + "SecretName");
    }
    spec.field("secretName")
        .original()
        .text()
        .ifPresent(
            name ->
                decide(
                    SPEC.field("secretName"),
                    "dropped, because 1.8 reads no DSN. In place of "
                        + Words.quote(name)
                        + ", make a Secret with username, password and MYSQL_ROOT_PASSWORD (and"
                        + " both MYSQL_REPLICATION_USER and MYSQL_REPLICATION_PASSWORD, or neither)"
                        + " and name it in spec.credentials.operatorSecretName. A tls= in the DSN"
                        + " becomes spec.tls"));
    spec.drop("secretName");
  }

  private void site(Draft site, int index) {
    site.map("role", Values.respelt(ROLES));
    site.add(
        "serverID", LongNode.valueOf(FIRST_SERVER_ID + index), site.has("role") ? "role" : "name");
    site.field("storage").map("size", Values::size);
    site.rename("lbIP", "loadBalancerIP");
    JsonNode address = site.field("loadBalancerIP").tree();
    if (Format.IPV4.fault(address).isPresent()) {
      decide(
          SPEC.field("sites").item(index).field("loadBalancerIP"),
          "lbIP was " + Words.quote(address.asText()) + ", and 1.8 takes only an IPv4 address");
    }
  }

  private void sidecar() {
    spec.field("sidecarImage")
        .original()
        .text()
        .filter(image -> !image.replaceFirst("[:@][^/]*$", "").equals(OWN_SIDECAR))
        .ifPresent(
            mirror ->
                decide(
                    SPEC.field("sidecarImage"),
                    "dropped, so the sidecar follows the operator. To go on pulling from a mirror"
                        + " as with "
                        + Words.quote(mirror)
                        + ", set spec.sidecar.image to it with the new operator's tag"));
    spec.drop("sidecarImage");
    spec.field("sidecar").dropIf("bloodravenAddress", Values::isEmptyText);
    spec.field("sidecar").rename("bloodravenAddress", "operatorEndpoint");
    if (spec.has("sidecarResources")) {
      spec.object("sidecar", "sidecarResources");
    }
    spec.move("sidecarResources", spec.field("sidecar"), "resources");
  }

  private void restores() {
    if (spec.has("initFromBackup")) {
      decide(
          SPEC.field("initFromBackup"),
          "dropped, because it tells how the old group began. Write a new one that loads the last"
              + " backup of 1.6 from source.s3, with decryption if that is encrypted and without"
              + " pointInTime; it cannot be edited later");
    }
    if (spec.has("restoreInPlace")) {
      decide(
          SPEC.field("restoreInPlace"),
          "dropped, because the new group would not know that its confirm is spent, and would"
              + " restore again. Write a new one only if you want a restore");
    }
    spec.drop("initFromBackup", "restoreInPlace");
  }

  private static void dragonfly(Draft dragonfly) {
    Draft auth = dragonfly.field("auth");
    auth.dropIf("passwordKey", Values::isEmptyText);
    if (auth.has("secretName")) {
      Draft reference = auth.object("passwordSecretKeyRef", "secretName");
      auth.move("secretName", reference, "name");
      auth.move("passwordKey", reference, "key");
    }
    dragonfly.dropIf("maxMemoryMb", Values::isZero);
    dragonfly.map("maxMemoryMb", Values.withUnit("Mi"));
    dragonfly.rename("maxMemoryMb", "maxMemory");
    dragonfly.dropIf("proactorThreads", Values::isZero);
    dragonfly
        .field("plannedFailover")
        .map("onSyncTimeout", Values.respelt(Map.of("proceed", "Proceed", "fail", "Fail")));

    Draft snapshot = dragonfly.field("snapshot");
    Cursor https = snapshot.field("s3UseHTTPS").original();
    snapshot.drop("s3UseHTTPS");
    snapshot.dropIf("credentialsSecretName", Values::isEmptyText);
    snapshot.dropIf("s3Endpoint", Values::isEmptyText);
    snapshot.map(
        "s3Endpoint",
        host ->
            host.isTextual() && !host.textValue().contains("://")
                ? TextNode.valueOf((https.isFalse() ? "http://" : "https://") + host.textValue())
                : host);
    snapshot.rename("s3Endpoint", "s3EndpointURL");
  }

  private void decide(FieldPath field, String question) {
    decisions.add(new Decision(field, question));
  }
}
