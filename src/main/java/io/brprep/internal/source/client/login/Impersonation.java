package io.brprep.internal.source.client.login;

import static io.brprep.internal.source.client.http.Settings.given;
import static io.brprep.internal.source.client.http.Settings.list;

import com.google.common.net.PercentEscaper;
import io.brprep.internal.core.UnusableException;
import io.fabric8.kubernetes.api.model.AuthInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The headers that ask to act as someone else. */
public final class Impersonation {
  private static final PercentEscaper HEADER_NAME = new PercentEscaper("-_.", false);

  private Impersonation() {}

  public static Map<String, List<String>> headers(AuthInfo user) {
    Map<String, List<String>> headers = new LinkedHashMap<>();
    headers.put("Impersonate-Group", list(user.getAsGroups()));
    headers.put("Impersonate-Uid", given(user.getAsUid()).stream().toList());
    if (user.getAsUserExtra() != null) {
      user.getAsUserExtra()
          .forEach(
              (key, values) -> headers.put("Impersonate-Extra-" + HEADER_NAME.escape(key), values));
    }
    headers.values().removeIf(List::isEmpty);

    Optional<String> name = given(user.getAs());
    if (name.isPresent()) {
      headers.put("Impersonate-User", List.of(name.get()));
    } else if (!headers.isEmpty()) {
      throw new UnusableException(
          "impersonating a group, uid or extra needs a user too; pass --as");
    }
    return headers;
  }
}
