package io.brprep.internal.bloodraven.admission;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.core.Rule;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.schema.Visit;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The nine rules. Their words are fixed, apart from each generation's names. */
record CoreRules(Generation generation) {
  private static final Duration LEAST_INTERVAL = Duration.ofSeconds(1);
  private static final Duration LEAST_LEASE = Duration.ofSeconds(3);

  void addTo(RuleBook book) {
    book.at("spec", this::credentialsMode);
    book.at("spec", CoreRules::siteCount);
    book.at("spec", CoreRules::siteNames);
    book.at("spec", this::twoCandidates);
    book.at("spec", this::sitePriorities);
    book.at(RuleBook.SITE, this::siteFields);
    book.at("spec.sidecar", CoreRules::timers);
  }

  private void credentialsMode(Visit visit) {
    Cursor credentials = visit.value().field("credentials");
    Cursor secretName = visit.value().field("secretName");
    if (generation == Generation.V1_8) {
      if (!credentials.exists()) {
        visit.refuse(Rule.CREDENTIALS_MODE.about(credentials.path(), "must be set"));
      }
    } else if (credentials.exists() == secretName.text().isPresent()) {
      visit.refuse(
          Rule.CREDENTIALS_MODE.at(
              (secretName.exists() ? secretName : credentials).path(),
              "exactly one of secretName or credentials must be set"));
    }
  }

  private static void siteCount(Visit visit) {
    Cursor sites = visit.value().field("sites");
    int count = sites.items().size();
    if ((count < 2 || count > 16) && !isAsStored(visit, "sites")) {
      visit.refuse(
          Rule.SITE_COUNT.at(sites.path(), "spec.sites must contain between 2 and 16 entries"));
    }
  }

  /** The bound belongs to the list, so an update is forgiven it if only the list is unchanged. */
  private static boolean isAsStored(Visit visit, String field) {
    Cursor value = visit.value().field(field);
    return value.exists()
        && visit
            .stored()
            .filter(stored -> stored.field(field).node().equals(value.node()))
            .isPresent();
  }

  private static void siteNames(Visit visit) {
    Set<String> seen = new HashSet<>();
    for (Cursor site : visit.value().field("sites").items()) {
      Cursor name = site.field("name");
      if (name.node().isTextual() && !seen.add(name.textOrEmpty())) {
        visit.refuse(Rule.SITE_NAMES.at(name.path(), "spec.sites[].name must be unique"));
      }
    }
  }

  private void twoCandidates(Visit visit) {
    if (candidates(visit.value()).count() < 2) {
      visit.refuse(
          Rule.TWO_CANDIDATES.at(
              visit.value().field("sites").path(),
              "spec.sites must contain at least two sites with role "
                  + generation.candidateRole()));
    }
  }

  private void sitePriorities(Visit visit) {
    Set<JsonNode> names =
        candidates(visit.value()).map(site -> site.field("name").node()).collect(toSet());
    for (Cursor priority : visit.value().get("splitBrainPolicy.sitePriorities").items()) {
      if (!names.contains(priority.node())) {
        visit.refuse(
            Rule.SITE_PRIORITIES.at(
                priority.path(),
                "splitBrainPolicy.sitePriorities entries must match the names of sites with role "
                    + generation.candidateRole()));
      }
    }
  }

  private void siteFields(Visit visit) {
    Cursor site = visit.value();
    Cursor address = site.field(generation.address());
    Cursor selector = site.field("taintNodeSelector");
    // A list passes for a string with a format, and then fails the rule that asks for it.
    boolean addressed =
        address.exists() && !(generation == Generation.V1_8 && address.node().isArray());
    if (!site.field("role").is(generation.readerRole()) && !(addressed && selector.exists())) {
      visit.refuse(
          Rule.SITE_FIELDS.at(
              (addressed ? selector : address).path(),
              "taintNodeSelector and %s are required unless role is %s"
                  .formatted(generation.address(), generation.readerRole())));
    }
  }

  /** As on the server, a rule fails if it meets a duration that does not parse. */
  private static void timers(Visit visit) {
    Cursor interval = visit.value().field("peerCheckInterval");
    Cursor lease = visit.value().field("leaseTimeout");
    if (!isAtLeast(interval, Optional.of(LEAST_INTERVAL))) {
      visit.refuse(
          Rule.PEER_INTERVAL.at(interval.path(), "sidecar.peerCheckInterval must be at least 1s"));
    }
    if (!isAtLeast(lease, Optional.of(LEAST_LEASE))) {
      visit.refuse(Rule.LEASE_MINIMUM.at(lease.path(), "sidecar.leaseTimeout must be at least 3s"));
    }
    if (!isAtLeast(lease, interval.duration().map(each -> each.multipliedBy(3)))) {
      visit.refuse(
          Rule.LEASE_RATIO.at(
              lease.path(), "sidecar.leaseTimeout must be at least 3x sidecar.peerCheckInterval"));
    }
  }

  private static boolean isAtLeast(Cursor value, Optional<Duration> least) {
    return least.isPresent()
        && value.duration().filter(given -> given.compareTo(least.get()) >= 0).isPresent();
  }

  private Stream<Cursor> candidates(Cursor spec) {
    return spec.field("sites").items().stream()
        .filter(site -> site.field("role").is(generation.candidateRole()));
  }
}
