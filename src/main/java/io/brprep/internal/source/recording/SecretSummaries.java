package io.brprep.internal.source.recording;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.group.decode.Secrets;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.Secret;
import io.brprep.internal.kubernetes.values.TlsFiles;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** What brprep has worked out from a Secret, as the JSON that a recording has for its values. */
final class SecretSummaries {
  private static final String SUMMARY = "summary";

  private SecretSummaries() {}

  /** Any object but a Secret stays as it is. */
  static JsonNode toJson(JsonNode object) {
    Optional<Secret> secret = Secrets.inPlaceOfValues(object);
    if (secret.isEmpty()) {
      return object;
    }
    ObjectNode json = identity(object);
    write(secret.get(), json.putObject(SUMMARY));
    return json;
  }

  static JsonNode fromJson(Cursor object) {
    return Secrets.withoutValues(identity(object.node()), read(object.field(SUMMARY)));
  }

  private static ObjectNode identity(JsonNode secret) {
    return KeptFields.of(Resource.SECRETS).orElseThrow().fields().keptOf(secret);
  }

  private static void write(Secret secret, ObjectNode into) {
    new TreeSet<>(secret.keys()).forEach(into.putArray("keys")::add);
    new TreeSet<>(secret.emptyKeys()).forEach(into.putArray("emptyKeys")::add);
    secret
        .certificate()
        .ifPresent(
            certificate -> {
              ObjectNode json =
                  into.putObject("certificate")
                      .put("notBefore", certificate.notBefore().toString())
                      .put("notAfter", certificate.notAfter().toString());
              certificate.names().forEach(json.putArray("names")::add);
            });
    secret.tlsFiles().faults().forEach(into.putArray("tlsFaults")::add);
    secret.tlsFiles().trustedUntil().ifPresent(time -> into.put("trustedUntil", time.toString()));
    new TreeSet<>(secret.tooLongForReplication())
        .forEach(into.putArray("tooLongForReplication")::add);
    secret.written().ifPresent(time -> into.put("written", time.toString()));
    secret.issuedFor().ifPresent(name -> into.put("issuedFor", name));
  }

  private static Secret read(Cursor summary) {
    return new Secret(
        Set.copyOf(texts(summary.field("keys"))),
        Set.copyOf(texts(summary.field("emptyKeys"))),
        summary
            .field("certificate")
            .present()
            .map(
                certificate ->
                    new Secret.Certificate(
                        texts(certificate.field("names")),
                        RecordingReading.time(certificate.field("notBefore")),
                        RecordingReading.time(certificate.field("notAfter")))),
        new TlsFiles(
            texts(summary.field("tlsFaults")),
            summary.field("trustedUntil").present().map(RecordingReading::time)),
        Set.copyOf(texts(summary.field("tooLongForReplication"))),
        summary.field("written").present().map(RecordingReading::time),
        summary.field("issuedFor").text());
  }

  private static List<String> texts(Cursor list) {
    return RecordingReading.items(list).stream().map(RecordingReading::text).toList();
  }
}
