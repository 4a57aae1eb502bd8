package io.brprep.internal.source.client.login;

import static io.brprep.internal.source.client.http.Settings.given;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.brprep.internal.core.UnusableException;
import io.brprep.internal.source.client.http.Environment;
import io.brprep.internal.source.client.http.Settings;
import io.brprep.internal.source.client.tls.ClientCertificate;
import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.client.utils.HttpClientUtils;
import java.io.File;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What proves who the user is: an Authorization header, a client certificate, or both. */
public record Credentials(Optional<String> authorization, Optional<ClientCertificate> certificate) {
  public static final Credentials NONE = new Credentials(Optional.empty(), Optional.empty());

  /** As in kubectl, a plugin runs only for a user who has no other credentials. Never anonymous. */
  public static Credentials of(
      ChosenContext target, Environment environment, ConnectionFlags flags) {
    AuthInfo user = target.user();
    Credentials stored = new Credentials(authorization(user), certificate(user));
    if (!stored.equals(NONE)) {
      return stored;
    }
    if (user.getExec() == null) {
      throw new UnusableException(
          "context \"%s\" has no credentials: no user with a token, a client certificate or an exec plugin"
              .formatted(target.context()));
    }
    var policy = new PluginPolicy(flags.kuberc(), environment);
    return new ExecPlugin(user.getExec(), target, environment, policy)
        .signIn(flags.requestTimeout());
  }

  public Map<String, List<String>> addedTo(Map<String, List<String>> headers) {
    Map<String, List<String>> all = new HashMap<>(headers);
    authorization.ifPresent(value -> all.put("Authorization", List.of(value)));
    return all;
  }

  static String bearer(String token) {
    return "Bearer " + token.strip();
  }

  private static Optional<String> authorization(AuthInfo user) {
    return token(user)
        .or(
            () ->
                Optional.ofNullable(user.getAuthProvider())
                    .map(it -> AuthProvider.token(it, Instant.now())))
        .map(Credentials::bearer)
        .or(
            () ->
                given(user.getUsername())
                    .map(
                        name ->
                            HttpClientUtils.basicCredentials(
                                name, given(user.getPassword()).orElse(""))));
  }

  /** The file is the fresher of the two; an inline token stands in when the file is of no use. */
  private static Optional<String> token(AuthInfo user) {
    Optional<String> inline = given(user.getToken());
    return given(user.getTokenFile())
        .filter(file -> inline.isEmpty() || new File(file).canRead())
        .map(
            file ->
                given(new String(Settings.read("tokenFile", file), UTF_8).strip())
                    .or(() -> inline)
                    .orElseThrow(() -> new UnusableException("tokenFile " + file + " is empty")))
        .or(() -> inline);
  }

  private static Optional<ClientCertificate> certificate(AuthInfo user) {
    return Settings.fileOrData(
            "client-certificate", user.getClientCertificate(), user.getClientCertificateData())
        .map(certificate -> new ClientCertificate(certificate, key(user), "the user's"));
  }

  private static byte[] key(AuthInfo user) {
    return Settings.fileOrData("client-key", user.getClientKey(), user.getClientKeyData())
        .orElseThrow(
            () -> new UnusableException("the user has a client-certificate but no client-key"));
  }

  @Override
  public String toString() {
    return "Credentials[hidden]";
  }
}
