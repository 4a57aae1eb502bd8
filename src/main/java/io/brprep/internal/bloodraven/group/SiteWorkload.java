package io.brprep.internal.bloodraven.group;

import io.brprep.internal.core.Words;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;

/** What one of the operator's pods runs, and for which site. */
public record SiteWorkload(SiteId id, App app) {
  /** The programs that the operator keeps running at a site. */
  public enum App {
    MYSQL,
    DRAGONFLY
  }

  /** Empty if these are the labels of anything else, such as a backup's pod. */
  public static Optional<SiteWorkload> of(String namespace, Map<String, String> labels) {
    return Arrays.stream(App.values())
        .filter(app -> Words.id(app).equals(labels.get(SiteId.APP_LABEL)))
        .findFirst()
        .flatMap(app -> SiteId.ofAnyApp(namespace, labels).map(id -> new SiteWorkload(id, app)));
  }
}
