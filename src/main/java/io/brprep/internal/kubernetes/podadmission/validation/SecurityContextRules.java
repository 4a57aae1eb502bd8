package io.brprep.internal.kubernetes.podadmission.validation;

import io.brprep.internal.document.Cursor;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rules for the securityContext of a container or of a pod. */
public final class SecurityContextRules {
  private static final Predicate<String> SYSCTL =
      Pattern.compile(
              "(?=.{1,253}$)([a-z0-9]([-_a-z0-9]*[a-z0-9])?[./])*[a-z0-9]([-_a-z0-9]*[a-z0-9])?")
          .asMatchPredicate();

  private SecurityContextRules() {}

  /** A field that only the other kind of context has is absent, so one list serves both. */
  public static void check(Cursor context, Faults faults) {
    Stream.concat(
            Stream.of("runAsUser", "runAsGroup", "fsGroup").map(context::field),
            context.field("supplementalGroups").items().stream())
        .forEach(id -> faults.within(id, 0, Integer.MAX_VALUE));
    faults.oneOf(context.field("fsGroupChangePolicy"), "Always", "OnRootMismatch");
    faults.oneOf(context.field("supplementalGroupsPolicy"), "Merge", "Strict");
    List<Cursor> sysctls =
        context.field("sysctls").items().stream().map(sysctl -> sysctl.field("name")).toList();
    sysctls.forEach(name -> faults.required(name, SYSCTL, "the name of a sysctl"));
    faults.distinct(sysctls.stream());
    if (context.field("allowPrivilegeEscalation").isFalse()
        && (context.field("privileged").isTrue()
            || context.get("capabilities.add").texts().contains("CAP_SYS_ADMIN"))) {
      faults.refuse(
          context.field("allowPrivilegeEscalation"),
          "cannot be false with privileged or CAP_SYS_ADMIN");
    }
    faults.optional(
        context.field("procMount"),
        "Default"::equals,
        "Default, which a pod needs that shares the node's users");
    checkProfile(context.field("seccompProfile"), faults);
    faults.optional(
        context.get("seccompProfile.localhostProfile"),
        MountRules::staysInside,
        "a relative path without ..");
    checkProfile(context.field("appArmorProfile"), faults);
    if (context.has("windowsOptions")) {
      faults.cannotJudge(context.field("windowsOptions").path());
    }
  }

  private static void checkProfile(Cursor profile, Faults faults) {
    if (!profile.exists()) {
      return;
    }
    Cursor type = profile.field("type");
    faults.required(
        type,
        List.of("Localhost", "RuntimeDefault", "Unconfined")::contains,
        "one of Localhost, RuntimeDefault, Unconfined");
    if (type.is("Localhost") != profile.has("localhostProfile")) {
      faults.refuse(
          profile.field("localhostProfile"),
          "must be set for the type Localhost, and for no other");
    }
  }
}
