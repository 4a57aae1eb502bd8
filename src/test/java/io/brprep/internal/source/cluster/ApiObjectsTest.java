package io.brprep.internal.source.cluster;

import static io.brprep.internal.bloodraven.view.ObjectReader.NO_NAMESPACE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.bloodraven.view.Selection;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.source.client.http.Reply;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which a server can fail, which a real one does not do on demand. */
class ApiObjectsTest {
  private static final ObjectId SECRET = new ObjectId("ledger-db", "ledger-app");

  private static final Reply BARE_404 = new Reply.Refused(404, "HTTP 404 Not Found", false);

  private final List<String> asked = new ArrayList<>();

  private ApiObjects answering(Reply... replies) {
    Iterator<Reply> next = List.of(replies).iterator();
    return store(path -> next.next());
  }

  private ApiObjects store(Function<String, Reply> server) {
    return new ApiObjects(
        path -> {
          asked.add(path);
          return server.apply(path);
        },
        Optional::empty,
        step -> {});
  }

  private static Reply ok(String body) {
    return new Reply.Ok(new ByteArrayInputStream(body.replace('\'', '"').getBytes(UTF_8)));
  }

  private static Reply status(int code, String message) {
    return new Reply.Refused(code, message, true);
  }

  private static Reply page(String node, String token) {
    return ok(
        "{'kind': 'NodeList', 'items': [{'name': '%s'}], 'metadata': {'continue': '%s'}}"
            .formatted(node, token));
  }

  private static Fact<List<String>> nodes(ApiObjects store) {
    return store.list(Resource.NODES, NO_NAMESPACE, node -> Optional.of(node.get("name").asText()));
  }

  private static String why(Fact<?> fact) {
    return fact.fold(known -> "known", Gap::why);
  }

  @Test
  void aListIsReadInPages() {
    assertThat(nodes(answering(page("a", "x+y="), page("b", ""))))
        .isEqualTo(Fact.known(List.of("a", "b")));
    assertThat(asked)
        .containsExactly("/api/v1/nodes?limit=500", "/api/v1/nodes?limit=500&continue=x%2By%3D");
  }

  @Test
  void everyPageCarriesTheSelectors() {
    answering(page("a", "t"), page("b", ""))
        .list(Resource.PODS, "shop", new Selection("app in (a)", "spec.nodeName="), Optional::of);

    String first =
        "/api/v1/namespaces/shop/pods?limit=500&labelSelector=app+in+%28a%29&fieldSelector=spec.nodeName%3D";
    assertThat(asked).containsExactly(first, first + "&continue=t");
  }

  @Test
  void aSampleEndsWithTheFirstPageThatHasAnItem() {
    ApiObjects store = answering(page("unwanted", "t"), page("a", "u"));

    assertThat(
            store.list(
                Resource.NODES,
                NO_NAMESPACE,
                Selection.ALL.sampled(3),
                node -> Optional.of(node.get("name").asText()).filter("a"::equals)))
        .isEqualTo(Fact.known(List.of("a")));
    assertThat(asked).containsExactly("/api/v1/nodes?limit=3", "/api/v1/nodes?limit=3&continue=t");
  }

  @Test
  void aListWhoseTokenHasExpiredIsBegunAgain() {
    ApiObjects store =
        answering(page("gone", "t"), status(410, "too old"), page("a", "t"), page("b", ""));

    assertThat(nodes(store)).isEqualTo(Fact.known(List.of("a", "b")));
  }

  @Test
  void noReadIsLeftToTheServersCache() {
    ApiObjects store = answering(page("a", ""), ok("{'kind': 'Secret'}"));

    nodes(store);
    store.get(Resource.SECRETS, SECRET);

    assertThat(asked)
        .containsExactly(
            "/api/v1/nodes?limit=500", "/api/v1/namespaces/ledger-db/secrets/ledger-app");
  }

  @Test
  void aListThatNeverEndsIsUnknown() {
    assertThat(
            why(nodes(store(path -> path.contains("continue") ? status(410, "") : page("a", "t")))))
        .contains("expired");
    assertThat(why(nodes(store(path -> page("a", "t"))))).contains("repeats");
    assertThat(why(nodes(store(path -> page("a", "t" + asked.size()))))).contains("1000 pages");
  }

