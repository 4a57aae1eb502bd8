package io.brprep.internal.cli;

import io.brprep.internal.admission.Admission;
import io.brprep.internal.admission.Bundled;
import io.brprep.internal.cluster.Cluster;
import io.brprep.internal.cluster.Selection;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.definition.SuppliedDefinition;
import io.brprep.internal.gate.EvidenceFile;
import io.brprep.internal.gate.Gate;
import io.brprep.internal.generation.GroupKind;
import io.brprep.internal.generation.Release;
import io.brprep.internal.input.Input;
import io.brprep.internal.input.Inputs;
import io.brprep.internal.input.KubernetesObject;
import io.brprep.internal.input.Kustomize;
import io.brprep.internal.preflight.Options;
import io.brprep.internal.preflight.Preflight;
import io.brprep.internal.preflight.Report;
import io.brprep.internal.preflight.Source;
import io.brprep.internal.preflight.WhatIf;
import io.brprep.internal.report.OutputFormat;
import io.brprep.internal.run.ClusterRun;
import io.brprep.internal.run.FileRun;
import io.brprep.internal.run.SavedPlanRun;
import io.brprep.internal.run.SitePods;
import io.brprep.internal.schema.Definition;
import io.brprep.internal.watch.SavedPlans;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One run, as the flags ask for it. Constructing it checks them. */
final class Invocation {
  private final Flags flags;
  private final ProcessContext process;
  private final Inputs inputs;
  private final Targets targets;
  private final Optional<String> namespace;
  private final Preflight preflight;
  private Optional<Connection> connection = Optional.empty();

  Invocation(Flags flags, ProcessContext process) {
    this.flags = flags;
    this.process = process;
    this.inputs = new Inputs(process.directory(), process.in(), flags.read.excludes);
    this.targets = Targets.of(flags, inputs);
    this.namespace = flags.cluster.namespace;
    Options options =
        new Options(
                flags.change.targetImage,
                flags.policy.operatorVersion,
                flags.policy.crd.map(
                    path -> inputs.single(path).parse(text -> definition(path, text))),
                flags.policy.admission == PolicyFlags.Admission.CORE,
                flags.policy.ignored(),
                terms(flags.gate),
                flags.gate.now.orElseGet(process.clock()::instant))
            .countingOnlyNew(flags.policy.newOnly)
            .applying(flags.change.apply(!targets.paths().isEmpty()));
    this.preflight = new Preflight(flags.change.whatIf.map(options::asking).orElse(options));
  }

  /** The operator's release has several definitions in one file; the one for groups judges. */
  private static Definition definition(String path, String text) {
    return KubernetesObject.allIn(text).stream()
        .map(KubernetesObject::document)
        .filter(document -> document.cursor().get("spec.names.kind").is(GroupKind.KIND))
        .findFirst()
        .map(document -> SuppliedDefinition.read(path, document.root()))
        .orElseThrow(
            () ->
                new UnusableException(
                    "no CustomResourceDefinition of " + GroupKind.KIND + " found for --crd"));
  }

  private Optional<Gate.Terms> terms(GateFlags gate) {
    if (gate.evidence.isPresent() && !gate.decide) {
      throw new UnusableException("--evidence is for --gate; pass that too");
    }
    if (!gate.isWanted()) {
      return Optional.empty();
    }
    return Optional.of(
        new Gate.Terms(
            gate.evidence.map(path -> inputs.single(path).parse(EvidenceFile::parse)),
            gate.maxBackupAge,
            gate.maxSnapshotAge,
            gate.maxEvidenceAge));
  }

  /** The cluster that the report was made from, if one was read. */
  Optional<Connection> connection() {
    return connection;
  }

  Report report() {
    if (flags.watch.plan.isPresent()) {
      SavedPlans.Saved saved = inputs.single(flags.watch.plan.get()).parse(SavedPlans::read);
      return withCluster(cluster -> new SavedPlanRun(preflight, cluster).of(saved));
    }
    Report report = targets.paths().isEmpty() ? withCluster(this::stored) : files();
    return report.under(preflight.options());
  }

  Report.Outcome convert(Release target) throws IOException {
    if (targets.paths().isEmpty()) {
      throw new UnusableException(
          "--convert-to reads files; for a live group, pipe kubectl get mfg NAME -o yaml into"
              + " kubectl brprep - --convert-to 1.8");
    }
    if (flags.change.live
        || flags.change.from.isPresent()
        || flags.change.targetImage.isPresent()
        || flags.change.whatIf.isPresent()
        || flags.gate.isWanted()
        || flags.output.format != OutputFormat.TEXT) {
      throw new UnusableException(
          "--convert-to prints manifests and no report; give --live, --from, --target-image,"
              + " --gate or -o to a second run on its output");
    }
    var admission =
        new Admission(preflight.options().definition().orElseGet(() -> Bundled.definition(target)));
    return new ConversionRun(process, admission, namespace.orElse("default"))
        .convert(expandedPaths(), Input.label(String.join(", ", targets.paths())));
  }

  private List<Input> expandedPaths() {
    if (flags.read.kustomize.isPresent()) {
      return rendered(flags.read.kustomize.get());
    }
    return targets.paths().stream().flatMap(path -> inputs.expand(path).stream()).toList();
  }

  /** With -k, an overlay is compared with its earlier self as that was rendered. */
  private List<Input> storedInputs(String old) {
    return flags.read.kustomize.isPresent() && inputs.holdsKustomization(old)
        ? rendered(old)
        : inputs.expand(old);
  }

  private List<Input> rendered(String folder) {
    return List.of(new Kustomize(process.directory(), process.environment()).render(folder));
  }

  private Report files() {
    List<Input> files = expandedPaths();
    if (flags.change.live) {
      return withCluster(
          cluster ->
              new FileRun(preflightIn(cluster), targets.paths(), files, namespace)
                  .against(cluster));
    }
    var run = new FileRun(preflight, targets.paths(), files, namespace);
    return flags
        .change
        .from
        .map(old -> run.from(old, storedInputs(old), flags.change.prune))
        .orElseGet(run::alone);
  }

  /** Only the cluster can tell which sites a drain hits. */
  private Preflight preflightIn(Cluster cluster) {
    return flags.change.whatIf.orElse(null) instanceof WhatIf.Drain drain
        ? new Preflight(preflight.options().asking(SitePods.onNode(drain.node(), cluster)))
        : preflight;
  }

  private Report stored(Cluster cluster) {
    var run = new ClusterRun(preflightIn(cluster), cluster);
    Selection selection = flags.read.selector.map(Selection::byLabels).orElse(Selection.ALL);
    if (flags.read.allNamespaces) {
      return run.everywhere(selection);
    }
    String chosen = namespace.orElse(cluster.namespace());
    return flags.read.isFleet()
        ? run.allIn(chosen, selection)
        : run.named(chosen, targets.groups());
  }

  /** An unusable cluster is a report too, so that a pipeline gets the format it asked for. */
  private Report withCluster(Function<Cluster, Report> run) {
    try (var opened = new Connection(flags.cluster, process)) {
      connection = Optional.of(opened);
      Report report = run.apply(opened.cluster()).withServerWarnings(opened.server().warnings());
      // Only a JSON report is kept for a later watch; one that begins now sees the hashes itself.
      boolean mayBeSaved = flags.output.format == OutputFormat.JSON && !flags.watch.follow;
      return mayBeSaved ? SitePods.withHashes(report, opened.cluster()) : report;
    } catch (UnusableException e) {
      return Report.failed(Source.CLUSTER.name(), e);
    }
  }
}
