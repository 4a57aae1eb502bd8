package io.brprep.internal.assess.proposal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.admission.Admission;
import io.brprep.internal.bloodraven.admission.Bundled;
import io.brprep.internal.bloodraven.change.Change;
import io.brprep.internal.bloodraven.change.ChangeDigest;
import io.brprep.internal.bloodraven.change.Consequences;
import io.brprep.internal.bloodraven.change.HandEdits;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.group.decode.Groups;
import io.brprep.internal.bloodraven.group.decode.UnknownStates;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.bloodraven.rollout.Doubt;
import io.brprep.internal.bloodraven.rollout.Operation;
import io.brprep.internal.bloodraven.rollout.Transition;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.apply.Applied;
import io.brprep.internal.kubernetes.apply.Apply;
import io.brprep.internal.kubernetes.apply.ApplyFlags;
import io.brprep.internal.kubernetes.apply.Scale;
import io.brprep.internal.kubernetes.apply.SyncSettings;
import io.brprep.internal.kubernetes.apply.Target;
import io.brprep.internal.kubernetes.schema.Defaults;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Works out what applying a manifest would store, and has admission judge that. */
public final class Preparation {
  private static final Gap NO_STORED_GROUP =
      new Gap(Gap.Cause.NOT_GIVEN, "pass --from or --live", "no stored group was given");

  private final Manifest manifest;
  private final Counterpart counterpart;
  private final Options options;
  private final List<SyncSettings> settings;
  private final Release release;
  private final Grounds grounds;
  private final Admission admission;
  private final List<Unchecked> unchecked;
  private final List<Doubt> doubts = new ArrayList<>();

  public Preparation(
      Manifest manifest,
      Counterpart counterpart,
      OperatorChoice operator,
      Options options,
      List<SyncSettings> settings) {
    this.manifest = manifest;
    this.counterpart = counterpart;
    this.options = options;
    this.settings = settings;
    this.release = operator.release();
    this.grounds = operator.grounds();
    this.admission = operator.admission();
    this.unchecked = new ArrayList<>(operator.unchecked());
  }

  public Proposal proposal() {
    JsonNode written = manifest.tree();
    Optional<JsonNode> stored =
        counterpart instanceof Counterpart.Stored given
            ? Optional.of(given.group())
            : Optional.empty();
    Optional<Applied> applied = applied(written, stored);
    Admission.Defaulted merged = admission.defaulted(applied.map(Applied::object).orElse(written));
    JsonNode status = status();

    Change.Side declared = side(completed(merged), release, status);
    Optional<Image> target =
        declared.group().image().flatMap(image -> options.targetImage().map(image::retarget));
    if (target.isEmpty() && options.targetImage().isPresent()) {
      doubts.add(Doubt.Kind.NO_IMAGE.of(Group.IMAGE.toString()));
    }
    Admission.Defaulted retargeted = merged;
    if (target.isPresent()) {
      // The image is one more edit of the file, so it can conflict like any other.
      JsonNode edited = withImage(written, target.get());
      applied = applied(edited, stored);
      retargeted = admission.defaulted(applied.map(Applied::object).orElse(edited));
    }
    applied.flatMap(Applied::gap).ifPresent(gap -> note(gap, stored.isPresent()));
    Change.Side proposed =
        target.isPresent() ? side(completed(retargeted), release, status) : declared;
    Optional<Change.Side> running =
        counterpart instanceof Counterpart.AsRead
            ? Optional.of(declared)
            : stored.map(old -> storedSide(old, status));

    boolean recreated = stored.isPresent() && applied.flatMap(Applied::recreation).isPresent();
    Operation asked = operation(running);
    Operation operation = recreated ? new Operation.Recreate() : asked;
    boolean compared = stored.isPresent() || options.whatIf().isPresent();
    Optional<Change> change =
        running
            .filter(unused -> compared || target.isPresent())
            .map(
                old ->
                    // A group that is deleted goes through none of the edits.
                    Change.between(old, recreated ? old : proposed)
                        .plus(OperationFields.of(operation, old.group(), proposed.group())));
    if (change.isPresent() && !status.isObject() && !isAbsent(status)) {
      doubts.add(Doubt.Kind.MALFORMED_STATUS.of("status"));
    }
    UnknownStates.in(Cursor.at(status))
        .forEach(gap -> doubts.add(new Doubt.Unread(Doubt.Topic.PLAN, gap)));
    return new Proposal(
        new Proposal.Origin(manifest.source(), manifest.document().lines(), grounds),
        proposed.group(),
        declared.group().image(),
        running.map(
            old -> new Transition(old.group(), proposed.group(), change, operation, doubts)),
        compared,
        delivery(applied, running, proposed),
        operation.leavesNoGroup()
            ? new Admission.Verdict(List.of(), List.of())
            : judge(
                retargeted,
                applied.filter(Applied::isAlwaysCreated).isPresent() ? Optional.empty() : stored,
                applied.map(Applied::refusals).orElse(List.of())),
        mayBeLive()
            ? Optional.of(ChangeDigest.ofSpec(proposed.tree().path("spec")))
            : Optional.empty(),
        options
            .gate()
            .map(
                unused ->
                    DigestBasis.of(
                        running.map(Change.Side::tree), proposed.tree(), options.whatIf())));
  }

