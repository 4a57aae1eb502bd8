package io.brprep.internal.bloodraven.admission;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.admission.crd.SuppliedDefinition;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Finding;
import io.brprep.internal.document.Documents;
import io.brprep.testing.Definitions;
import io.brprep.testing.DryRun;
import io.brprep.testing.Sample;
import io.brprep.testing.TestCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Edits valid groups at random and compares three verdicts: a real server's, the bundled
 * definition's and that of the server's definition when it is supplied. {@code -Dseeds=N} runs
 * more.
 *
 * <p>The server's definition is made from the bundled field table. So this tests how the table is
 * applied, and cannot fail for a row that is wrong about the operator.
 */
class DifferentialIT {
  private static final int SEEDS = Integer.getInteger("seeds", 60);
  private static final int REQUESTS_PER_SEED = 4;

  private final List<String> disagreements = new ArrayList<>();
  private int admitted;
  private int refused;
  private int forgiven;

  private record Judges(DryRun server, List<Admission> ours) {}

  @ParameterizedTest
  @EnumSource(Generation.class)
  void agreesWithTheServer(Generation generation) {
    ObjectNode crd = Definitions.crdWithRules(generation);
    var judges =
        new Judges(
            new DryRun("v" + generation.label() + ".differential.test", crd),
            List.of(
                new Admission(Bundled.definition(generation.release())),
                new Admission(SuppliedDefinition.read("the supplied definition", crd))));
    List<ObjectNode> bases = bases(generation);
    for (ObjectNode base : bases) {
      assertThat(compare(judges, base, Optional.empty(), "unedited")).isTrue();
    }
    for (int seed = 0; seed < SEEDS; seed++) {
      var random = new Random(seed * 7919L);
      ObjectNode base = bases.get(seed % 4 == 0 ? 1 : 0);
      creates(judges, generation, base, random, "seed " + seed);
      updates(judges, generation, base, random, "seed " + seed);
    }

    assertThat(disagreements).isEmpty();
    assertThat(List.of(admitted, refused)).allMatch(count -> count > SEEDS);
    assertThat(forgiven).as("updates admitted through ratcheting").isPositive();
  }

  private static List<ObjectNode> bases(Generation generation) {
    return List.of(Definitions.richGroup(generation), Sample.good(generation).tree());
  }

  private void creates(
      Judges judges, Generation generation, ObjectNode base, Random random, String seed) {
    for (int i = 0; i < REQUESTS_PER_SEED; i++) {
      var edits = new RandomEdits(generation, random, true);
      ObjectNode group =
          switch (random.nextInt(12)) {
            case 0 -> edits.ofName(base);
            case 1 -> edits.ofMetadata(base);
            default -> edits.ofSpec(base, 1 + random.nextInt(2));
          };
      compare(judges, group, Optional.empty(), seed + " " + edits.log());
    }
  }

  private void updates(
      Judges judges, Generation generation, ObjectNode base, Random random, String seed) {
    var damage = new RandomEdits(generation, random, false);
    ObjectNode old = damage.ofSpec(base, random.nextInt(3));
    old.withObject("/metadata").put("name", "stored");
    JsonNode stored = judges.server().store(old);
    old.set("spec", Documents.parse(stored.get("spec").toString()).get(0).root());
    boolean invalid = !verdict(judges.ours().get(0), old, Optional.empty()).rejections().isEmpty();
    for (int i = 0; i < REQUESTS_PER_SEED; i++) {
      var edits = new RandomEdits(generation, random, true);
      ObjectNode group = random.nextInt(8) == 0 ? edits.ofMetadata(old) : edits.ofSpec(old, 1);
      String story = seed + " stored " + damage.log() + " then " + edits.log();
      if (compare(judges, group, Optional.of(stored), story) && invalid) {
        forgiven++;
      }
    }
  }

  /** Notes any disagreement, and tells whether the server admits the group. */
  private boolean compare(
      Judges judges, ObjectNode group, Optional<JsonNode> stored, String story) {
    TestCluster.Response answer = judges.server().answer(group, stored);
    boolean admits = answer.status() < 300;
    admitted += admits ? 1 : 0;
    refused += admits ? 0 : 1;
    for (Admission admission : judges.ours()) {
      Admission.Verdict verdict = verdict(admission, group, stored);
      // Where an update keeps a malformed value, the bundled definition may miss a refusal, aloud.
      boolean inDoubt =
          admission.definition().bundled() && stored.isPresent() && !verdict.unchecked().isEmpty();
      boolean agrees =
          admits
              ? verdict.rejections().isEmpty() && (inDoubt || verdict.unchecked().isEmpty())
              : inDoubt || coversBlame(verdict.rejections(), answer.body());
      if (!agrees) {
        disagreements.add(
            "%n%s%n  the server: %s%n  %s: %s %s"
                .formatted(
                    story,
                    answer.body().path("message").asText("admitted"),
                    admission.definition().name(),
                    verdict.rejections().stream().map(Finding::message).toList(),
                    verdict.unchecked()));
      }
    }
    return admits;
  }

  private static Admission.Verdict verdict(
      Admission admission, ObjectNode group, Optional<JsonNode> stored) {
    return admission.judge(
        new Admission.Request(group, admission.defaulted(group), Fact.known(stored)));
  }

  /** Each of the nine is said once, however many places break it, so it may stand for several. */
  private static boolean coversBlame(List<Finding> rejections, JsonNode status) {
    return !rejections.isEmpty()
        && (rejections.stream().anyMatch(finding -> finding.rule().isCore())
            || status
                .at("/details/causes")
                .valueStream()
                .map(cause -> cause.path("field").asText().replace("<nil>", ""))
                .allMatch(
                    blamed ->
                        rejections.stream()
                            .anyMatch(each -> each.field().toString().startsWith(blamed))));
  }
}
