package io.brprep.internal.bloodraven.release;

/** The two shapes of a group's spec, and the words in which they differ. */
public enum Generation {
  V1_6("1.6", "lbIP", "primary-candidate", "dr-only", "read-only"),
  V1_8("1.8", "loadBalancerIP", "PrimaryCandidate", "DisasterRecovery", "ReadOnly");

  private final String label;
  private final String address;
  private final String candidate;
  private final String disasterRecovery;
  private final String reader;

  Generation(
      String label, String address, String candidate, String disasterRecovery, String reader) {
    this.label = label;
    this.address = address;
    this.candidate = candidate;
    this.disasterRecovery = disasterRecovery;
    this.reader = reader;
  }

  public String label() {
    return label;
  }

  /** The site's field that holds its address. */
  public String address() {
    return address;
  }

  public String candidateRole() {
    return candidate;
  }

  public String disasterRecoveryRole() {
    return disasterRecovery;
  }

  public String readerRole() {
    return reader;
  }

  /** The name that this generation uses, of an old one and a new one. */
  public String either(String old, String renamed) {
    return this == V1_6 ? old : renamed;
  }

  /** A field that names a Secret, such as {@code appSecret}, which 1.8 ends with Name. */
  public String secretField(String old) {
    return either(old, old + "Name");
  }

  /** The restore source's field that names a MysqlBackup. */
  public String backupReference() {
    return either("mysqlBackupRef", "backupRef");
  }

  /** The latest release with this shape. */
  public Release release() {
    return this == V1_6 ? Release.V1_6 : Release.V1_8;
  }
}
