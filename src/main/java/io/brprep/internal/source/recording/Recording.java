package io.brprep.internal.source.recording;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.source.cluster.Read;
import io.brprep.internal.source.cluster.WatchEvent;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one run knew of its cluster.
 *
 * @param origin with the time at which the run judged it
 * @param namespace that of a group for which the user named none
 * @param serverTime by the API server's own clock, when the run first asked for it
 * @param minorVersion that of Kubernetes, if it could be read
 * @param served for the resources that were asked about, whether the cluster has them
 * @param standInDigests see {@link StandInDigests#table}
 */
record Recording(
    ClusterOrigin origin,
    String namespace,
    Optional<String> versionOfGroups,
    Optional<Instant> serverTime,
    Optional<Integer> minorVersion,
    Map<Resource, Fact<Boolean>> served,
    Map<Read, Fact<List<JsonNode>>> answers,
    Map<String, List<String>> standInDigests,
    Optional<Watch> watch) {

  /** What a watch saw, each part in the order of time. */
  record Watch(Instant start, Instant end, List<Event> events, List<Answer> answers) {}

  record Event(Instant time, WatchEvent event) {}

  /** An answer during a watch, and the last time at which the same read got it in a row. */
  record Answer(Instant time, Read read, Fact<List<JsonNode>> objects) {}

  static Gap uncovered(Read read) {
    return new Gap(Gap.Cause.FAILED, read.what(), "the recording does not cover it");
  }
}
