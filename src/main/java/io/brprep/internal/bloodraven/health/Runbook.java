package io.brprep.internal.bloodraven.health;

import com.google.common.base.Splitter;
import io.brprep.internal.bloodraven.group.Annotation;
import io.brprep.internal.bloodraven.group.Group;
import io.brprep.internal.bloodraven.group.SiteId;
import io.brprep.internal.bloodraven.group.SiteStatus;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.Kubectl;
import io.brprep.internal.core.Shell;
import io.brprep.internal.core.Words;
import java.util.List;
import java.util.Optional;

/**
 * Writes the commands of the next steps, for one group in the cluster that was read. They use
 * kubectl alone, since the operator's own plugin may not be installed and takes fewer flags.
 */
public record Runbook(Group group, Optional<ClusterOrigin> cluster) {
  private static final String KIND = "mysqlfailovergroup";

  /** A step whose command stands last, so that it can be copied to the end of the line. */
  static String step(String advice, String command) {
    return advice + ": " + command;
  }

  String kubectl(String... words) {
    return kubectlIn(group.id().namespace(), words);
  }

  String kubectlIn(String namespace, String... words) {
    return Kubectl.line(cluster, Optional.of(namespace), List.of(words));
  }

  String kubectlAnywhere(String... words) {
    return Kubectl.line(cluster, Optional.empty(), List.of(words));
  }

  /** The operator's conditions and recent Events. */
  String describeGroup() {
    return kubectl("describe", self());
  }

  String editGroup() {
    return kubectl("edit", self());
  }

  /** The group's name behind its kind, where it cannot pass for a flag. */
  String self() {
    return KIND + "/" + group.id().name();
  }

  String annotate(String annotation, String value) {
    return kubectl("annotate", "--overwrite", self(), Annotation.PREFIX + annotation + "=" + value);
  }

  String describePods(String site) {
    return kubectl("describe", "pods", "-l", selector() + "," + siteLabel() + "=" + site);
  }

  String listPods() {
    return kubectl("get", "pods", "-o", "wide", "-l", selector());
  }

  String logs(String site, String container) {
    return kubectl("logs", deployment(site), "--container=" + container, "--tail=200");
  }

  /** Runs a statement as root, with the password that the container has. */
  String sql(String site, String statement) {
    return inMysql(site, "MYSQL_PWD=$MYSQL_ROOT_PASSWORD mysql -uroot -E -e \"" + statement + "\"");
  }

  String inMysql(String site, String script) {
    return kubectl("exec", deployment(site), "--container=mysql", "--", "sh", "-c", script);
  }

  String deployment(String site) {
    return "deployment/" + group.objectName(site);
  }

  /** Copies a site's binary logs into a folder that is named after its Deployment. */
  String saveBinaryLogs(String site) {
    String folder = Shell.word(group.objectName(site));
    return "mkdir -p %s && %s | tar xf - -C %s"
        .formatted(folder, inMysql(site, "cd /var/lib/mysql && tar cf - mysql-bin.*"), folder);
  }

  /**
   * The step that wipes a site and clones the primary into it. The operator refuses a request that
   * does not quote the group's uid and a divergent site's GTIDs, so without those there is no
   * command.
   */
  String recloneStep(String advice, String site) {
    Optional<SiteStatus.Divergence> divergence =
        group.status().flatMap(status -> status.site(site)).flatMap(SiteStatus::divergence);
    Optional<String> prefix =
        divergence.flatMap(SiteStatus.Divergence::gtids).map(Runbook::gtidPrefix);
    String confirm = "confirm=" + group.id().name();
    Optional<String> proof =
        group.release().generation() == Generation.V1_6
            ? Optional.of(prefix.orElse(confirm))
            : group
                .metadata()
                .uid()
                .map(
                    uid ->
                        confirm
                            + ":uid="
                            + uid
                            + prefix.map(text -> ":gtidPrefix=" + text).orElse(""));
    if (proof.isEmpty() || (divergence.isPresent() && prefix.isEmpty())) {
      return advice
          + "; the plugin's command kubectl bloodraven reclone makes the request for "
          + site;
    }
    return step(advice, annotate(Words.id(Annotation.RECLONE_SITE), site + ":" + proof.get()));
  }

  /** The id of the first server in the set, since the annotation's own syntax has colons. */
  private static String gtidPrefix(String gtids) {
    return Splitter.on(':').splitToList(gtids).get(0);
  }

  private String selector() {
    return "app.kubernetes.io/name=mysql," + SiteId.GROUP_LABEL + "=" + group.id().name();
  }

  private String siteLabel() {
    return group.release().generation().either("shipstream.io/", Annotation.PREFIX) + "site";
  }
}
