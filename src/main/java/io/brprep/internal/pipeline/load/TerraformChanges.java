package io.brprep.internal.pipeline.load;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.brprep.internal.assess.proposal.Counterpart;
import io.brprep.internal.assess.proposal.Manifest;
import io.brprep.internal.assess.proposal.PlannedProposals;
import io.brprep.internal.assess.proposal.Proposal;
import io.brprep.internal.assess.proposal.Proposer;
import io.brprep.internal.bloodraven.admission.InstalledDefinition;
import io.brprep.internal.bloodraven.secrets.SecretSource;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UncheckedTopic;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.core.Withheld;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.apply.ApplyFlags;
import io.brprep.internal.kubernetes.apply.Tool;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.OutOfScope;
import io.brprep.internal.source.cluster.StoredObjects;
import io.brprep.internal.source.files.Input;
import io.brprep.internal.source.files.KubernetesObject;
import io.brprep.internal.source.terraform.PlannedObject;
import io.brprep.internal.source.terraform.TerraformPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The groups of a Terraform plan, each against its own earlier self or against the cluster.
 *
 * @param fallback the namespace of an object that has none, if the user asked for none
 */
record TerraformChanges(ProposedFiles files, Input input, TerraformPlan plan, String fallback) {
  /** What a group of the plan is compared with, and how its manifest becomes a proposal. */
  private interface Comparison {
    Optional<JsonNode> stored(PlannedObject group, ObjectId id);

    Proposal propose(PlannedObject group, Optional<JsonNode> stored);
  }

  /**
   * The groups as the plan has them, with its Secrets.
   *
   * @param changedSecrets those that any plan of the run changes
   */
  List<Proposal> offline(Proposer asked, Set<ObjectId> changedSecrets, LoadLog log) {
    // Whatever other tools have left on an object, it is Terraform that applies or deletes it here.
    Proposer proposer =
        asked.options().apply() instanceof ApplyFlags.Unstated
            ? new Proposer(asked.options().applying(new ApplyFlags.By(Tool.TERRAFORM)))
            : asked;
    var comparison =
        new Comparison() {
          @Override
          public Optional<JsonNode> stored(PlannedObject group, ObjectId id) {
            // A resource that forgets one object and creates another has nothing before the new
            // one.
            return Optional.of(group.before())
                .filter(before -> PlannedObject.isGroup(before) && idOf(before).equals(id));
          }

          @Override
          public Proposal propose(PlannedObject group, Optional<JsonNode> stored) {
            Manifest manifest = manifest(group.after(), withDrift(group));
            return proposer.propose(manifest, Counterpart.of(manifest, stored, false));
          }
        };
    List<Proposal> proposals = proposals(comparison, proposer, log);
    return new InputSecrets(othersAfter(), fallback, proposals, proposer.options().apply())
        .doubting(unknownSecrets())
        .doubting(inOtherPlans(changedSecrets, proposals))
        .against(others(PlannedObject::before), true);
  }

  /** The manifests that the plan sends, against what the cluster stores now. */
  List<Proposal> live(
      Proposer proposer,
      Supplier<InstalledDefinition> installed,
      StoredObjects cluster,
      LoadLog log) {
    var comparison =
        new Comparison() {
          @Override
          public Optional<JsonNode> stored(PlannedObject group, ObjectId id) {
            if (group.concealed()) {
              throw new UnusableException(
                  "the group has sensitive values, which --live would show; leave --live out");
            }
            return cluster.require(
                requireNonNull(cluster.objects(Resource.GROUPS, List.of(id)).get(id)));
          }

          @Override
          public Proposal propose(PlannedObject group, Optional<JsonNode> stored) {
            Manifest manifest = manifest(group.manifest(), group.withheld());
            return proposer.propose(
                manifest, Counterpart.of(manifest, stored, true), installed.get());
          }
        };
    return proposals(comparison, proposer, log);
  }

  /** The objects that are no groups, as they will be. */
  List<KubernetesObject> othersAfter() {
    return others(PlannedObject::after);
  }

  /** The objects that are no groups, and that the plan deletes or replaces. */
  List<KubernetesObject> othersDeleted() {
    return others(object -> object.fate().deletes() ? object.before() : MissingNode.getInstance());
  }

  /** The Secrets whose values the plan does not have. */
  Map<ObjectId, Gap> unknownSecrets() {
    Map<ObjectId, Gap> unknown = new HashMap<>();
    for (PlannedObject object : plan.objects()) {
      if (object.isUncertain()) {
        secretOf(object)
            .ifPresent(
                id ->
                    unknown.put(
                        id,
                        new Gap(
                            Gap.Cause.FAILED,
                            "secret " + id,
                            "the plan does not have its values")));
      }
    }
    return unknown;
  }

  /** The Secrets that the plan writes or deletes. */
  List<ObjectId> changedSecrets() {
    return changing().flatMap(object -> secretOf(object).stream()).toList();
  }

  /** Two plans may be for two clusters, so another plan's Secret is only a doubt. */
  private Map<ObjectId, Gap> inOtherPlans(Set<ObjectId> changedSecrets, List<Proposal> proposals) {
    Set<ObjectId> own =
        plan.objects().stream().flatMap(object -> secretOf(object).stream()).collect(toSet());
    Map<ObjectId, Gap> doubts = new HashMap<>();
    for (Proposal proposal : proposals) {
      for (ObjectId id : InputSecrets.namedBy(proposal.group())) {
        if (changedSecrets.contains(id) && !own.contains(id)) {
          doubts.put(
              id,
              new Gap(
                  Gap.Cause.FAILED,
                  "secret " + id,
                  "another plan changes it; if both are for one cluster, pass --live"));
        }
      }
    }
    return doubts;
  }

