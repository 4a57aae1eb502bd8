package io.brprep.internal.cli;

import static io.brprep.internal.cli.FlagGroup.allOf;
import static io.brprep.internal.cli.FlagGroup.flags;
import static io.brprep.internal.cli.FlagGroup.oneOf;

/** The groups of flags that the rows of {@link Mode} share. */
final class FlagGroups {
  /** Stands among the flags for an operand that is a file, a folder or standard input. */
  static final String PATH = "PATH";

  /** Stands among the flags for an operand that names a live group. */
  static final String GROUP = "GROUP";

  /**
   * Any call may carry these, as it may the connection flags, so that a script can always pass
   * them.
   */
  static final FlagGroup EXEMPT = flags("--now", "--new-only");

  /** A mode that takes this flag reads the policy file, and uses the keys whose flags it takes. */
  static final FlagGroup POLICY = flags("--config");

  static final FlagGroup FILES =
      allOf(oneOf(flags(PATH, "--filename"), flags("--kustomize")), forFiles(flags("--exclude")));

  private static final FlagGroup LIVE_GROUPS =
      oneOf(flags(GROUP), flags("--all", "--all-namespaces", "--selector"));

  private static final FlagGroup OLD_FILES =
      allOf(flags("--from"), flags("--prune").onlyWith("--from"));

  private static final FlagGroup SERVER_SIDE =
      allOf(
          flags("--server-side"),
          flags("--field-manager", "--force-conflicts").onlyWith("--server-side"));

  /** How the files are applied. */
  private static final FlagGroup DELIVERY = forFiles(oneOf(SERVER_SIDE, flags("--applied-by")));

  static final FlagGroup RECORDING = oneOf(flags("--record"), flags("--replay"));

  /** The same flags, in a call that may also be offline. */
  private static final FlagGroup RECORDING_IF_LIVE =
      RECORDING.onlyWith("--live", GROUP, "--all", "--all-namespaces", "--selector");

  /** The groups to judge, and what is stored of them. */
  static final FlagGroup ANY_GROUPS =
      allOf(
          oneOf(FILES, LIVE_GROUPS),
          oneOf(forFiles(OLD_FILES), flags("--live")),
          DELIVERY,
          RECORDING_IF_LIVE);

  /** The same, where a cluster must be read. */
  static final FlagGroup GROUPS_IN_CLUSTER =
      allOf(oneOf(FILES.onlyWith("--live"), LIVE_GROUPS), flags("--live"), DELIVERY, RECORDING);

  static final FlagGroup OPERATION = oneOf(flags("--target-image"), flags("--what-if"));

  static final FlagGroup WAVES =
      allOf(flags("--waves"), flags("--wave-size").onlyWith("--waves"))
          .onlyWith("--live", GROUP, "--all", "--all-namespaces", "--selector");

  static final FlagGroup DEFINITION = flags("--operator-version", "--crd", "--admission");

  static final FlagGroup REPORT = flags("--output", "--color", "--ignore", "--fail-on");

  static final FlagGroup GATE =
      allOf(
          flags("--gate"),
          flags("--evidence", "--max-backup-age", "--max-snapshot-age", "--max-evidence-age")
              .onlyWith("--gate"));

  private FlagGroups() {}

  private static FlagGroup forFiles(FlagGroup group) {
    return group.onlyWith(PATH, "--kustomize");
  }
}
