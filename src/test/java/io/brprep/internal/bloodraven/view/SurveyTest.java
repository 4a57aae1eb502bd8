package io.brprep.internal.bloodraven.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.objects.Node;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.kubernetes.objects.StorageClass;
import io.brprep.internal.source.cluster.GivenObjects;
import io.brprep.testing.Sample;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SurveyTest {
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final GivenObjects objects =
      new GivenObjects(
          Map.of(
              Resource.NODES, List.of(node("a", "east"), node("b", "west")),
              Resource.PODS, List.of(pod("web", "a"), pod("cart", "b")),
              Resource.LEASES, List.of(Sample.yaml("metadata: {namespace: one, name: hold}"))));
  private boolean mayListEverywhere = true;

  @Test
  void aQuestionThatAnAnswerRaisesIsReadInTheNextRound() {
    var passes = new AtomicInteger();

    List<Fact<List<String>>> found =
        survey()
            .settle(
                List.of("east"),
                (zone, view) -> {
                  passes.incrementAndGet();
                  return podsIn(zone, view);
                });

    assertThat(found).containsExactly(Fact.known(List.of("web")));
    assertThat(passes).hasValue(3);
    assertThat(requests)
        .containsExactly("nodes topology.kubernetes.io/zone in (east)", "pods spec.nodeName=a");
  }

  @Test
  void severalGroupsShareOneListOfTheWhole() {
    assertThat(survey().settle(List.of("west", "east"), SurveyTest::podsIn))
        .containsExactly(Fact.known(List.of("cart")), Fact.known(List.of("web")));
    assertThat(requests).containsExactly("nodes", "pods");
  }

  @Test
  void aPartIsNotReadBesideItsWhole() {
    survey()
        .settle(
            List.of("east"),
            (zone, view) -> List.of(view.workloads().nodesIn(zone), view.workloads().allNodes()));

    assertThat(requests).containsExactly("nodes");
  }

  @Test
  void namespacesShareAListUnlessTheRightsEndAtEach() {
    assertThat(countLeases()).containsExactly(Fact.known(1), Fact.known(0));
    assertThat(requests).containsExactly("leases");

    requests.clear();
    mayListEverywhere = false;
    assertThat(countLeases()).containsExactly(Fact.known(1), Fact.known(0));
    assertThat(requests).containsExactlyInAnyOrder("leases", "leases one", "leases two");
  }

  @Test
  void aReadThatFailedIsNotTriedAgain() {
    List<Fact<List<StorageClass>>> found =
        survey().settle(List.of(1, 2), (item, view) -> view.storageClasses());

    assertThat(found).hasSize(2).allMatch(SurveyTest::isSkip);
    assertThat(requests).containsExactly("storageclasses");
  }

  @Test
  void aQuestionAfterTheLastRoundIsASkipAndOfflineItIsNone() {
    ClusterView settled = survey().settle(List.of(1), (item, view) -> view).get(0);

    assertThat(isSkip(settled.leases("one"))).isTrue();
    assertThat(isSkip(ClusterView.OFFLINE.leases("one"))).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "tier=db|true",
        "tier==db|true",
        "tier!=db|false",
        "zone!=a|true",
        "tier in (web, db),size>2|true",
        "tier notin (db,web)|false",
        "tier|true",
        "!tier|false",
        "!zone, size<3|false"
      })
  void givenObjectsAreSelectedAsAServerWould(String selector, boolean matches) {
    assertThat(
            Selection.byLabels(selector)
                .filter()
                .test(Sample.yaml("metadata: {labels: {tier: db, size: '3'}}")))
        .isEqualTo(matches);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a b", "!a=b", "a in b", "=b"})
  void whatIsNoSelectorIsRefused(String selector) {
    assertThatThrownBy(() -> Selection.byLabels(selector).filter())
        .isInstanceOf(UnusableException.class);
  }

  private List<Fact<Integer>> countLeases() {
    return survey()
        .settle(List.of("one", "two"), (namespace, view) -> view.leases(namespace).map(List::size));
  }

  private static boolean isSkip(Fact<?> fact) {
    return fact.fold(known -> false, gap -> gap.cause().isSkip());
  }

  private static Fact<List<String>> podsIn(String zone, ClusterView view) {
    return view.workloads()
        .nodesIn(zone)
        .flatMap(nodes -> view.workloads().podsOn(nodes.stream().map(Node::name).toList()))
        .map(pods -> pods.stream().map(pod -> pod.id().name()).toList());
  }

  private Survey survey() {
    return new Survey(
        new Reads(new Logged(), new ClusterOrigin("test", "memory"), Runnable::run, step -> {}),
        List.of(),
        false);
  }

  private static JsonNode node(String name, String zone) {
    return Sample.yaml(
        "metadata: {name: %s, labels: {topology.kubernetes.io/zone: %s}}".formatted(name, zone));
  }

  private static JsonNode pod(String name, String node) {
    return Sample.yaml(
        "{metadata: {namespace: shop, name: %s}, spec: {nodeName: %s}}".formatted(name, node));
  }

  private final class Logged implements ObjectReader {
    @Override
    public Fact<Optional<JsonNode>> get(Resource resource, ObjectId id) {
      return objects.get(resource, id);
    }

    @Override
    public <T> Fact<List<T>> list(
        Resource resource,
        String namespace,
        Selection selection,
        Function<JsonNode, Optional<T>> reduce) {
      requests.add(
          (resource.plural() + " " + namespace + selection.labels() + selection.fields()).strip());
      return namespace.isEmpty() && !mayListEverywhere
          ? Fact.unknown(new Gap(Gap.Cause.FORBIDDEN, resource.plural(), "forbidden"))
          : objects.list(resource, namespace, selection, reduce);
    }

    @Override
    public Fact<Boolean> serves(Resource resource) {
      return objects.serves(resource);
    }
  }
}
