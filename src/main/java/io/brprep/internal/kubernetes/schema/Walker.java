package io.brprep.internal.kubernetes.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Rule;
import io.brprep.internal.document.Cursor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Validates a defaulted value against a schema, whichever definition that came from. Where the
 * server would stop at the first stage that fails, this goes on and judges all that it can.
 */
public final class Walker {
  private final List<Finding> rejections = new ArrayList<>();
  private final List<Gap> skipped = new ArrayList<>();
  private final List<Finding> repeats = new ArrayList<>();

  private Walker() {}

  /** What a walk found. */
  public record Result(List<Finding> rejections, List<Gap> skipped) {}

  /** Judges a value that is created or, given the stored one, updated. */
  public static Result walk(Schema schema, Cursor value, Optional<Cursor> stored) {
    var walker = new Walker();
    walker.new Place(schema, value, stored, null).judge();
    // The server stops looking for repeats once an object is stored with one.
    if (!walker.repeats.isEmpty() && stored.filter(old -> hasRepeats(schema, old)).isEmpty()) {
      walker.rejections.addAll(walker.repeats);
    }
    return new Result(walker.rejections, walker.skipped);
  }

  private static boolean hasRepeats(Schema schema, Cursor value) {
    var walker = new Walker();
    walker.new Place(schema, value, Optional.empty(), null).judge();
    return !walker.repeats.isEmpty();
  }

  private final class Place implements Visit {
    private final Schema schema;
    private final Cursor value;
    private final Optional<Cursor> stored;
    private final @Nullable Place parent;
    private @Nullable Boolean unchanged;
    private boolean malformed;

    Place(Schema schema, Cursor value, Optional<Cursor> stored, @Nullable Place parent) {
      this.schema = schema;
      this.value = value;
      this.stored = stored;
      this.parent = parent;
    }

    void judge() {
      JsonNode node = value.node();
      if (node.isNull() && schema.is(Schema.Trait.NULLABLE)) {
        // The server lets no null be one of a set of choices.
        if (schema.keywords().stream().anyMatch(Keyword.Choice.class::isInstance)) {
          fault(Rule.INVALID_VALUE.about(value.path(), "must not be null"));
        }
        return;
      }
      if (!schema.type().admits(node) && !passesForFormattedText(node)) {
        fault(wrongType());
        if (!malformed) {
          // The schema's error is forgiven, but not that of a rule which then reads the value.
          checkConstraints();
        }
        return;
      }
      for (Keyword keyword : schema.keywords()) {
        Optional<String> fault = keyword.fault(node);
        if (fault.isPresent()) {
          fault(keyword.rule().about(value.path(), Values.masking(value, fault.get())));
        }
      }
      if (node.isObject()) {
        judgeFields();
      } else if (node.isArray() && schema.type() == Type.LIST) {
        judgeItems();
      }
      checkConstraints();
    }

    private void checkConstraints() {
      for (Constraint constraint : schema.constraints()) {
        constraint.check(this);
      }
    }

    /** A quirk of the server's type check. */
    private boolean passesForFormattedText(JsonNode node) {
      return node.isArray() && schema.type() == Type.STRING && !schema.format().isEmpty();
    }

    private Finding wrongType() {
      Finding finding =
          Rule.WRONG_TYPE.about(
              value.path(),
              "must be "
                  + schema.type().description()
                  + ", not "
                  + Values.masking(value, Values.show(value.node())));
      if (value.node().isTextual()
          && (schema.type() == Type.INTEGER || schema.type() == Type.BOOLEAN)) {
        return finding.withRemedy(
            "Write " + schema.type().description() + ", without quotes or a unit.");
      }
      boolean unquoted = value.node().isNumber() || value.node().isBoolean();
      return unquoted && schema.type().admits(TextNode.valueOf(""))
          ? finding.withRemedy(
              "Put the value in quotes; without them YAML reads a number, or a word such as ON or"
                  + " no as a boolean.")
          : finding;
    }

    private void judgeFields() {
      for (String name : schema.required()) {
        if (!value.node().has(name)) {
          fault(Rule.MISSING_FIELD.about(value.path().field(name), "is required"));
        }
      }
      for (Map.Entry<String, JsonNode> field : value.node().properties()) {
        Optional<Schema> declared = schema.field(field.getKey());
        if (declared.isPresent()) {
          Optional<Cursor> twin =
              stored.isEmpty() ? stored : stored.get().field(field.getKey()).present();
          new Place(declared.get(), value.field(field), twin, this).judge();
        }
      }
    }

    private void judgeItems() {
      boolean keyed = schema.is(Schema.Trait.KEYED);
      Map<Object, Cursor> storedByKey =
          stored.map(old -> Ratchet.twins(schema, old)).orElse(Map.of());
      Map<Object, Integer> occurrences = new HashMap<>();
      for (Cursor item : value.items()) {
        Optional<Cursor> twin = Optional.empty();
        if (schema.is(Schema.Trait.SET) || (keyed && item.node().isObject())) {
          Object identity = schema.identity(item.node());
          twin = Optional.ofNullable(storedByKey.get(identity));
          if (occurrences.merge(identity, 1, Integer::sum) == 2) {
            Cursor key = schema.keys().size() == 1 ? item.field(schema.keys().get(0)) : item;
            repeats.add(Rule.DUPLICATE_ENTRY.about(key.path(), "repeats an earlier entry"));
          }
        }
        new Place(schema.item(), item, twin, this).judge();
      }
    }

    /** A schema error, which also explains why a rule above could not read its value. */
    private void fault(Finding finding) {
      if (!isUnchanged()) {
        rejections.add(finding);
        for (Place place = this; place != null; place = place.parent) {
          place.malformed = true;
        }
      }
    }

    /** A value without a stored twin is unchanged if its parent is. The root never is. */
    private boolean isUnchanged() {
      if (unchanged == null) {
        unchanged =
            parent != null
                && stored
                    .map(old -> Ratchet.isUnchanged(schema, value.node(), old.node()))
                    .orElseGet(parent::isUnchanged);
      }
      return unchanged;
    }

    @Override
    public Cursor value() {
      return value;
    }

    @Override
    public Schema schema() {
      return schema;
    }

    @Override
    public Optional<Cursor> stored() {
      return stored;
    }

    @Override
    public void refuse(Finding finding) {
      if (!isUnchanged()) {
        rejections.add(finding);
      }
    }

    @Override
    public void refuseAlways(Finding finding) {
      rejections.add(finding);
    }

    @Override
    public void refuseAsUnreadable(Finding finding) {
      if (!malformed) {
        rejections.add(finding);
      }
    }

    @Override
    public void skip(String what, String why) {
      skipped.add(new Gap(Gap.Cause.FAILED, what, why));
    }
  }
}
