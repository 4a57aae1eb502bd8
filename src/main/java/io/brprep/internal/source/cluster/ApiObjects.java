package io.brprep.internal.source.cluster;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Pruning;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.core.Fact;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.values.Names;
import io.brprep.internal.source.client.http.Reply;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The objects of an API server, by get and by paged list. Every read is a consistent one: the
 * server's cache is faster, but can lag, and an all-clear must not rest on what was true earlier.
 */
final class ApiObjects implements ObjectReader {
  private static final int PAGE_SIZE = 500;
  private static final int MOST_RESTARTS = 3;

  /** Half a million objects, where the largest clusters have 150,000 pods. */
  private static final int MOST_PAGES = 1000;

  private final ApiRequests requests;
  private final Consumer<String> progress;
  private final Discovery discovery;
  private final Supplier<Optional<Instant>> serverTime;

  private record Page(String continueToken) {
    boolean isLast() {
      return continueToken.isEmpty();
    }
  }

  /**
   * Reads through a function that sends a GET.
   *
   * @param progress told of each page, from any thread
   */
  ApiObjects(
      Function<String, Reply> server,
      Supplier<Optional<Instant>> serverTime,
      Consumer<String> progress) {
    this.serverTime = serverTime;
    this.requests = new ApiRequests(server);
    this.discovery = new Discovery(requests);
    this.progress = progress;
  }

  @Override
  public Fact<Optional<JsonNode>> get(Resource resource, ObjectId id) {

    if (!Names.isSubdomain(id.name()) || !isNamespace(id.namespace())) {
      return Fact.known(Optional.empty()); // no object can have such a name
    }
    return collection(resource, id.namespace())
        .flatMap(
            path ->
                path.isEmpty()
                    ? Fact.known(Optional.empty())
                    : requests.object(
                        path.get() + "/" + id.name(),
                        resource.kind(),
                        resource.kind() + " " + id.name()));
  }

  @Override
  public <T> Fact<List<T>> list(
      Resource resource,
      String namespace,
      Selection selection,
      Function<JsonNode, Optional<T>> reduce) {
    return collection(resource, namespace)
        .flatMap(
            path ->
                path.isEmpty() || !isNamespace(namespace)
                    ? Fact.known(List.of())
                    : pages(resource, path.get(), selection, reduce));
  }

  @Override
  public Fact<Integer> minorVersion() {
    return discovery.minorVersion();
  }

  @Override
  public Fact<Boolean> serves(Resource resource) {
    return discovery.servedVersion(resource).map(Optional::isPresent);
  }

  @Override
  public Optional<String> versionOfGroups() {
    return discovery
        .servedVersion(Resource.GROUPS)
        .fold(version -> version, gap -> Optional.empty());
  }

  @Override
  public Optional<Instant> serverTime() {
    return serverTime.get();
  }

  private static boolean isNamespace(String name) {
    return name.equals(NO_NAMESPACE) || Names.isDnsLabel(name);
  }

  /** A list that cannot go on is begun again, so that it is one consistent view. */
  private <T> Fact<List<T>> pages(
      Resource resource, String path, Selection selection, Function<JsonNode, Optional<T>> reduce) {
    List<T> items = new ArrayList<>();
    Set<String> tokens = new HashSet<>();
    String token = "";
    for (int restarts = 0; restarts <= MOST_RESTARTS; ) {
      String query = selection.query(PAGE_SIZE, token);
      Fact<Optional<Page>> reply =
          requests.page(
              path + query,
              resource.plural(),
              parser -> readPage(parser, selection.pruning(), reduce, items));
      if (!(reply instanceof Fact.Known<Optional<Page>> known)) {
        return reply.map(unused -> items);
      }
      if (known.value().isEmpty()) {
        restarts++;
        items.clear();
        tokens.clear();
        token = "";
        continue;
      }
      Page page = known.value().get();
      if (page.isLast() || (selection.sample().isPresent() && !items.isEmpty())) {
        return Fact.known(items);
      }
      token = page.continueToken();
      if (!tokens.add(token)) {
        return ApiRequests.failed(resource.plural(), "the server repeats a page");
      }
      if (tokens.size() >= MOST_PAGES) {
        return ApiRequests.failed(
            resource.plural(), "the list is longer than the limit of " + MOST_PAGES + " pages");
      }
      progress.accept("read " + items.size() + " " + resource.plural());
    }
    return ApiRequests.failed(
        resource.plural(), "the list expired each time before it was read to its end");
  }

  /** Holds one item's tree at a time. */
  private static <T> Page readPage(
      JsonParser parser, Pruning pruning, Function<JsonNode, Optional<T>> reduce, List<T> into)
      throws IOException {
    String token = "";
    boolean isList = false;
    boolean listed = false;
    if (parser.nextToken() == JsonToken.START_OBJECT) {
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        String field = parser.currentName();
        JsonToken value = parser.nextToken();
        listed |=
            field.equals("items")
                && (value == JsonToken.START_ARRAY || value == JsonToken.VALUE_NULL);
        if (field.equals("items") && value == JsonToken.START_ARRAY) {
          while (parser.nextToken() == JsonToken.START_OBJECT) {
            reduce.apply(pruning.read(parser)).ifPresent(into::add);
          }
          if (!parser.hasToken(JsonToken.END_ARRAY)) {
            throw new IOException("an item that is no object");
          }
        } else if (field.equals("kind")) {
          isList = parser.getText().endsWith("List");
          parser.skipChildren();
        } else if (field.equals("metadata") && value == JsonToken.START_OBJECT) {
          token = parser.<JsonNode>readValueAsTree().path("continue").asText("");
        } else {
          parser.skipChildren();
        }
      }
    }
    if (!isList || !listed) {
      throw new IOException("no list");
    }
    return new Page(token);
  }

  /** The path of a collection; known to be empty if the cluster does not have the resource. */
  private Fact<Optional<String>> collection(Resource resource, String namespace) {
    Fact<Optional<String>> version =
        resource.version().isPresent()
            ? Fact.known(resource.version())
            : discovery.servedVersion(resource);
    String rest = (namespace.isEmpty() ? "" : "/namespaces/" + namespace) + "/" + resource.plural();
    return version.map(served -> served.map(name -> Discovery.path(resource, name) + rest));
  }
}
