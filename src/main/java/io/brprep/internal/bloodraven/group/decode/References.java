package io.brprep.internal.bloodraven.group.decode;

import static io.brprep.internal.bloodraven.group.Reference.Kind.BACKUP;
import static io.brprep.internal.bloodraven.group.Reference.Kind.CLAIM;
import static io.brprep.internal.bloodraven.group.Reference.Kind.SECRET;
import static io.brprep.internal.bloodraven.group.Reference.Kind.SERVICE_ACCOUNT;

import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.Passphrase;
import io.brprep.internal.bloodraven.group.Reference;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.Located;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.objects.Secret;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Collects the objects that a group names, with the keys that the operator reads from each. */
final class References {

  private static final List<String> REPLICATION_LOGIN =
      List.of(Secret.REPLICATION_USER, Secret.REPLICATION_PASSWORD);
  private static final List<String> S3_KEYS = List.of("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY");

  private final List<Reference> found = new ArrayList<>();
  private final Generation generation;
  private final boolean strict;

  private References(Release release) {
    generation = release.generation();
    strict = release.has(Release.Trait.STRICT_SECRETS);
  }

  static List<Reference> from(
      Cursor spec, List<Cursor> pendingRestores, Cursor status, Release release) {
    var references = new References(release);
    accounts(spec, release.generation()).forEach(references::account);
    references.secret(spec.field("secretName"), "the DSN", List.of("dsn"), false);
    references.secret(spec.get("tls.secretName"), "TLS", Secret.TLS_KEYS, false);
    references.backup(spec.field("backup"));
    pendingRestores.forEach(references::restore);
    for (String list : List.of("extraContainers", "extraInitContainers")) {
      spec.field(list).items().forEach(references::environment);
    }
    if (spec.get("dragonfly.enabled").isTrue()) {
      references.dragonfly(spec.field("dragonfly"));
    }
    for (Cursor site : status.get("encryptionAtRest.sites").items()) {
      if (site.field("phase").is("Sealed")) {
        references.object(
            SECRET,
            site.field("keyringSecret"),
            "the sealed keyring of site "
                + site.field("name").textOrEmpty()
                + ", whose data a restart would lose");
      }
    }
    return List.copyOf(references.found);
  }

  static Map<Group.Account, Located<String>> accounts(Cursor spec, Generation generation) {
    Map<Group.Account, Located<String>> secrets = new EnumMap<>(Group.Account.class);
    for (Group.Account account : Group.Account.values()) {
      String role = account == Group.Account.READ_ONLY ? "readOnly" : Words.id(account);
      spec.field("credentials")
          .field(generation.secretField(role + "Secret"))
          .located()
          .ifPresent(name -> secrets.put(account, name));
    }
    return secrets;
  }

  /** Those of every profile and restore, whether it has run or not. */
  static List<Passphrase> passphrases(Cursor spec, Generation generation) {
    return Stream.concat(
            spec.get("backup.profiles").items().stream()
                .map(profile -> profile.field("encryption")),
            Stream.of(spec.get("initFromBackup.decryption"), spec.get("restoreInPlace.decryption")))
        .map(owner -> passphraseRef(owner, generation))
        .filter(ref -> ref.field("name").text().isPresent())
        .map(ref -> new Passphrase(ref.path(), ref.field("name").textOrEmpty(), passphraseKey(ref)))
        .toList();
  }

  private static Cursor passphraseRef(Cursor owner, Generation generation) {
    return owner.field(generation.either("passphraseSecret", "passphraseSecretKeyRef"));
  }

  private static String passphraseKey(Cursor ref) {
    return ref.field("key").text().orElse("passphrase");
  }

  private void account(Group.Account account, Located<String> name) {
    boolean operator = account == Group.Account.OPERATOR;
    found.add(
        new Reference(
            SECRET,
            name,
            "the " + Words.id(account) + " account",
            operator ? Secret.OPERATOR_KEYS : Secret.LOGIN_KEYS,
            operator && strict ? REPLICATION_LOGIN : List.of(),
            strict));
  }

  private void backup(Cursor backup) {
    for (Cursor profile : backup.field("profiles").items()) {
      String purpose = "backup profile " + profile.field("name").textOrEmpty();
      storage(profile.field("storage"), purpose);
      passphrase(profile.field("encryption"), purpose);
    }
    backup
        .field("imagePullSecrets")
        .items()
        .forEach(each -> object(SECRET, each.field("name"), "pulling the backup image"));
  }

  private void restore(Cursor restore) {
    String purpose = restore.path().toString();
    storage(restore.field("source"), purpose);
    passphrase(restore.field("decryption"), purpose);
    object(
        BACKUP, restore.field("source").field(generation.backupReference()).field("name"), purpose);
  }

  /** A profile has a type, and the operator reads no other block. A restore's source has none. */
  private void storage(Cursor storage, String purpose) {
    if (!storage.field("type").is("PVC")) {
      bucket(storage.field("s3"), purpose);
    }
    if (!storage.field("type").is("S3")) {
      object(CLAIM, storage.get("pvc.claimName"), purpose);
    }
  }

  /** Operator 1.6 may use the cloud's own identity when the Secret has neither key. */
  private void bucket(Cursor s3, String purpose) {
    s3.field(generation.secretField("credentialsSecret"))
        .located()
        .ifPresent(
            name ->
                found.add(
                    new Reference(
                        SECRET, name, purpose, strict ? S3_KEYS : List.of(), S3_KEYS, false)));
  }

  private void passphrase(Cursor owner, String purpose) {
    Cursor ref = passphraseRef(owner, generation);
    secret(ref.field("name"), "the passphrase of " + purpose, List.of(passphraseKey(ref)), true);
  }

  /** The kubelet starts no container whose variables come from a Secret or key that is missing. */
  private void environment(Cursor container) {
    String purpose = "container " + container.field("name").textOrEmpty();
    for (Cursor variable : container.field("env").items()) {
      Cursor source = variable.get("valueFrom.secretKeyRef");
      if (!source.field("optional").isTrue()) {
        secret(source.field("name"), purpose, source.field("key").text().stream().toList(), false);
      }
    }
    for (Cursor source : container.field("envFrom").items()) {
      if (!source.get("secretRef.optional").isTrue()) {
        object(SECRET, source.get("secretRef.name"), purpose);
      }
    }
  }

  private void dragonfly(Cursor dragonfly) {
    Cursor auth = dragonfly.field("auth");
    secret(
        auth.get(generation.either("secretName", "passwordSecretKeyRef.name")),
        "Dragonfly's password",
        List.of(
            auth.get(generation.either("passwordKey", "passwordSecretKeyRef.key"))
                .text()
                .orElse("password")),
        false);
    object(SECRET, dragonfly.get("snapshot.credentialsSecretName"), "Dragonfly's snapshots");
    object(SERVICE_ACCOUNT, dragonfly.get("snapshot.serviceAccountName"), "Dragonfly's snapshots");
  }

  private void secret(Cursor name, String purpose, List<String> keys, boolean filled) {
    name.located()
        .ifPresent(
            located -> found.add(new Reference(SECRET, located, purpose, keys, List.of(), filled)));
  }

  private void object(Reference.Kind kind, Cursor name, String purpose) {
    name.located().ifPresent(located -> found.add(Reference.to(kind, located, purpose)));
  }
}
