package io.brprep.internal.source.client.login;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.source.client.http.Settings;
import io.fabric8.kubernetes.api.model.AuthProviderConfig;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/**
 * The token of an {@code oidc} auth-provider. It is never refreshed: that uses up the refresh
 * token, whose successor would have to be written to the kubeconfig.
 */
final class AuthProvider {
  private static final String REMEDY =
      "; brprep never rewrites a kubeconfig, so run any kubectl command to refresh it";

  private AuthProvider() {}

  static String token(AuthProviderConfig provider, Instant now) {
    if (!"oidc".equals(provider.getName())) {
      throw new UnusableException(
          "auth-provider \"%s\" is not supported; use an exec plugin"
              .formatted(provider.getName()));
    }
    String token =
        Optional.ofNullable(provider.getConfig())
            .flatMap(config -> Settings.given(config.get("id-token")))
            .orElseThrow(
                () -> new UnusableException("the oidc auth-provider has no id-token" + REMEDY));
    Optional<Instant> expiry = expiry(token).filter(now::isAfter);
    if (expiry.isPresent()) {
      throw new UnusableException("the oidc id-token expired at " + expiry.get() + REMEDY);
    }
    return token;
  }

  /** Empty if the token does not tell, which leaves the verdict to the server. */
  private static Optional<Instant> expiry(String token) {
    List<String> parts = Splitter.on('.').splitToList(token);
    if (parts.size() != 3) {
      return Optional.empty();
    }
    try {
      JsonNode claims = new ObjectMapper().readTree(Base64.getUrlDecoder().decode(parts.get(1)));
      return Optional.of(claims.path("exp"))
          .filter(JsonNode::isNumber)
          .map(exp -> Instant.ofEpochSecond(exp.asLong()));
    } catch (IOException | IllegalArgumentException | DateTimeException unreadable) {
      return Optional.empty();
    }
  }
}
