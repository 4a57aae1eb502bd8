package io.brprep.internal.bloodraven.group;

import static java.util.stream.Collectors.toCollection;

import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Located;
import io.brprep.internal.kubernetes.objects.Secret;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Which contents of which Secrets enter the hash of a group's pods, so that a change rolls it. */
public final class HashedSecrets {

  /** The keys of one Secret that count: all of them, or those named. */
  public record Keys(boolean all, Set<String> named) {
    public boolean includes(String key) {
      return all || named.contains(key);
    }

    public boolean isEmpty() {
      return !all && named.isEmpty();
    }
  }

  private HashedSecrets() {}

  public static Keys keysOf(String secret, Group group) {
    Group.Security security = group.security();
    boolean isTls = names(security.tlsSecret(), secret);
    boolean isAccount =
        security.accounts().values().stream().anyMatch(name -> name.value().equals(secret));
    Set<String> named = new TreeSet<>();
    if (group.release().generation() == Generation.V1_6) {
      List<Passphrase> passphrases =
          security.passphrases().stream().filter(each -> each.secret().equals(secret)).toList();
      Optional<FieldPath> archive = group.backup().archive().map(Backup.Profile::path);
      passphrases.stream()
          .filter(each -> archive.filter(each.path()::isWithin).isPresent())
          .forEach(each -> named.add(each.key()));
      boolean besideAccounts = !passphrases.isEmpty() && !security.accounts().isEmpty();
      return new Keys(isTls || isAccount || besideAccounts, named);
    }
    if (isTls) {
      named.addAll(Secret.TLS_KEYS);
    }
    if (isAccount) {
      named.addAll(Secret.LOGIN_KEYS);
    }
    if (names(Optional.ofNullable(security.accounts().get(Group.Account.OPERATOR)), secret)) {
      named.addAll(Secret.OPERATOR_KEYS);
    }
    return new Keys(false, named);
  }

  /** Every Secret that the group names, hashed or not. */
  public static Set<String> namedBy(Group group) {
    return Stream.concat(
            group.references().stream()
                .filter(reference -> reference.kind() == Reference.Kind.SECRET)
                .map(reference -> reference.name().value()),
            group.security().passphrases().stream().map(Passphrase::secret))
        .collect(toCollection(TreeSet::new));
  }

  private static boolean names(Optional<Located<String>> field, String secret) {
    return field.filter(name -> name.value().equals(secret)).isPresent();
  }
}
