package io.brprep.internal.bloodraven.secrets;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.group.decode.Secrets;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.Secret;
import io.brprep.internal.kubernetes.values.TlsFiles;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** A cert-manager Certificate, which stands for the Secret that is issued for it. */
final class Certificates {
  private static final Set<String> ISSUED = Set.copyOf(Secret.TLS_KEYS);
  private static final Set<String> REISSUED = Set.of("tls.crt");

  /** The fields that put further files into the Secret, and a key that stands for those. */
  private static final List<String> OUTPUTS = List.of("keystores", "additionalOutputFormats");

  private static final Set<String> OTHER_FILES = Set.of("keystore");

  /** An edit to these makes cert-manager issue nothing. */
  private static final List<String> NOT_ISSUED =
      List.of("renewBefore", "renewBeforePercentage", "revisionHistoryLimit", "secretTemplate");

  private static final Map<String, Set<String>> DEFAULTS =
      Map.of(
          "algorithm", Set.of("RSA"),
          "encoding", Set.of("PKCS1"),
          "group", Set.of("cert-manager.io"),
          "isCA", Set.of("false"),
          "kind", Set.of("Issuer"),
          "rotationPolicy", Set.of("Always", "Never"));

  private Certificates() {}

  static SecretUpdate update(SecretSource source, StoredSecret stored) {
    Cursor spec = Cursor.at(source.object()).field("spec");
    List<String> names = spec.field("dnsNames").texts();
    Optional<Secret> current =
        stored.secret().fold(found -> found.map(Secrets::from), gap -> Optional.empty());
    Optional<JsonNode> old = stored.source().fold(found -> found, gap -> Optional.empty());

    Set<String> changed;
    Optional<Gap> doubt = Optional.empty();
    if (old.isPresent()) {
      changed = changedKeys(Cursor.at(old.get()).field("spec"), spec);
    } else if (gapIn(stored.secret()).isEmpty() && !hasExactly(names, current)) {
      changed = REISSUED;
    } else {
      changed = Set.of();
      var isNew =
          new Gap(
              Gap.Cause.FAILED,
              "secret " + source.secret(),
              "its Certificate is new, and may be issued again");
      doubt = Optional.of(gapIn(stored.source()).or(() -> gapIn(stored.secret())).orElse(isNew));
    }
    boolean stays = !changed.equals(REISSUED) && hasExactly(names, current);
    return new SecretUpdate(
        changed, doubt, Fact.known(stays ? current : Optional.of(issued(names))));
  }

  /** It is renewed in time, so it has no period of validity to fault. */
  private static Secret issued(List<String> names) {
    var certificate = new Secret.Certificate(names, Instant.MIN, Instant.MAX);
    return new Secret(
        ISSUED,
        Set.of(),
        Optional.of(certificate),
        TlsFiles.NOT_COMPARED,
        Set.of(),
        Optional.empty(),
        Optional.empty());
  }

  private static boolean hasExactly(List<String> names, Optional<Secret> secret) {
    return secret
        .flatMap(Secret::certificate)
        .filter(certificate -> Set.copyOf(certificate.names()).equals(Set.copyOf(names)))
        .isPresent();
  }

  private static Set<String> changedKeys(Cursor before, Cursor after) {
    if (!request(before).equals(request(after))) {
      return REISSUED;
    }
    return OUTPUTS.stream()
            .allMatch(name -> before.field(name).node().equals(after.field(name).node()))
        ? Set.of()
        : OTHER_FILES;
  }

  /** What cert-manager holds against the issued certificate. The order of names does not count. */
  private static JsonNode request(Cursor spec) {
    ObjectNode request =
        Stated.in(spec.node(), DEFAULTS) instanceof ObjectNode fields
            ? fields
            : JsonNodeFactory.instance.objectNode();
    request.remove(NOT_ISSUED).remove(OUTPUTS);
    for (String list : List.of("dnsNames", "ipAddresses", "uris", "emailAddresses", "usages")) {
      new TreeSet<>(spec.field(list).texts()).forEach(request.putArray(list)::add);
    }
    spec.field("duration").duration().ifPresent(time -> request.put("duration", time.toString()));
    return request;
  }

  private static Optional<Gap> gapIn(Fact<?> fact) {
    return fact.fold(known -> Optional.empty(), Optional::of);
  }
}
