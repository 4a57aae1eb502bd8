package io.brprep.internal.bloodraven.secrets;

import io.brprep.internal.bloodraven.group.HashedSecrets;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.apply.ApplyFlags;
import io.brprep.internal.kubernetes.objects.Secret;
import java.util.Optional;
import java.util.Set;

/**
 * What applying the input does to one Secret. It holds no value, and no hash of one.
 *
 * @param changedKeys those that are known to be added, removed or given another value
 * @param doubt why others may change too
 * @param deletes whether the Secret is stored now, and gone afterwards
 * @param after the Secret as the checks are to see it
 */
public record SecretUpdate(
    Set<String> changedKeys, Optional<Gap> doubt, boolean deletes, Fact<Optional<Secret>> after) {
  static final SecretUpdate DELETION =
      new SecretUpdate(Set.of(), Optional.empty(), true, Fact.known(Optional.empty()));

  SecretUpdate(Set<String> changedKeys, Optional<Gap> doubt, Fact<Optional<Secret>> after) {
    this(changedKeys, doubt, false, after);
  }

  public static SecretUpdate of(SecretSource source, StoredSecret stored, ApplyFlags flags) {
    return switch (source.kind()) {
      case PLAIN -> PlainSecrets.update(source, stored, flags);
      case SOPS, SEALED, EXTERNAL -> UnreadableSecrets.update(source, stored);
      case CERTIFICATE -> Certificates.update(source, stored);
    };
  }

  /** For a Secret of which nothing is known but that it may change. */
  public static SecretUpdate unknown(Gap gap) {
    return new SecretUpdate(Set.of(), Optional.of(gap), Fact.unknown(gap));
  }

  /** For a source that is stored, and that a prune deletes. */
  public static SecretUpdate ofPruned(SecretSource source) {
    return PrunedSecrets.update(source);
  }

  /** The same, with a reason why other keys may change too. */
  public SecretUpdate doubted(Gap gap) {
    return new SecretUpdate(changedKeys, doubt.or(() -> Optional.of(gap)), deletes, after);
  }

  /** Whether the Secret is known to stay as it is. */
  public boolean isUnchanged() {
    return changedKeys.isEmpty() && doubt.isEmpty() && !deletes;
  }

  /** Whether one of these keys gets another value, or may. */
  public boolean mayChange(HashedSecrets.Keys keys) {
    return !keys.isEmpty()
        && (deletes || doubt.isPresent() || changedKeys.stream().anyMatch(keys::includes));
  }
}
