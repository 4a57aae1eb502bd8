package io.brprep.internal.bloodraven.admission.crd;

import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.schema.Format;
import io.brprep.internal.kubernetes.schema.Schema;
import java.util.Set;

/** The string formats of a definition: checked, skipped aloud, or ignored as the server does. */
final class Formats {
  /** What the server checks and {@link Format} does not, by name without hyphens. */
  private static final Set<String> SERVER_ONLY =
      Set.of(
          "bsonobjectid",
          "cidr",
          "creditcard",
          "duration",
          "email",
          "hexcolor",
          "hostname",
          "ipv6",
          "isbn",
          "isbn10",
          "isbn13",
          "k8slongname",
          "k8sshortname",
          "mac",
          "rgbcolor",
          "ssn",
          "uri",
          "uuid",
          "uuid3",
          "uuid4",
          "uuid5");

  private Formats() {}

  static void add(String format, Schema.Builder schema) {
    if (Format.named(format).isPresent()) {
      schema.format(format);
    } else if (SERVER_ONLY.contains(format.replace("-", ""))) {
      schema
          .format(format)
          .constraint(
              visit -> {
                if (isInDoubt(format, visit.value())) {
                  visit.skip(visit.value().path().shape(), "cannot check the format " + format);
                }
              });
    }
  }

  /** The format duration takes Go's syntax, and a looser one beside it. */
  private static boolean isInDoubt(String format, Cursor value) {
    return value.node().isTextual() && !(format.equals("duration") && value.duration().isPresent());
  }
}
