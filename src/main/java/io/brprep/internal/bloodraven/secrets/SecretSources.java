package io.brprep.internal.bloodraven.secrets;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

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

  /**
   * The contents of the other sources that may make this Secret. Folders beside each other may each
   * have their own, and nothing tells which is the group's.
   */
  public Set<List<JsonNode>> rivalsOf(ObjectId secret) {
    Optional<SecretSource> chosen = possible(secret);
    return Stream.concat(
            definitions.getOrDefault(secret, Set.of()).stream(), unplaced(secret).stream())
        .filter(source -> !chosen.equals(Optional.of(source)))
        .map(SecretSource::contents)
        .collect(toSet());
  }

  private List<SecretSource> unplaced(ObjectId secret) {
    return withoutNamespace.getOrDefault(secret.name(), List.of()).stream()
        .map(source -> source.in(secret.namespace()))
        .toList();
  }
}
