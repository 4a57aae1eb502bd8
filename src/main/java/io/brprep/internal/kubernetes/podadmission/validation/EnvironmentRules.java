package io.brprep.internal.kubernetes.podadmission.validation;

import com.google.common.base.Splitter;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.values.Names;
import io.brprep.internal.kubernetes.values.Quantity;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rules for a container's env and envFrom. No message quotes a variable's value. */
final class EnvironmentRules {
  private static final Predicate<String> VARIABLE =
      Pattern.compile("[ -<>-~]++").asMatchPredicate();
  private static final String A_VARIABLE = "a variable's name: printable ASCII without =";
  private static final Predicate<String> KEY =
      Pattern.compile("(?!\\.$|\\.\\.)[-._a-zA-Z0-9]{1,253}").asMatchPredicate();
  private static final Predicate<String> RESOURCE =
      Pattern.compile("(limits|requests)\\.(cpu|memory|ephemeral-storage|hugepages-.*)")
          .asMatchPredicate();
  private static final Pattern SUBSCRIPT =
      Pattern.compile("metadata\\.(labels|annotations)\\['(.*)']");
  private static final Set<String> POD_FIELDS =
      Set.of(
          "metadata.name",
          "metadata.namespace",
          "metadata.uid",
          "spec.host",
          "spec.nodeName",
          "spec.serviceAccountName",
          "status.hostIP",
          "status.hostIPs",
          "status.podIP",
          "status.podIPs");
  private static final List<String> VALUE_SOURCES =
      List.of("fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef", "fileKeyRef");
  private static final List<String> BULK_SOURCES = List.of("configMapRef", "secretRef");

  private EnvironmentRules() {}

  static void check(Cursor container, Faults faults) {
    for (Cursor variable : container.field("env").items()) {
      faults.knowsOnly(variable, List.of("name", "value", "valueFrom"));
      faults.required(variable.field("name"), VARIABLE, A_VARIABLE);
      Cursor value = variable.field("value");
      if (value.exists() && !value.node().isTextual()) {
        faults.refuse(value, "must be a string, so put it in quotes");
      }
      if (variable.has("valueFrom")) {
        if (value.text().isPresent()) {
          faults.refuse(variable, "must not have both value and valueFrom");
        }
        checkSource(variable.field("valueFrom"), faults);
      }
    }
    for (Cursor source : container.field("envFrom").items()) {
      faults.optional(source.field("prefix"), VARIABLE, A_VARIABLE);
      faults.exactlyOne(source, BULK_SOURCES);
      BULK_SOURCES.forEach(
          kind ->
              source.field(kind).present().ifPresent(reference -> checkName(reference, faults)));
    }
  }

  private static void checkSource(Cursor source, Faults faults) {
    faults.exactlyOne(source, VALUE_SOURCES);
    if (source.has("fieldRef")) {
      faults.oneOf(source.get("fieldRef.apiVersion"), "v1");
      faults.required(
          source.get("fieldRef.fieldPath"),
          EnvironmentRules::isPodField,
          "a field that a variable can read");
    }
    if (source.has("resourceFieldRef")) {
      faults.required(source.get("resourceFieldRef.resource"), RESOURCE, "a request or a limit");
      checkDivisor(source.field("resourceFieldRef"), faults);
    }
    for (String kind : List.of("configMapKeyRef", "secretKeyRef")) {
      if (source.has(kind)) {
        checkName(source.field(kind), faults);
        faults.required(source.field(kind).field("key"), KEY, "a key: letters, digits, -, _ and .");
      }
    }
    if (source.has("fileKeyRef")) {
      faults.cannotJudge(source.field("fileKeyRef").path());
    }
  }

  /** A divisor is one whole unit. Zero stands for none. */
  private static void checkDivisor(Cursor reference, Faults faults) {
    Cursor divisor = reference.field("divisor");
    String units =
        reference.field("resource").textOrEmpty().endsWith(".cpu")
            ? "1m 1"
            : "1 1k 1M 1G 1T 1P 1E 1Ki 1Mi 1Gi 1Ti 1Pi 1Ei";
    if (divisor.exists()
        && Splitter.on(' ')
            .splitToStream("0 " + units)
            .map(Quantity::parse)
            .noneMatch(divisor.quantity()::equals)) {
      faults.refuse(divisor, "must be one of " + units.replace(" ", ", "));
    }
  }

  private static void checkName(Cursor reference, Faults faults) {
    faults.required(reference.field("name"), Names::isSubdomain, "the name of an object");
  }

  private static boolean isPodField(String path) {
    Matcher subscript = SUBSCRIPT.matcher(path);
    if (!subscript.matches()) {
      return POD_FIELDS.contains(path);
    }
    String key = subscript.group(2);
    return Names.isQualifiedName(
        subscript.group(1).equals("labels") ? key : key.toLowerCase(Locale.ROOT));
  }
}
