package io.brprep.testing;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.cluster.EventStream;
import io.brprep.internal.source.cluster.WatchEvent;
import io.brprep.internal.source.cluster.WatchScope;
import io.brprep.internal.source.cluster.WatchSource;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A cluster in memory, whose time passes only while its stream is read. What is planned with {@link
 * #at} happens then, so a watch of an hour takes no time.
 */
public final class PlayedCluster implements ObjectReader, WatchSource {
  private final Map<Resource, Map<ObjectId, JsonNode>> objects = new EnumMap<>(Resource.class);
  private final NavigableMap<Instant, List<Runnable>> future = new TreeMap<>();
  private final List<WatchScope> scopes = new ArrayList<>();
  private final List<WatchEvent> events = new ArrayList<>();
  private final Set<Resource> muted = EnumSet.noneOf(Resource.class);
  private final Map<Resource, Duration> lags = new EnumMap<>(Resource.class);
  private BiPredicate<Resource, String> forbidden = (resource, namespace) -> false;
  private Instant now = Estate.NOW;
  private boolean connected = true;
  private boolean open;
  private long version;
  private int reads;

  public Instant now() {
    return now;
  }

  /** Plans an action, by the time since {@link Estate#NOW}. */
  public void at(Duration time, Runnable action) {
    future.computeIfAbsent(Estate.NOW.plus(time), unused -> new ArrayList<>()).add(action);
  }

  /** Lets all that is planned until then happen, with nobody watching. */
  public void skipTo(Duration time) {
    while (now.isBefore(Estate.NOW.plus(time))) {
      advance(Estate.NOW.plus(time));
    }
  }

  public void store(Resource resource, JsonNode object) {
    JsonNode stored = withNextVersion(object);
    all(resource).put(ObjectId.of(stored), stored);
    tell(resource, WatchEvent.Type.STORED, stored);
  }

  public void delete(Resource resource, ObjectId id) {
    tell(
        resource,
        WatchEvent.Type.DELETED,
        withNextVersion(requireNonNull(all(resource).remove(id))));
  }

  /** Its events come this much later. */
  public void lag(Resource resource, Duration lag) {
    lags.put(resource, lag);
  }

  /** Its streams fall silent, as behind a gateway that has stopped forwarding them. */
  public void mute(Resource resource) {
    muted.add(resource);
  }

  /** Refuses a resource in some namespaces, of which the empty one is the whole cluster. */
  public void forbid(BiPredicate<Resource, String> refused) {
    forbidden = forbidden.or(refused);
  }

  public void disconnect() {
    connected = false;
    scopes.forEach(scope -> events.add(WatchEvent.because(scope, WatchEvent.Type.LOST, "cut")));
  }

  public void reconnect() {
    connected = true;
    for (WatchScope scope : scopes) {
      events.add(listed(scope));
      events.add(WatchEvent.of(scope, WatchEvent.Type.REGAINED, List.of()));
    }
  }

  public List<WatchScope> followed() {
    return scopes;
  }

  public boolean hasOpenStream() {
    return open;
  }

  /** How many gets and lists there have been. */
  public int reads() {
    return reads;
  }

  @Override
  public Fact<Optional<JsonNode>> get(Resource resource, ObjectId id) {
    return read(resource, id.namespace(), () -> Optional.ofNullable(all(resource).get(id)));
  }

  @Override
  public <T> Fact<List<T>> list(
      Resource resource,
      String namespace,
      Selection selection,
      Function<JsonNode, Optional<T>> reduce) {
    List<JsonNode> found = listed(new WatchScope(resource, namespace, "", "")).objects();
    return read(
        resource,
        namespace,
        () ->
            found.stream()
                .filter(selection.filter())
                .flatMap(object -> reduce.apply(object).stream())
                .toList());
  }

  @Override
  public Fact<Boolean> serves(Resource resource) {
    return Fact.known(true);
  }

  @Override
  public EventStream watch() {
    open = true;
    return new EventStream() {
      @Override
      public void follow(WatchScope scope) {
        if (forbidden.test(scope.resource(), scope.namespace())) {
          events.add(WatchEvent.because(scope, WatchEvent.Type.REFUSED, "forbidden"));
        } else {
          scopes.add(scope);
          events.add(listed(scope));
        }
      }

      @Override
      public List<WatchEvent> next(Duration longest) {
        if (events.isEmpty()) {
          advance(now.plus(longest));
        }
        List<WatchEvent> taken = List.copyOf(events);
        events.clear();
        return taken;
      }

      @Override
      public Instant now() {
        return now;
      }

      @Override
      public Executor reads() {
        return Runnable::run;
      }

      @Override
      public void close() {
        open = false;
      }
    };
  }

  private JsonNode withNextVersion(JsonNode object) {
    ObjectNode copy = object.deepCopy();
    copy.withObjectProperty("metadata").put("resourceVersion", Long.toString(++version));
    return copy;
  }

  private void advance(Instant latest) {
    if (future.isEmpty() || future.firstKey().isAfter(latest)) {
      now = latest;
    } else {
      now = future.firstKey();
      future.pollFirstEntry().getValue().forEach(Runnable::run);
    }
  }

  private <T> Fact<T> read(Resource resource, String namespace, Supplier<T> answer) {
    reads++;
    if (forbidden.test(resource, namespace)) {
      return Fact.unknown(new Gap(Gap.Cause.FORBIDDEN, resource.plural(), "forbidden"));
    }
    return connected
        ? Fact.known(answer.get())
        : Fact.unknown(new Gap(Gap.Cause.FAILED, resource.plural(), "cut"));
  }

  private WatchEvent listed(WatchScope scope) {
    return WatchEvent.of(
        scope,
        WatchEvent.Type.LISTED,
        all(scope.resource()).values().stream().filter(object -> covers(scope, object)).toList());
  }

  private void tell(Resource resource, WatchEvent.Type type, JsonNode object) {
    for (WatchScope scope : scopes) {
      if (connected
          && !muted.contains(resource)
          && scope.resource() == resource
          && covers(scope, object)) {
        WatchEvent event = WatchEvent.of(scope, type, List.of(object));
        if (lags.containsKey(resource)) {
          at(Duration.between(Estate.NOW, now.plus(lags.get(resource))), () -> events.add(event));
        } else {
          events.add(event);
        }
      }
    }
  }

  private static boolean covers(WatchScope scope, JsonNode object) {
    ObjectId id = ObjectId.of(object);
    return (scope.namespace().isEmpty() || scope.namespace().equals(id.namespace()))
        && (scope.name().isEmpty() || scope.name().equals(id.name()));
  }

  private Map<ObjectId, JsonNode> all(Resource resource) {
    return objects.computeIfAbsent(resource, unused -> new LinkedHashMap<>());
  }
}
