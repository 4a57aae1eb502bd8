package io.brprep.internal.bloodraven.change;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.SecretValues;
import io.brprep.internal.core.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Everything that an update edits.
 *
 * @param drifted the sites that will restart
 * @param undisturbed the others that run now and stay
 */
public record Change(List<Field> fields, Set<String> drifted, Set<String> undisturbed) {
  /**
   * One edited field.
   *
   * @param item the name of the site, profile or schedule that it is in, or empty
   * @param values its old and new value, if they are short and safe to show
   * @param from the old value, if there is one and it is a scalar that is safe to show
   * @param to the new value, likewise
   */
  public record Field(
      FieldPath path,
      String item,
      Optional<String> values,
      Cost cost,
      Optional<JsonNode> from,
      Optional<JsonNode> to) {
    /** One that has no old and new value of its own. */
    public Field(FieldPath path, String item, Optional<String> values, Cost cost) {
      this(path, item, values, cost, Optional.empty(), Optional.empty());
    }

    private static Field of(Edit edit, Cost cost) {
      Optional<String> shown = Change.values(edit);
      return new Field(
          edit.path(),
          edit.item(),
          shown,
          cost,
          Optional.of(edit.before()).filter(value -> shown.isPresent() && value.isValueNode()),
          Optional.of(edit.after()).filter(value -> shown.isPresent() && value.isValueNode()));
    }

    /** The others are Secrets, requests, and the objects that an operation touches. */
    public boolean isInSpec() {
      return path.isWithin(FieldPath.of("spec"));
    }
  }

  /** A group in both forms: its defaulted tree, and the model of that. */
  public record Side(JsonNode tree, Group group) {}

  public static Change between(Side stored, Side proposal) {
    Generation generation = proposal.group().release().generation();
    StayingSites stayingSites = StayingSites.of(stored.group(), proposal.group());
    List<Field> fields;
    if (stored.group().release().generation() != generation) {
      Cost cost =
          Cost.of(
                  ChangeClass.DESTRUCTIVE,
                  "operator 1.6 and later ones have no path between them in place; stored fields"
                      + " are pruned")
              .with(Cost.Effect.UNKNOWN)
              .remedy(
                  "Create a new cluster and group, with initFromBackup from an S3 dump and unused"
                      + " backup prefixes.");
      fields = List.of(new Field(FieldPath.of("spec"), "", Optional.empty(), cost));
    } else {
      var hashes = new HashChange(stored, proposal, stayingSites);
      Map<FieldPath, List<Field>> byBlock = new LinkedHashMap<>();
      for (Edit edit : SpecDiff.between(generation, stored.tree(), proposal.tree())) {
        Cost cost =
            CostTable.of(
                new EditInGroup(edit, stored.group(), proposal.group(), stayingSites, hashes));
        byBlock.computeIfAbsent(edit.block(), block -> new ArrayList<>()).add(Field.of(edit, cost));
      }
      fields =
          byBlock.entrySet().stream()
              .flatMap(block -> merged(block.getKey(), block.getValue()))
              .toList();
    }
    return of(fields, stayingSites.names());
  }

  /** With what changes beside the spec. */
  public Change plus(List<Field> more) {
    return more.isEmpty()
        ? this
        : of(
            Stream.concat(fields.stream(), more.stream()).toList(),
            Sets.union(drifted, undisturbed));
  }

  private static Change of(List<Field> fields, Set<String> staying) {
    Set<String> undisturbed = new LinkedHashSet<>(staying);
    fields.stream()
        .map(Field::cost)
        .filter(cost -> cost.effect() == Cost.Effect.RESTARTS)
        .forEach(cost -> cost.sites().removeFrom(undisturbed));
    return new Change(fields, Sets.difference(staying, undisturbed).immutableCopy(), undisturbed);
  }

  /** The worst class of any field, or nothing if nothing differs. */
  public Optional<ChangeClass> worst() {
    return fields.stream().map(field -> field.cost().changeClass()).max(Comparator.naturalOrder());
  }

  public List<Field> with(Cost.Effect effect) {
    return fields.stream().filter(field -> field.cost().effect() == effect).toList();
  }

  public boolean has(Cost.Manner manner) {
    return fields.stream().anyMatch(field -> field.cost().manner() == manner);
  }

  /** Whether each site that restarts gets another hash. */
  public boolean marksEveryRestart() {
    List<Field> hashed =
        fields.stream()
            .filter(field -> field.cost().manner() != Cost.Manner.WITHOUT_NEW_HASH)
            .toList();
    return of(hashed, drifted).undisturbed().isEmpty();
  }

  /** A block that is added or removed whole is one field, if all of it costs the same. */
  private static Stream<Field> merged(FieldPath block, List<Field> fields) {
    Field first = fields.get(0);
    return fields.size() > 1 && fields.stream().allMatch(field -> field.cost().equals(first.cost()))
        ? Stream.of(new Field(block, first.item(), Optional.empty(), first.cost()))
        : fields.stream();
  }

  private static Optional<String> values(Edit edit) {
    boolean hidden =
        !edit.declared()
            || SecretValues.hides(edit.path(), edit.before().asText())
            || SecretValues.hides(edit.path(), edit.after().asText());
    return hidden || edit.before().isContainerNode() || edit.after().isContainerNode()
        ? Optional.empty()
        : Optional.of(
            Words.abridge(edit.before().asText("unset"))
                + " -> "
                + Words.abridge(edit.after().asText("unset")));
  }
}
