package io.brprep.internal.bloodraven.rollout;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteFault;
import io.brprep.internal.bloodraven.group.Status;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The sites whose Deployments the operator leaves alone, whether they follow or are active. */
final class RefusedWorkloads {
  private static final Splitter WORDS =
      Splitter.onPattern("[^\\w.-]").trimResults(CharMatcher.is('.')).omitEmptyStrings();

  private final Optional<String> message;
  private final Set<String> sites;

  RefusedWorkloads(Group stored) {
    message = stored.status().flatMap(Status::selectorMismatch);
    sites = message.map(text -> sitesNamedIn(text, stored)).orElse(Set.of());
  }

  Optional<SiteFault> fault(String site) {
    return Optional.of(site).filter(sites::contains).map(SiteFault.Kind.WORKLOAD_REFUSED::of);
  }

  /** Whether the operator refuses to update a workload, and does not say whose. */
  boolean isUnattributed() {
    return sites.isEmpty() && message.isPresent();
  }

  /** By their Deployments or, if it names none, by their own names. */
  private static Set<String> sitesNamedIn(String message, Group stored) {
    Set<String> words = WORDS.splitToStream(message).collect(toSet());
    return Stream.of(stored.objectName(""), "")
        .map(
            prefix ->
                stored.sitesByName().keySet().stream()
                    .filter(site -> words.contains(prefix + site))
                    .collect(toSet()))
        .filter(named -> !named.isEmpty())
        .findFirst()
        .orElse(Set.of());
  }
}
