package io.brprep.internal.pipeline.load;

import io.brprep.internal.assess.proposal.Manifest;
import io.brprep.internal.assess.proposal.Source;
import io.brprep.internal.core.AllCores;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.files.Contents;
import io.brprep.internal.source.files.Input;
import io.brprep.internal.source.files.KubernetesObject;
import io.brprep.internal.source.files.ObjectCount;
import io.brprep.internal.source.terraform.TerraformPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.io.FilenameUtils;

/**
 * The files whose groups a run judges.
 *
 * @param paths what the user named, for a message
 * @param namespace the one that the user asked for
 */
public record ProposedFiles(List<String> paths, List<Input> inputs, Optional<String> namespace) {
  static final String DEFAULT_NAMESPACE = "default";

  /** What was made of each group, and the other objects that were to be kept. */
  record Read<T>(List<T> groups, List<KubernetesObject> kept) {}

  /** For a comparison with --from, where a Terraform plan has no place. */
  <T> Read<T> read(
      String fallback, Function<Manifest, T> each, Predicate<KubernetesObject> keep, LoadLog log) {
    return read(fallback, each, Optional.empty(), keep, log);
  }

  /**
   * Reads the inputs on all cores. Each is read whole or not at all.
   *
   * @param fallback the namespace of a group that has none, if the user asked for none
   * @param eachPlan called for one Terraform plan after the other
   */
  <T> Read<T> read(
      String fallback,
      Function<Manifest, T> each,
      Optional<Function<TerraformChanges, List<T>>> eachPlan,
      Predicate<KubernetesObject> keep,
      LoadLog log) {
    log.skipsOf(inputs);
    var read = new Read<T>(new ArrayList<>(), new ArrayList<>());
    var count = new ObjectCount();
    // The cores only parse. What they found is added afterwards, in the order of the inputs.
    List<Runnable> additions =
        AllCores.map(
            inputs,
            input -> {
              try {
                Contents<T> contents =
                    Contents.of(
                        input, group -> each.apply(manifest(input, group, fallback)), keep, count);
                if (eachPlan.isEmpty()) {
                  contents.refusePlans(input, "--from");
                }
                return () -> {
                  read.groups().addAll(contents.groups());
                  for (TerraformPlan plan : contents.plans()) {
                    var changes = new TerraformChanges(this, input, plan, fallback);
                    read.groups().addAll(eachPlan.orElseThrow().apply(changes));
                  }
                  read.kept().addAll(contents.kept());
                  log.passOver(contents.others());
                };
              } catch (UnusableException e) {
                return () -> log.fail(input.name(), e);
              }
            });
    count.requireWithinLimits(); // one error for the run, and not one for each later file
    additions.forEach(Runnable::run);
    return read;
  }

  ProposedFiles with(List<Input> others) {
    return new ProposedFiles(paths, others, namespace);
  }

  void requireSome(List<?> groups, LoadLog log) {
    String named = String.join(", ", paths);
    log.requireSome(groups, named, Input.label(named));
  }

  Manifest manifest(Input input, KubernetesObject group, String fallback) {
    ObjectId id = group.id(namespace.orElse(fallback));
    if (namespace.isPresent() && !namespace.get().equals(id.namespace())) {
      throw group.fault(
          FieldPath.of("metadata", "namespace"),
          "the group is in namespace " + id.namespace() + ", but -n says " + namespace.get());
    }
    return new Manifest(
        Source.file(input.name()).within(scope(input, group)), id, group.document());
  }

  /**
   * A group is defined twice only within one file or directly in one folder, since sibling folders
   * are often for different clusters. A group with generateName is never a duplicate.
   */
  private static Optional<String> scope(Input input, KubernetesObject group) {
    if (group.metadata().field("name").text().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        input.origin() == Input.Origin.FOUND
            ? FilenameUtils.getFullPath(input.name())
            : input.name());
  }
}