  private Optional<ObjectId> secretOf(PlannedObject object) {
    return SecretSource.of(idOf(object.latest()), object.latest()).map(SecretSource::secret);
  }

  private Stream<PlannedObject> changing() {
    return plan.objects().stream().filter(object -> object.fate() != PlannedObject.Fate.STAYS);
  }

  private List<Proposal> proposals(Comparison comparison, Proposer proposer, LoadLog log) {
    noteTheRest(log);
    List<Proposal> proposals = new ArrayList<>();
    for (PlannedObject object : plan.objects()) {
      try {
        if (object.concernsAGroup() && !isUnidentified(object)) {
          proposals.addAll(proposalsOf(object, comparison, proposer));
        }
      } catch (UnusableException e) {
        log.fail(
            input.name(),
            new UnusableException(
                input.label() + ": " + object.address() + ": " + e.getMessage(), e));
      }
    }
    return proposals;
  }

  private List<Proposal> proposalsOf(
      PlannedObject group, Comparison comparison, Proposer proposer) {
    if (!group.fate().deletes()) {
      Optional<JsonNode> stored = comparison.stored(group, idOf(group.after()));
      return List.of(PlannedProposals.allowingForWithheld(comparison.propose(group, stored)));
    }
    Optional<Proposal> deletion =
        comparison
            .stored(group, idOf(group.before()))
            .map(stored -> proposer.deletion(deleted(stored)));
    Optional<Proposal> create =
        PlannedObject.isGroup(group.after())
            ? Optional.of(
                PlannedProposals.allowingForWithheld(comparison.propose(group, Optional.empty())))
            : Optional.empty();
    if (deletion.isPresent()
        && create.isPresent()
        && idOf(group.before()).equals(idOf(group.after()))) {
      return List.of(PlannedProposals.replacement(deletion.get(), create.get()));
    }
    return Stream.concat(deletion.stream(), create.stream()).toList();
  }

  /** Lists the other resources, with a SKIP for each that may be a group or may change one. */
  private void noteTheRest(LoadLog log) {
    Set<String> groups = new HashSet<>();
    for (PlannedObject object : plan.objects()) {
      if (isUnidentified(object)) {
        log.skip(
            new Unchecked(
                UncheckedTopic.TERRAFORM.id(),
                Gap.Cause.FAILED,
                object.address() + " may be a group, and is known only after the apply"));
      } else if (object.concernsAGroup()) {
        groups.add(object.address());
      } else if (object.fate() != PlannedObject.Fate.STAYS) {
        UnrenderedChanges.skipFor(
                List.of(object.before(), object.after()), "is " + Words.id(object.fate()))
            .ifPresent(log::skip);
      }
    }
    UnrenderedChanges.ofValues(
            plan.objects().stream()
                .filter(object -> object.fate() == PlannedObject.Fate.STAYS)
                .map(PlannedObject::latest)
                .toList(),
            changing().map(PlannedObject::latest).toList())
        .forEach(log::skip);
    List<ObjectId> staying =
        plan.objects().stream()
            .filter(object -> PlannedObject.isGroup(object.before()) && !object.fate().deletes())
            .map(object -> idOf(object.before()))
            .toList();
    GroupHolders.skips(othersDeleted(), staying).forEach(log::skip);
    log.passOver(
        plan.resources().stream()
            .filter(resource -> !groups.contains(resource.address()))
            .map(
                resource ->
                    new OutOfScope(
                        input.name(),
                        Optional.empty(),
                        Optional.of(resource.type()),
                        Optional.of(resource.address())))
            .toList());
  }

  /** Whether the plan cannot tell the object's kind or, for a new group, which group it is. */
  private static boolean isUnidentified(PlannedObject object) {
    JsonNode latest = object.latest();
    if (!latest.has("kind") || !latest.has("apiVersion")) {
      return object.isUncertain();
    }
    return object.concernsAGroup()
        && Stream.of("name", "namespace")
            .anyMatch(
                field ->
                    !latest.path("metadata").has(field)
                        && object.withheld().includes(FieldPath.of("metadata", field)));
  }

  private static Withheld withDrift(PlannedObject group) {
    if (!group.drifted()) {
      return group.withheld();
    }
    var gap =
        new Gap(
            Gap.Cause.FAILED,
            "pass --live",
            "the apply also undoes a hand edit, which the plan does not show");
    return new Withheld(
        group.withheld().places(),
        Stream.concat(group.withheld().gaps().stream(), Stream.of(gap)).toList());
  }

  private Manifest manifest(JsonNode group, Withheld withheld) {
    Manifest read = files.manifest(input, KubernetesObject.of(group), fallback);
    return new Manifest(read.source().withholding(withheld), read.id(), read.document());
  }

  /** A group that goes is no second definition of one that another resource creates. */
  private Manifest deleted(JsonNode group) {
    Manifest read = manifest(group, Withheld.NOTHING);
    return new Manifest(read.source().within(Optional.empty()), read.id(), read.document());
  }

  private List<KubernetesObject> others(Function<PlannedObject, JsonNode> side) {
    return plan.objects().stream()
        .map(side)
        .filter(object -> object.isObject() && !PlannedObject.isGroup(object))
        .map(KubernetesObject::of)
        .toList();
  }

  private ObjectId idOf(JsonNode object) {
    return KubernetesObject.of(object).id(files.namespace().orElse(fallback));
  }
}
