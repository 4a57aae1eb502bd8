package io.brprep.internal.kubernetes.objects;

import io.brprep.internal.kubernetes.values.TlsFiles;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What brprep keeps of a Secret: its keys, the public facts of its certificate, and the results of
 * judging its values. No value.
 *
 * @param certificate the first one in {@code tls.crt}, if that can be read
 * @param tooLongForReplication those of {@link #REPLICATION_PASSWORD_KEYS} whose value is too long
 * @param written when its data was last stored, if it is stored
 * @param issuedFor the name of the cert-manager Certificate that renews it
 */
public record Secret(
    Set<String> keys,
    Set<String> emptyKeys,
    Optional<Certificate> certificate,
    TlsFiles tlsFiles,
    Set<String> tooLongForReplication,
    Optional<Instant> written,
    Optional<String> issuedFor) {
  public static final List<String> TLS_KEYS = List.of("ca.crt", "tls.crt", "tls.key");
  public static final List<String> LOGIN_KEYS = List.of("username", "password");
  public static final List<String> OPERATOR_KEYS =
      List.of("username", "password", "MYSQL_ROOT_PASSWORD");

  public static final String REPLICATION_USER = "MYSQL_REPLICATION_USER";
  public static final String REPLICATION_PASSWORD = "MYSQL_REPLICATION_PASSWORD";

  /** The keys with which a replica may log in. */
  public static final List<String> REPLICATION_PASSWORD_KEYS =
      List.of(REPLICATION_PASSWORD, "password");

  /** In bytes. CHANGE REPLICATION SOURCE refuses a longer one, with error 3056. */
  public static final int LONGEST_REPLICATION_PASSWORD = 32;

  /** The DNS names and the period of validity. */
  public record Certificate(List<String> names, Instant notBefore, Instant notAfter) {
    public boolean covers(String host) {
      String wildcard = "*" + host.substring(Math.max(0, host.indexOf('.')));
      return names.stream()
          .anyMatch(name -> name.equalsIgnoreCase(host) || name.equalsIgnoreCase(wildcard));
    }
  }

  public boolean hasFilled(String key) {
    return keys.contains(key) && !emptyKeys.contains(key);
  }
}