  private Proposal.Delivery delivery(
      Optional<Applied> applied, Optional<Change.Side> running, Change.Side proposed) {
    return new Proposal.Delivery(
        applied.map(Applied::method),
        applied
            .flatMap(Applied::withoutHandEdits)
            .map(
                last ->
                    HandEdits.undone(
                        release.generation(),
                        completed(admission.defaulted(last)),
                        running.orElseThrow().tree(),
                        proposed.tree()))
            .orElse(List.of()),
        applied.flatMap(Applied::recreation),
        applied.flatMap(Applied::passOver).filter(pass -> withholdsEdits(pass, running)),
        Map.of(),
        Set.of());
  }

  private boolean mayBeLive() {
    if (counterpart instanceof Counterpart.Stored given) {
      return given.live();
    }
    return counterpart instanceof Counterpart.Absent || !manifest.source().isFile();
  }

  /** Empty where nothing is applied: for a live group, or a file alone with no flag to say how. */
  private Optional<Applied> applied(JsonNode file, Optional<JsonNode> stored) {
    boolean alone = counterpart instanceof Counterpart.AsRead;
    if (!manifest.source().isFile() || (alone && options.apply() instanceof ApplyFlags.Unstated)) {
      return Optional.empty();
    }
    if (stored.filter(old -> releaseOf(old) != release).isPresent()) {
      return Optional.of(Applied.acrossGenerations(file));
    }
    boolean live = counterpart instanceof Counterpart.Stored given ? given.live() : !alone;
    List<SyncSettings> possible =
        settings.stream()
            .filter(
                each ->
                    each.mayDeliver(
                        manifest.source().name(), manifest.id().namespace(), stored.orElse(file)))
            .toList();
    var target =
        new Target(admission.schemaOf(file), List.of("spec"), stored, live, this::admits, possible);
    Scale<Consequences> scale =
        new Scale<>(
            object -> consequences(storedSide(stored.orElse(file), status()), object),
            Consequences.GRAVITY);
    return Optional.of(Apply.of(file, target, options.apply(), scale));
  }

  private Consequences consequences(Change.Side running, JsonNode object) {
    Change.Side proposed = side(completed(admission.defaulted(object)), release, status());
    Change change =
        Change.between(running, proposed)
            .plus(OperationFields.of(new Operation.Update(), running.group(), proposed.group()));
    return Consequences.of(change, running, proposed);
  }

