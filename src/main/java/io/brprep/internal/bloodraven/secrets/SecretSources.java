package io.brprep.internal.bloodraven.secrets;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The objects of one input that are or make Secrets, by the Secret. */
public final class SecretSources {
  private final Map<ObjectId, SecretSource> deciding;
  private final Map<ObjectId, Set<SecretSource>> definitions;
  private final Map<String, List<SecretSource>> withoutNamespace;

  public SecretSources(List<SecretSource> sources) {
    deciding = SecretSource.bySecret(sources);
    definitions = sources.stream().collect(groupingBy(SecretSource::secret, toSet()));
    withoutNamespace =
        sources.stream()
            .filter(SecretSource::namesNoNamespace)
            .collect(groupingBy(source -> source.secret().name()));
  }

  public Set<ObjectId> secrets() {
    return deciding.keySet();
  }

  /** The source that is known to make this Secret. */
  public Optional<SecretSource> certain(ObjectId secret) {
    return Optional.ofNullable(deciding.get(secret));
  }

  /**
   * The source that makes this Secret, or else one without a namespace that would make it if a tool
   * such as Helm or kustomize put it there.
   */
  public Optional<SecretSource> possible(ObjectId secret) {
    return certain(secret)
        .or(() -> Optional.ofNullable(SecretSource.bySecret(unplaced(secret)).get(secret)));
  }

  /** All that {@link #possible} chooses from. Folders beside each other may each have their own. */
  public Set<SecretSource> definitionsOf(ObjectId secret) {
    return definitions.getOrDefault(secret, Set.copyOf(unplaced(secret)));
  }

  private List<SecretSource> unplaced(ObjectId secret) {
    return withoutNamespace.getOrDefault(secret.name(), List.of()).stream()
        .map(source -> source.in(secret.namespace()))
        .toList();
  }
}
