package io.brprep.internal.source.client.login;

import static io.brprep.internal.source.client.http.Settings.given;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.source.client.http.Environment;
import io.brprep.internal.source.client.http.Settings;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Which exec plugins may run, by {@code credentialPluginPolicy} in kubectl's kuberc. */
record PluginPolicy(Optional<String> flag, Environment environment) {
  /**
   * Stops a plugin that the policy does not allow. So does a policy that cannot be understood.
   *
   * @param command as the kubeconfig names it
   * @param program the file that would run
   */
  void requireAllowed(String command, String program) {
    Optional<String> file = file();
    if (file.isEmpty()) {
      return;
    }
    String source = "kuberc " + file.get();
    JsonNode preferences = SecretDocument.parse(Settings.read("kuberc", file.get()), source);
    String policy = preferences.path("credentialPluginPolicy").asText("");
    List<String> allowlist = allowlist(preferences, source);
    if (policy.equals("Allowlist") == allowlist.isEmpty()) {
      throw new UnusableException(
          source
              + ": credentialPluginPolicy Allowlist and a credentialPluginAllowlist with entries"
              + " go together");
    }
    boolean allowed =
        switch (policy) {
          case "", "AllowAll" -> true;
          case "DenyAll" -> false;
          case "Allowlist" -> allowlist.stream().anyMatch(entry -> leadsTo(entry, program));
          default ->
              throw new UnusableException(
                  "%s: credentialPluginPolicy \"%s\" is none of AllowAll, DenyAll and Allowlist"
                      .formatted(source, policy));
        };
    if (!allowed) {
      throw new UnusableException(
          "exec plugin %s is not allowed by credentialPluginPolicy %s in %s"
              .formatted(command, policy, source));
    }
  }

  /** Only a file that the user names has to exist. */
  private Optional<String> file() {
    Optional<String> variable = environment.get("KUBERC");
    if (variable.equals(Optional.of("off"))
        || environment.get("KUBECTL_KUBERC").filter("false"::equalsIgnoreCase).isPresent()) {
      return flag;
    }
    return flag.or(() -> variable)
        .or(
            () ->
                environment
                    .home()
                    .map(home -> new File(home, ".kube/kuberc"))
                    .filter(File::exists)
                    .map(File::getPath));
  }

  /** kubectl 1.35 calls an entry's field {@code name}, and later releases {@code command}. */
  private static List<String> allowlist(JsonNode preferences, String source) {
    return preferences
        .path("credentialPluginAllowlist")
        .valueStream()
        .map(
            entry ->
                given(entry.path("command").textValue())
                    .or(() -> given(entry.path("name").textValue()))
                    .orElseThrow(
                        () ->
                            new UnusableException(
                                source + ": an entry of credentialPluginAllowlist has no command")))
        .toList();
  }

  /** A bare name is looked up on PATH. As in kubectl, links are not followed. */
  private boolean leadsTo(String entry, String program) {
    return Programs.find(entry, environment)
        .filter(found -> absolute(found).equals(absolute(program)))
        .isPresent();
  }

  private static Path absolute(String file) {
    return Path.of(file).toAbsolutePath().normalize();
  }
}
