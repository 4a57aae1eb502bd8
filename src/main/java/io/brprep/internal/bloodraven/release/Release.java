package io.brprep.internal.bloodraven.release;

import java.util.List;

/** The operator's releases. 1.7 has the fields of 1.8, and some of the behaviour of 1.6. */
public enum Release {
  V1_6,
  V1_7,
  V1_8;

  /** Behaviour that the operator gained, with the release that brought it. */
  public enum Trait {
    /** Admission refuses dangling profile names, bad durations, addresses and site names. */
    STRICT_ADMISSION(V1_7),
    /** More mysqlConf keys are the operator's own, under any prefix. */
    FORCES_MORE_KEYS(V1_7),
    /** A replay onto a partial dump is refused, and keys that would break one are dropped. */
    GUARDS_REPLAY(V1_7),
    /** The application's account is reset to exactly its grants. */
    RESETS_GRANTS(V1_7),
    /** Secret values may not be empty, and S3 keys have no fallback. */
    STRICT_SECRETS(V1_7),
    /** A backup records the uid of its group. */
    STAMPS_BACKUPS(V1_7),
    /** A planned failover begins only once every site but the readers is up. */
    ADMITS_FAILOVERS(V1_7),
    ARCHIVES_ENCRYPTED_BINLOGS(V1_8),
    GROWS_CLAIMS(V1_8);

    private final Release since;

    Trait(Release since) {
      this.since = since;
    }
  }

  /** The release of a cluster whose newest version this is, and whose groups have these fields. */
  public static Release serving(String version, Generation fields) {
    return switch (version) {
      case "v1beta1" -> V1_8;
      case "v1alpha1" -> fields == Generation.V1_8 ? V1_7 : V1_6;
      default -> fields.release();
    };
  }

  public String label() {
    return name().substring(1).replace('_', '.');
  }

  public boolean has(Trait trait) {
    return compareTo(trait.since) >= 0;
  }

  public Generation generation() {
    return this == V1_6 ? Generation.V1_6 : Generation.V1_8;
  }

  /** The versions of {@link GroupKind#API_GROUP} that the release serves. */
  public List<String> servedVersions() {
    return this == V1_8 ? List.of("v1beta1", "v1alpha1") : List.of("v1alpha1");
  }

  /** The key of the taint that keeps applications off the nodes of a site that is not writable. */
  public String taintKey(String namespace, String group) {
    return generation()
        .either(
            "shipstream.io/db-readonly-" + group,
            namespace + ".db-readonly.bloodraven.shipstream.io/" + group);
  }
}
