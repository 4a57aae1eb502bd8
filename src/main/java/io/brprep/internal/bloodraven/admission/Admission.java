package io.brprep.internal.bloodraven.admission;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.schema.Defaults;
import io.brprep.internal.kubernetes.schema.Schema;
import io.brprep.internal.kubernetes.schema.Walker;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Judges a create or an update of a group as an API server with this definition would. */
public record Admission(Definition definition) {
  private static final String UPDATE_RULES = "update-rules";
  private static final FieldPath STATUS = FieldPath.of("status");

  /** The refusals, in reporting order, and the rules that could not be judged. */
  public record Verdict(List<Finding> rejections, List<Unchecked> unchecked) {}

  /**
   * A create or an update.
   *
   * @param written the manifest as the user wrote it
   * @param proposal what would be stored, which after a merge can hold more
   * @param stored the group that it replaces; known to be empty for a create
   */
  public record Request(JsonNode written, Defaulted proposal, Fact<Optional<JsonNode>> stored) {}

  /** A group with its nulls dropped and this definition's defaults filled in. */
  public record Defaulted(JsonNode tree) {}

  public Defaulted defaulted(JsonNode group) {
    return new Defaulted(Defaults.apply(schemaOf(group), group));
  }

  /** The schema of the group's version or, if that is not served, of another. */
  public Schema schemaOf(JsonNode group) {
    return version(group).orElseGet(this::anyVersion).root();
  }

  /** All of admission. */
  public Verdict judge(Request request) {
    JsonNode written = request.written();
    Definition.Version version = version(written).orElseGet(this::anyVersion);
    List<Finding> findings = new ArrayList<>();
    if (version(written).isEmpty()) {
      findings.add(notServed(written));
    }
    // Only the manifest can bring an unknown field: what is stored was admitted once already.
    findings.addAll(UnknownFields.in(version.root(), Cursor.at(written)));
    findings.addAll(UnknownFields.in(Bundled.METADATA, Cursor.at(written).field("metadata")));
    var metadata =
        new Cursor(MetadataRules.decoded(request.proposal().tree()), FieldPath.of("metadata"));
    findings.addAll(Walker.walk(Bundled.METADATA, metadata, Optional.empty()).rejections());
    Walker.Result result = walk(version, request);
    findings.addAll(result.rejections());

    List<Unchecked> unchecked = new ArrayList<>();
    Stream.concat(result.skipped().stream(), unreadable(version, request, findings))
        .distinct()
        .forEach(gap -> unchecked.add(Unchecked.of(Rule.DEFINITION_RULE.id(), gap)));
    if (definition.generation() == Generation.V1_8 || !definition.bundled()) {
      request.stored().use(known -> {}, gap -> unchecked.add(Unchecked.of(UPDATE_RULES, gap)));
    }
    return new Verdict(
        definition.bundled()
            ? CoreRuleFindings.first(findings)
            : CoreRuleFindings.confirmedBy(findings, judgeCore(request).rejections()),
        unchecked);
  }

  /** The nine rules alone, which are always the bundled ones. */
  public Verdict judgeCore(Request request) {
    var version = new Definition.Version(Bundled.schema(definition.generation()), true);
    var completed = new Defaulted(Defaults.apply(version.root(), request.proposal().tree()));
    Walker.Result result =
        walk(version, new Request(request.written(), completed, request.stored()));
    return new Verdict(CoreRuleFindings.only(result.rejections()), List.of());
  }

  /** An update keeps the stored status, which a rule may read but the manifest cannot mend. */
  private static Walker.Result walk(Definition.Version version, Request request) {
    Optional<JsonNode> stored = stored(request).map(old -> Defaults.apply(version.root(), old));
    Walker.Result result =
        Walker.walk(
            version.root(),
            asReceived(request.proposal().tree(), stored, version),
            stored.map(old -> asReceived(old, stored, version)));
    return new Walker.Result(
        result.rejections().stream()
            .filter(finding -> !version.discardsStatus() || !finding.field().isWithin(STATUS))
            .toList(),
        result.skipped());
  }

  /**
   * Missing or mistyped values that an update is forgiven, because they are stored so. The server
   * still refuses it if a rule reads one, and the bundled rules have the operator's meaning but not
   * its text.
   */
  private Stream<Gap> unreadable(
      Definition.Version version, Request request, List<Finding> refused) {
    if (!definition.bundled() || stored(request).isEmpty()) {
      return Stream.empty();
    }
    Set<Finding> known = new HashSet<>(refused);
    Cursor proposal = asReceived(request.proposal().tree(), Optional.empty(), version);
    return Walker.walk(version.root(), proposal, Optional.empty()).rejections().stream()
        .filter(
            finding -> finding.rule() == Rule.WRONG_TYPE || finding.rule() == Rule.MISSING_FIELD)
        .filter(finding -> !known.contains(finding))
        .map(
            finding ->
                new Gap(
                    Gap.Cause.FAILED,
                    finding.field().toString(),
                    "missing or of the wrong type as stored, which fails any rule that reads it"));
  }

  private static Optional<JsonNode> stored(Request request) {
    return request.stored().fold(known -> known, gap -> Optional.empty());
  }

  /** A defaulted object as validation sees it: named, and with no status but the stored one. */
  private static Cursor asReceived(
      JsonNode group, Optional<JsonNode> stored, Definition.Version version) {
    ObjectNode copy = JsonNodeFactory.instance.objectNode().setAll((ObjectNode) group);
    if (version.discardsStatus()) {
      copy.remove("status");
      stored.map(old -> old.get("status")).ifPresent(status -> copy.set("status", status));
    }
    copy.set("metadata", MetadataRules.decoded(group));
    return Cursor.at(copy);
  }

  private Optional<Definition.Version> version(JsonNode group) {
    return Optional.ofNullable(
        definition.versions().get(GroupKind.versionIn(group.path("apiVersion").asText())));
  }

  private Definition.Version anyVersion() {
    return definition.versions().values().iterator().next();
  }

  private Finding notServed(JsonNode group) {
    return Rule.VERSION_NOT_SERVED.about(
        FieldPath.of("apiVersion"),
        "%s does not serve %s, only %s"
            .formatted(
                definition.name(),
                group.path("apiVersion").asText(),
                String.join(" and ", definition.versions().keySet())));
  }
}
