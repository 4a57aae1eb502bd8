package io.brprep.internal.core;

import java.util.Arrays;
import java.util.Optional;

/**
 * What can go unchecked, other than a {@link Rule}. An id is a promise to scripts, so a constant is
 * never renamed.
 */
public enum UncheckedTopic {
  ADMISSION(
      Conceals.REJECTS,
      "Only the nine rules were applied, so the API server may refuse more than the report says.",
      "Leave --admission at full."),
  API_VERSION(
      Conceals.REJECTS,
      "The manifest has a version of the API that this brprep does not know, so hazards and plans"
          + " assume the nearest operator that it does.",
      "Upgrade brprep, or check the plan against that operator's release notes."),
  DEFINITION(
      Conceals.REJECTS,
      "The cluster's CustomResourceDefinition could not be read, so the bundled one judged, and"
          + " the two may differ.",
      "Get the right to read it, or pass a copy with --crd."),
  UPDATE_RULES(
      Conceals.REJECTS,
      "Some edits are refused only as updates, which cannot be judged without the stored group.",
      "Pass the stored group with --live or --from."),
  APPLY(
      "What the apply would store could not be worked out in full, or depends on the tool that"
          + " delivers it. So the change may be overstated, or a conflict between field managers"
          + " may go unseen.",
      "Name the tool with --applied-by. Use --live, or save the stored group with"
          + " --show-managed-fields."),
  SECRETS(
      "The input brings a Secret that the operator hashes, and its values could not be compared"
          + " with the stored ones, so every site may restart.",
      "Plan for that with --what-if rotate=SECRET, or pass both Secrets in the clear."),
  PLAN(
      "Something that decides the steps is not known, so other sites may restart or be promoted"
          + " than the report says.",
      "Settle what the line names, or split the change, and plan again."),
  DEPLOYMENT_LEASE(
      Conceals.BLOCKERS,
      "The Leases could not be read, so an application's deployment may hold the rollout unseen.",
      "Use --live, with the right to list Leases in the group's namespace."),
  EVICTIONS(
      Conceals.DETAIL,
      "The nodes or their pods could not be read, so it is not known whom the taint evicts.",
      "Use --live, with the right to list nodes, and pods in all namespaces."),
  DISRUPTION_BUDGETS(
      Conceals.DETAIL,
      "The disruption budgets could not be read, so it is not known which the evictions break.",
      "Get the right to list PodDisruptionBudgets in all namespaces."),
  INPUT(
      "A file or a group of this run could not be read. It may be part of the change, so no gate"
          + " opens.",
      "Mend what the error names, or leave it out of the run."),
  STORED_GROUP(
      "The group of a saved plan is not in the cluster, so there was nothing to check.",
      "Read the watch's outcome: it waits for a group that is to be created, and has deviated if"
          + " the group was deleted."),
  TERRAFORM(
      "A Terraform plan does not give a value: it is known only after the apply, is marked as"
          + " sensitive, or was set by hand.",
      "Apply what the value depends on first, with -target, and plan again. Mark only secrets as"
          + " sensitive."),
  UNRENDERED(
      "A Helm release of MySQL or of the operator changes, and its groups exist only once the chart"
          + " is rendered.",
      "Render both sides with helm template, and compare those with --from."),
  OPERATOR_DEPLOYMENT(
      "The operator's own Deployment changes. A new operator can restart the sites of every group.",
      "Plan it against the cluster with -A --what-if operator=VERSION."),
  HOLDER_DELETED(
      "The change deletes a group's Namespace or the definition of all groups. That deletes the"
          + " groups too, which their own reports do not show.",
      "Keep that object in the input, or see what is lost with --what-if delete."),
  KUSTOMIZE(
      "A kustomization may edit a group or its Secrets, and the result exists only once it is"
          + " rendered.",
      "Check the overlay with -k.");

  /** What may hide behind a topic, which decides the thresholds of --fail-on that it misses. */
  enum Conceals {
    /** Any part of the change, and so anything. */
    CHANGE,
    REJECTS,
    BLOCKERS,
    /** Only a part of the plan's description. The checks that need it are skipped by themselves. */
    DETAIL
  }

  private final Conceals conceals;
  private final String reason;
  private final String remedy;

  UncheckedTopic(String reason, String remedy) {
    this(Conceals.CHANGE, reason, remedy);
  }

  UncheckedTopic(Conceals conceals, String reason, String remedy) {
    this.conceals = conceals;
    this.reason = reason;
    this.remedy = remedy;
  }

  static Optional<UncheckedTopic> withId(String id) {
    return Arrays.stream(values()).filter(topic -> topic.id().equals(id)).findFirst();
  }

  Conceals conceals() {
    return conceals;
  }

  public String id() {
    return Words.id(this);
  }

  public String reason() {
    return reason;
  }

  public String remedy() {
    return remedy;
  }
}