  static Stream<Reply> failures() {
    return Stream.of(
        status(500, "etcd is down"),
        status(404, "no such path"),
        new Reply.Failed("no answer"),
        ok("{'items': [{'name': 'b'}"),
        ok("{'kind': 'Status'}"),
        ok("{'items': []}"),
        ok("{'kind': 'NodeList', 'items': [null]}"),
        ok("{'kind': 'NodeList', 'items': ["),
        new Reply.Refused(410, "HTTP 410 Gone", false),
        ok("<html>Sign in</html>"),
        ok(""));
  }

  @ParameterizedTest
  @MethodSource("failures")
  void aListThatFailsHalfWayIsUnknownNotShorter(Reply second) {
    assertThat(nodes(answering(page("a", "t"), second))).isInstanceOf(Fact.Unknown.class);
  }

  @Test
  void onlyNotFoundMeansAbsent() {
    assertThat(answering(status(404, "")).get(Resource.SECRETS, SECRET))
        .isEqualTo(Fact.known(Optional.empty()));
    assertThat(
            why(
                answering(status(403, "secrets \"x\" is forbidden: no"))
                    .get(Resource.SECRETS, SECRET)))
        .isEqualTo("forbidden: no");
  }

  @Test
  void aGatewayCannotSayThatAnObjectIsAbsentOrStandInForIt() {
    assertThat(why(answering(BARE_404).get(Resource.SECRETS, SECRET))).contains("without a Status");
    assertThat(why(answering(ok("{'kind': 'Status'}")).get(Resource.SECRETS, SECRET)))
        .contains("not what");
  }

  @Test
  void anApiIsMissingOnlyIfTheServersListOfGroupsAgrees() {
    Function<String, Fact<Boolean>> listing =
        group ->
            store(
                    path ->
                        path.equals("/apis")
                            ? ok(
                                "{'kind': 'APIGroupList', 'groups': [{'name': '%s', 'versions': [{'version': 'v1beta1'}]}]}"
                                    .formatted(group))
                            : BARE_404)
                .serves(Resource.GROUPS);

    assertThat(listing.apply("other.test")).isEqualTo(Fact.known(false));
    assertThat(why(listing.apply("shipstream.io"))).contains("v1beta1 was 404");
    assertThat(why(store(path -> BARE_404).serves(Resource.GROUPS))).contains("/apis was 404");
  }

  @Test
  void aDamagedSecretIsNotQuoted() {
    assertThat(why(answering(ok("{'data': hunter2}")).get(Resource.SECRETS, SECRET)))
        .contains("not what")
        .doesNotContain("hunter2");
  }

  @Test
  void aNameFromAManifestCannotLeadElsewhere() {
    assertThat(answering().get(Resource.SECRETS, new ObjectId("ledger-db", "../pods")))
        .isEqualTo(Fact.known(Optional.empty()));
    assertThat(asked).isEmpty();
  }

  @Test
  void aServerThatHasStoppedAnsweringIsNotWaitedForAgainAndAgain() {
    ApiObjects store = store(path -> new Reply.Failed("no answer"));

    assertThat(IntStream.range(0, 1000).mapToObj(i -> store.get(Resource.SECRETS, SECRET)))
        .allMatch(Fact.Unknown.class::isInstance);
    assertThat(asked).hasSizeLessThan(20);
  }

  @ParameterizedTest
  @ValueSource(strings = {"v1beta1", "v1alpha1", "v1"})
  void groupsAreReadAtTheVersionThatIsServed(String version) {
    ApiObjects store =
        store(
            path -> {
              if (path.equals("/apis")) {
                return ok(
                    "{'kind': 'APIGroupList', 'groups': [{'name': 'shipstream.io', 'versions': [{'version': '%s'}]}]}"
                        .formatted(version));
              }
              return path.endsWith("/" + version)
                  ? ok(
                      "{'kind': 'APIResourceList', 'resources': [{'name': 'mysqlfailovergroups'}]}")
                  : status(404, "");
            });

    assertThat(store.get(Resource.GROUPS, new ObjectId("a", "b")))
        .isEqualTo(Fact.known(Optional.empty()));
    assertThat(asked)
        .last()
        .isEqualTo("/apis/shipstream.io/" + version + "/namespaces/a/mysqlfailovergroups/b");
  }
}
