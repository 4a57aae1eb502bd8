package io.brprep.internal.source.cluster;

import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Pruning;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.List;
import java.util.Optional;

/**
 * A get or a list, without the options that only make it cheaper.
 *
 * @param name present for a get
 * @param partial whether the answer lacks objects or fields, so that it answers no other read
 */
public record Read(
    Resource resource,
    String namespace,
    Optional<String> name,
    String labels,
    String fields,
    boolean partial) {

  public static Read get(Resource resource, ObjectId id) {
    return new Read(resource, id.namespace(), Optional.of(id.name()), "", "", false);
  }

  public static Read all(Resource resource, String namespace) {
    return list(resource, namespace, Selection.ALL);
  }

  /** Of groups that are only neighbours of a run's, little more than the addresses is read. */
  public static Read list(Resource resource, String namespace, Selection selection) {
    boolean neighbours = resource == Resource.GROUPS && selection.pruning() == Pruning.NEIGHBOUR;
    return new Read(
        resource,
        namespace,
        Optional.empty(),
        selection.labels(),
        selection.fields(),
        neighbours || selection.sample().isPresent());
  }

  /** The lists whose answer holds this read's, narrowest first. */
  List<Read> wider() {
    return List.of(
        all(resource, namespace),
        list(resource, ObjectReader.NO_NAMESPACE, new Selection(labels, fields)),
        all(resource, ObjectReader.NO_NAMESPACE));
  }

  /** What is read, as a SKIP names it. */
  public String what() {
    return name.map(each -> resource.kind() + " " + each).orElse(resource.plural());
  }
}