  private boolean withholdsEdits(Applied.PassOver pass, Optional<Change.Side> running) {
    return !consequences(running.orElseThrow(), pass.withheld()).change().fields().isEmpty();
  }

  private boolean admits(JsonNode stored, JsonNode update) {
    var request =
        new Admission.Request(
            manifest.tree(), admission.defaulted(update), Fact.known(Optional.of(stored)));
    return admission.judge(request).rejections().isEmpty();
  }

  /** An update that could not be merged may change more than it seems to. */
  private void note(Gap gap, boolean updates) {
    if (updates && gap.cause().isSkip()) {
      doubts.add(new Doubt.Unread(Doubt.Topic.APPLY, gap));
    } else {
      unchecked.add(Unchecked.of(Words.id(Doubt.Topic.APPLY), gap));
    }
  }

  /** A group that the cluster holds was admitted once already, so it gets the nine rules only. */
  private Admission.Verdict judge(
      Admission.Defaulted proposal, Optional<JsonNode> stored, List<Finding> refusals) {
    var request =
        new Admission.Request(
            manifest.tree(),
            proposal,
            counterpart instanceof Counterpart.AsRead
                ? Fact.unknown(NO_STORED_GROUP)
                : Fact.known(stored));
    boolean full = manifest.source().isFile() && !options.coreOnly();
    Admission.Verdict verdict = full ? admission.judge(request) : admission.judgeCore(request);
    if (manifest.source().isFile() && !full) {
      unchecked.add(
          Unchecked.of(
                  Unchecked.ADMISSION,
                  new Gap(
                      Gap.Cause.NOT_GIVEN, "--admission core", "only the nine rules were applied"))
              .closingGate());
    }
    return new Admission.Verdict(
        Stream.concat(verdict.rejections().stream(), full ? refusals.stream() : Stream.empty())
            .toList(),
        Stream.concat(unchecked.stream(), verdict.unchecked().stream()).toList());
  }

  /** The stored group's status, or the one that the manifest carries when it stands for that. */
  private JsonNode status() {
    if (counterpart instanceof Counterpart.Stored given) {
      JsonNode own = given.group().path("status");
      return isAbsent(own) && !given.live() ? manifest.tree().path("status") : own;
    }
    return counterpart instanceof Counterpart.AsRead
        ? manifest.tree().path("status")
        : MissingNode.getInstance();
  }

  /** Generators write an empty object or null where there is no status. */
  private static boolean isAbsent(JsonNode status) {
    return status.isObject() ? status.isEmpty() : !Cursor.at(status).exists();
  }

  private Operation operation(Optional<Change.Side> running) {
    if (options.whatIf().isEmpty()) {
      return new Operation.Update();
    }
    if (running.isEmpty()) {
      throw new UnusableException("--what-if: " + manifest.id() + " is not stored yet");
    }
    return options.whatIf().get().on(running.get().group());
  }

  private Release releaseOf(JsonNode stored) {
    Generation generation = Bundled.generationOf(Cursor.at(stored));
    return generation == release.generation() ? release : generation.release();
  }

  private Change.Side storedSide(JsonNode stored, JsonNode status) {
    Release of = releaseOf(stored);
    return side(
        of == release
            ? completed(admission.defaulted(stored))
            : Defaults.apply(Bundled.schema(of.generation()), stored),
        of,
        status);
  }

  private Change.Side side(JsonNode tree, Release of, JsonNode status) {
    return new Change.Side(tree, Groups.from(manifest.id(), of, tree, status));
  }

  /** The bundled defaults fill what a supplied definition leaves open. */
  private JsonNode completed(Admission.Defaulted group) {
    return admission.definition().bundled()
        ? group.tree()
        : Defaults.apply(Bundled.schema(release.generation()), group.tree());
  }

  private static JsonNode withImage(JsonNode group, Image image) {
    ObjectNode copy = group.deepCopy();
    copy.withObjectProperty("spec").put("image", image.reference());
    return copy;
  }
}
