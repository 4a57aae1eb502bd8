package io.brprep.internal.output;

import static java.util.stream.Collectors.joining;

import io.brprep.internal.bloodraven.group.Site;
import io.brprep.internal.bloodraven.rollout.Plan;
import io.brprep.internal.core.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The sites before and after a rollout, in Mermaid. A site's name is never an identifier, only an
 * encoded label, so the diagram parses whatever the name is.
 */
record SiteDiagram(Plan plan) {
  List<String> source() {
    List<String> lines = new ArrayList<>();
    lines.add("flowchart LR");
    lines.addAll(
        side(
            "before",
            plan.observed() ? "Before" : "Before (assumed)",
            plan.sitesBefore(),
            plan.activeSite()));
    lines.addAll(side("after", "After", plan.sitesAfter(), plan.activeSiteAfter()));
    lines.add("  before ==> after");
    lines.add("  classDef active stroke-width:4px,font-weight:bold");
    return lines;
  }

  /** An arrow leads from the active site to each site that follows it. */
  private static List<String> side(
      String id, String title, List<Plan.Member> sites, Optional<String> activeName) {
    int active = activeName.map(sites.stream().map(Plan.Member::name).toList()::indexOf).orElse(-1);
    List<String> nodes = new ArrayList<>();
    List<String> links = new ArrayList<>();
    for (int i = 0; i < sites.size(); i++) {
      Plan.Member site = sites.get(i);
      nodes.add(
          "    %s%s[\"%s%s\"]%s"
              .formatted(
                  id,
                  i,
                  label(site.name()),
                  i == active ? " (active)" : part(site.role(), active >= 0),
                  i == active ? ":::active" : ""));
      if (active >= 0 && i != active) {
        links.add("    " + id + active + " --> " + id + i);
      }
    }
    return Stream.of(
            List.of(
                "  subgraph %s[\"%s\"]"
                    .formatted(id, active < 0 ? title + ": active site not known" : title),
                "    direction LR"),
            nodes,
            links,
            List.of("  end"))
        .flatMap(List::stream)
        .toList();
  }

  private static String part(Site.Role role, boolean follows) {
    return switch (role) {
      case CANDIDATE -> follows ? " (standby)" : " (candidate)";
      case DISASTER_RECOVERY -> " (DR)";
      case READER -> " (reader)";
      case UNKNOWN -> "";
    };
  }

  /** Even a space is encoded: Mermaid takes any line that holds "direction TB" for a statement. */
  private static String label(String name) {
    String shown = name.isBlank() ? Words.quote(name) : Words.abridge(name);
    return Printable.of(shown)
        .codePoints()
        .mapToObj(
            c ->
                Character.isLetterOrDigit(c) || (c == '-' && !name.startsWith("-"))
                    ? Character.toString(c)
                    : "#" + c + ";")
        .collect(joining());
  }
}
