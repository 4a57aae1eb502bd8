package io.brprep.internal.source.client.login;

import io.fabric8.kubernetes.api.model.AuthInfo;
import java.util.List;
import java.util.Optional;

/**
 * The flags that replace the context's user, or settings of it.
 *
 * @param name of another user in the kubeconfig
 */
public record UserOverrides(
    Optional<String> name,
    Optional<String> token,
    Optional<String> clientCertificate,
    Optional<String> clientKey,
    Optional<String> as,
    Optional<String> asUid,
    List<String> asGroups) {
  public UserOverrides {
    asGroups = List.copyOf(asGroups);
  }

  /** A flag replaces its setting in both forms, the file and the inline one. */
  void applyTo(AuthInfo user) {
    if (token.isPresent()) {
      user.setToken(token.get());
      user.setTokenFile("");
    }
    if (clientCertificate.isPresent()) {
      user.setClientCertificate(clientCertificate.get());
      user.setClientCertificateData("");
    }
    if (clientKey.isPresent()) {
      user.setClientKey(clientKey.get());
      user.setClientKeyData("");
    }
    as.ifPresent(user::setAs);
    asUid.ifPresent(user::setAsUid);
    if (!asGroups.isEmpty()) {
      user.setAsGroups(asGroups);
    }
  }

  @Override
  public String toString() {
    return "UserOverrides[hidden]";
  }
}
