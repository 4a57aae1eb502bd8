package io.brprep.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.brprep.internal.assess.Assessment;
import io.brprep.internal.assess.evidence.GateTerms;
import io.brprep.internal.assess.proposal.Options;
import io.brprep.internal.assess.proposal.Proposer;
import io.brprep.internal.assess.proposal.WhatIf;
import io.brprep.internal.assess.result.GroupResult;
import io.brprep.internal.assess.result.Judged;
import io.brprep.internal.assess.result.Report;
import io.brprep.internal.bloodraven.group.SiteId;
import io.brprep.internal.bloodraven.group.SiteWorkload;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.OperatorVersion;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.bloodraven.rollout.Rollout;
import io.brprep.internal.bloodraven.view.ClusterView;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Gap;
import io.brprep.internal.kubernetes.apply.ApplyFlags;
import io.brprep.internal.kubernetes.objects.ObjectId;
import io.brprep.internal.pipeline.Pipeline;
import io.brprep.internal.pipeline.load.FilesAgainstCluster;
import io.brprep.internal.pipeline.load.FilesAgainstFiles;
import io.brprep.internal.pipeline.load.FilesAlone;
import io.brprep.internal.pipeline.load.LiveLoader;
import io.brprep.internal.pipeline.load.LoadLog;
import io.brprep.internal.pipeline.load.NamedGroups;
import io.brprep.internal.pipeline.load.OfflineLoader;
import io.brprep.internal.pipeline.load.ProposedFiles;
import io.brprep.internal.source.cluster.ClusterSource;
import io.brprep.internal.source.files.Input;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A run over {@link Sample#good} in its {@link Estate}, told in one line so that cases fit a table.
 * Steps are parted by {@code ;} and {@code <old,new>} spells a word for each generation.
 *
 * <pre>{@code
 * 1.6: …                 for that generation only
 * PATH=YAML, -PATH       edits the group
 * sites a b r d          replaces its sites; r is a reader, d a DR site
 * on SITE                gives it the status of a group at rest
 * applied                kubectl applied it as it is now; what follows is done by hand
 * running                gives it pods and Deployments as it is now, named after their sites
 * =>                     that is the stored group; further edits are the file's
 * converted              the file has the fields of 1.8
 * beside YAML            adds another object to the file
 * Kind/name EDIT         edits or adds an object of the estate; -Kind/name removes it
 * Kind/name like OTHER   adds a copy of one
 * hide Kind              makes a kind unreadable; groups can still be read by name
 * --flag VALUE           --target-image, --operator-version, --admission, --ignore or --now
 * --what-if OPERATION    failover SITE, rotate SECRET, drain NODE SITE…, lose-zone ZONE,
 *                        operator TARGET RUNNING or delete
 * }</pre>
 */
public final class Scenario {
  private static final Pattern ONLY = Pattern.compile("^(1\\.[68]):");
  private static final Pattern SPELLING = Pattern.compile("<([^,>]*),([^>]*)>");
  private static final Pattern OBJECT = Pattern.compile("-?[A-Z]\\w+/\\S+");

  private final Generation generation;
  private final Estate estate;
  private final List<Input> beside = new ArrayList<>();
  private Sample group;
  private Optional<Sample> applied = Optional.empty();
  private Optional<Sample> stored = Optional.empty();
  private Optional<String> target = Optional.empty();
  private Optional<WhatIf> whatIf = Optional.empty();
  private Optional<Release> release = Optional.empty();
  private Optional<GateTerms> gate = Optional.empty();
  private final Set<String> ignored = new HashSet<>();
  private boolean coreOnly;
  private Instant now = Estate.NOW;

  public Scenario(Generation generation) {
    this.generation = generation;
    this.estate = new Estate(generation);
    this.group = Sample.good(generation);
  }

  /** The script, in each generation that it is for. */
  public static Stream<Scenario> each(String script) {
    Matcher only = ONLY.matcher(script);
    return Arrays.stream(Generation.values())
        .filter(generation -> !only.find(0) || only.group(1).equals(generation.label()))
        .map(generation -> new Scenario(generation).then(only.replaceFirst("")));
  }

  /** Asserts that the script has this outcome in each of its generations. */
  public static void expect(String script, Function<Scenario, String> outcome, String expected) {
    assertThat(each(script))
        .isNotEmpty()
        .allSatisfy(
            scenario -> assertThat(outcome.apply(scenario)).isEqualTo(scenario.spell(expected)));
  }

  /** The words in one line, or {@code none}. */
  public static String line(Stream<String> words) {
    String line = words.collect(joining(" "));
    return line.isEmpty() ? "none" : line;
  }

  /** The ids of the findings, then {@code ?id} for what is unchecked although it was asked for. */
  public static String findings(GroupResult report) {
    return line(
        Stream.concat(
            report.findings().stream().map(entry -> entry.finding().rule().id()),
            report.unchecked().stream()
                .filter(entry -> entry.cause() != Gap.Cause.NOT_GIVEN)
                .map(entry -> "?" + entry.id())));
  }

  /** Makes one step of the form {@code PATH=YAML} or {@code -PATH}. */
  public static Sample edit(Sample sample, String step) {
    int equals = step.indexOf('=');
    return step.startsWith("-")
        ? sample.without(step.substring(1))
        : sample.with(step.substring(0, equals), step.substring(equals + 1));
  }

  public Scenario then(String script) {
    Splitter.on(';').trimResults().omitEmptyStrings().split(spell(script)).forEach(this::step);
    return this;
  }

  /** Edits the group or, after {@code =>}, the file. */
  public Scenario then(UnaryOperator<Sample> edit) {
    group = edit.apply(group);
    return this;
  }

  public Sample group() {
    return group;
  }

  /** Lets a test see or spoil each read of the cluster. */
  public Scenario readingThrough(UnaryOperator<ObjectReader> wrapper) {
    estate.readThrough(wrapper);
    return this;
  }

  public Scenario gated(GateTerms terms) {
    gate = Optional.of(terms);
    return this;
  }

  /** The file by itself or, after {@code =>}, against the stored group. */
  public GroupResult offline() {
    return only(pipeline(estate.holding(List.of())).runOffline(offlineLoader()));
  }

  /** The whole prediction behind {@link #offline}. */
  public Rollout rollout() {
    List<Assessment> made = new ArrayList<>();
    offlineLoader()
        .load(
            new Proposer(options()),
            new LoadLog(),
            proposal -> {
              Assessment assessment = Assessment.of(proposal, ClusterView.OFFLINE, options(), now);
              made.add(assessment);
              return Judged.of(assessment, Optional.empty());
            });
    return Iterables.getOnlyElement(made).rollout().orElseThrow();
  }

  private OfflineLoader offlineLoader() {
    return stored
        .<OfflineLoader>map(old -> new FilesAgainstFiles(files(), "old", inputs(old), false))
        .orElse(new FilesAlone(files()));
  }

  /** The group by name or, after {@code =>}, the file against it. It runs on iad, unless told. */
  public GroupResult live() {
    return only(liveRun());
  }

  /** The same, with any error in place of the group. */
  public Report liveRun() {
    return liveRunIn(cluster());
  }

  /** The same under --waves. */
  public Report inWaves() {
    return pipeline(cluster()).runInWaves(liveLoader(), 1);
  }

  private ClusterSource cluster() {
    Sample old = stored.orElse(group);
    return estate.holding(List.of(old.tree().has("status") ? old : old.runningOn("iad")));
  }

  private LiveLoader liveLoader() {
    return stored.isPresent()
        ? new FilesAgainstCluster(files())
        : new NamedGroups(Optional.empty(), List.of("ledger"));
  }

  /** The same in another cluster than the estate. */
  public Report liveRunIn(ClusterSource cluster) {
    return pipeline(cluster).runLive(liveLoader());
  }

  /** The file against a cluster that does not store the group yet. */
  public GroupResult created() {
    return only(pipeline(estate.holding(List.of())).runLive(new FilesAgainstCluster(files())));
  }

  @Override
  public String toString() {
    return "operator " + generation.label();
  }

  private String spell(String text) {
    return SPELLING.matcher(text).replaceAll(generation.either("$1", "$2"));
  }

  private void step(String step) {
    List<String> words = Splitter.on(' ').limit(2).splitToList(step);
    String verb = words.get(0);
    String rest = Iterables.get(words, 1, "");
    switch (verb) {
      case "sites" -> group = withSites(Splitter.on(' ').splitToList(rest));
      case "on" -> group = group.runningOn(rest);
      case "running" -> estate.run(group);
      case "converted" -> group = Sample.good(Generation.V1_8);
      case "beside" -> beside.add(Input.of("beside.yaml", rest));
      case "applied" -> recordApply();
      case "=>" -> propose(rest);
      case "hide" -> estate.hide(Resource.ofKind(rest).orElseThrow());
      case "--target-image" -> target = Optional.of(rest);
      case "--operator-version" ->
          release = Optional.of(Release.valueOf("V" + rest.replace('.', '_')));
      case "--admission" -> coreOnly = rest.equals("core");
      case "--what-if" -> whatIf = Optional.of(operation(Splitter.on(' ').splitToList(rest)));
      case "--ignore" -> ignored.add(rest);
      case "--now" -> now = Instant.parse(rest);
      default -> {
        if (OBJECT.matcher(verb).matches()) {
          object(verb, rest);
        } else {
          group = edit(group, step);
        }
      }
    }
  }

  private static WhatIf operation(List<String> words) {
    return switch (words.get(0)) {
      case "failover" -> new WhatIf.Failover(words.get(1));
      case "rotate" -> new WhatIf.Rotate(words.get(1));
      case "drain" -> drain(words.get(1), words.subList(2, words.size()));
      case "lose-zone" -> new WhatIf.LoseZone(words.get(1));
      case "operator" ->
          new WhatIf.UpgradeOperator(
              OperatorVersion.parse(words.get(1)).orElseThrow(),
              Fact.known(OperatorVersion.parse(words.get(2)).orElseThrow()));
      default -> new WhatIf.Delete();
    };
  }

  private static WhatIf drain(String node, List<String> sites) {
    var group = new ObjectId("ledger-db", "ledger");
    List<SiteWorkload> pods =
        sites.stream()
            .map(site -> new SiteWorkload(new SiteId(group, site), SiteWorkload.App.MYSQL))
            .toList();
    return new WhatIf.Drain(
        List.of(node), Optional.of(new WhatIf.Drain.Found(Set.of(node), Map.of(group, pods))));
  }

  private void object(String name, String rest) {
    if (name.startsWith("-")) {
      estate.remove(name.substring(1));

    } else if (rest.startsWith("like ")) {
      estate.copy(
          name.substring(0, name.indexOf('/') + 1) + rest.substring("like ".length()), name);
    } else {
      estate.edit(name, object -> rest.isEmpty() ? object : edit(object, rest));
    }
  }

  private void recordApply() {
    applied = Optional.of(group);
    JsonNode annotations =
        group
            .tree()
            .objectNode()
            .put("kubectl.kubernetes.io/last-applied-configuration", group.tree().toString());
    group = group.with("metadata.annotations", annotations);
  }

  private void propose(String firstStep) {
    stored = Optional.of(group);
    Sample file = applied.orElse(group);
    group = file.tree().has("status") ? file.without("status") : file;
    then(firstStep);
  }

  /** A site is the same whatever its place, so that a reordering changes nothing else. */
  private Sample withSites(List<String> names) {
    JsonNode candidate = Sample.good(generation).tree().at("/spec/sites/0");
    ArrayNode sites = group.tree().arrayNode();
    for (String name : names) {
      int number = name.charAt(0);
      ObjectNode site =
          candidate
              .<ObjectNode>deepCopy()
              .put("name", name)
              .put("zone", name)
              .put(generation.address(), "203.0.113." + number);
      site.putObject("taintNodeSelector").put("site", name);
      site.put(
          "role",
          switch (name) {
            case "r" -> generation.readerRole();
            case "d" -> generation.disasterRecoveryRole();
            default -> generation.candidateRole();
          });
      sites.add(generation == Generation.V1_6 ? site : site.put("serverID", number));
    }
    return group.with("spec.sites", sites).with("spec.splitBrainPolicy", "{}");
  }

  private Pipeline pipeline(ClusterSource cluster) {
    return Pipeline.of(options(), cluster, now);
  }

  private Options options() {
    return new Options(
        target,
        whatIf,
        new ApplyFlags.Unstated(),
        release,
        Optional.empty(),
        coreOnly,
        ignored,
        false,
        gate);
  }

  private ProposedFiles files() {
    List<Input> inputs = Stream.concat(inputs(group).stream(), beside.stream()).toList();
    return new ProposedFiles(List.of("group.json"), inputs, Optional.empty());
  }

  private static List<Input> inputs(Sample sample) {
    return List.of(Input.of("group.json", sample.toString()));
  }

  private static GroupResult only(Report report) {
    assertThat(report.errors()).isEmpty();
    return Iterables.getOnlyElement(report.groups());
  }
}
