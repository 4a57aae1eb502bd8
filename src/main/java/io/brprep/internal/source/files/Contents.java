package io.brprep.internal.source.files;

import com.google.common.base.Splitter;
import io.brprep.internal.bloodraven.release.GroupKind;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Spelling;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.objects.OutOfScope;
import io.brprep.internal.source.terraform.TerraformPlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The groups in one input, and what else it holds.
 *
 * @param groups what was made of each
 * @param kept those of the other objects that were asked for
 */
public record Contents<T>(
    List<T> groups,
    List<OutOfScope> others,
    List<KubernetesObject> kept,
    List<TerraformPlan> plans) {
  /**
   * Sorts out an input's objects. Each group is reduced as it is read.
   *
   * @throws UnusableException if it cannot be read whole, and may be meant as a group
   */
  public static <T> Contents<T> of(
      Input input,
      Function<KubernetesObject, T> reduce,
      Predicate<KubernetesObject> keep,
      ObjectCount count) {
    if (input.origin() == Input.Origin.PATCH) {
      return noManifest(input);
    }
    return input.parse(
        text -> {
          var contents =
              new Contents<T>(
                  new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
          boolean isManifest =
              ManifestText.read(
                  input.origin(),
                  text,
                  object -> contents.add(input, object, reduce, keep, count),
                  contents.plans::add);
          return isManifest ? contents : noManifest(input);
        });
  }

  /**
   * For a flag that takes manifests only.
   *
   * @throws UnusableException if the input is a Terraform plan
   */
  public void refusePlans(Input input, String flag) {
    if (!plans.isEmpty()) {
      throw new UnusableException(
          input.label()
              + ": a Terraform plan holds both sides of its change, and does not go with "
              + flag);
    }
  }

  private static <T> Contents<T> noManifest(Input input) {
    var file = new OutOfScope(input.name(), Optional.empty(), Optional.empty(), Optional.empty());
    return new Contents<>(List.of(), List.of(file), List.of(), List.of());
  }

  private void add(
      Input input,
      KubernetesObject object,
      Function<KubernetesObject, T> reduce,
      Predicate<KubernetesObject> keep,
      ObjectCount count) {
    boolean isGroup = isGroup(object);
    count.add(isGroup);
    if (isGroup) {
      groups.add(reduce.apply(object));
      return;
    }
    others.add(
        new OutOfScope(
            input.name(),
            Optional.of(object.apiVersion()),
            Optional.of(object.kind()),
            object.metadata().field("name").text()));
    if (keep.test(object)) {
      count.addCompared();
      kept.add(object.packed());
    }
  }

  /** A near miss is an error: calling it another kind would let a broken group pass unread. */
  private static boolean isGroup(KubernetesObject object) {
    if (Spelling.nearest(object.kind(), List.of(GroupKind.KIND)).isEmpty()) {
      return false;
    }
    List<String> apiVersion = Splitter.on('/').splitToList(object.apiVersion());
    String apiGroup = apiVersion.get(0);
    boolean nearGroup =
        apiVersion.size() == 1
            || Spelling.nearest(apiGroup, List.of(GroupKind.API_GROUP)).isPresent()
            || apiGroup.endsWith("." + GroupKind.API_GROUP);
    if (!nearGroup) {
      return false;
    }
    if (!object.kind().equals(GroupKind.KIND)) {
      throw object.fault(
          FieldPath.of("kind"),
          "there is no kind " + object.kind() + "; " + Spelling.didYouMean(GroupKind.KIND));
    }
    if (!apiGroup.equals(GroupKind.API_GROUP) || apiVersion.size() != 2) {
      throw object.fault(
          FieldPath.of("apiVersion"),
          "the apiVersion of a %s is %s/VERSION, not %s"
              .formatted(GroupKind.KIND, GroupKind.API_GROUP, object.apiVersion()));
    }
    return true;
  }
}
