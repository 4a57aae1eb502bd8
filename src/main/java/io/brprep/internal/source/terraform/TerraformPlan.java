package io.brprep.internal.source.terraform;

import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.LazyDocument;
import io.brprep.internal.document.SyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A plan in Terraform's JSON format, which OpenTofu shares. It holds each object both as it is and
 * as it will be. Only the list of changes is built, one change at a time.
 *
 * @param resources the type and address of each, in the plan's order
 * @param objects the Kubernetes objects among them, and the Helm releases
 */
public record TerraformPlan(List<Resource> resources, List<PlannedObject> objects) {
  /** The fields by which Terraform's outputs are recognised and told apart. */
  public static final Set<String> HEAD =
      Set.of("format_version", "terraform_version", "@module", "errored", "resource_changes");

  private static final String HOW =
      "save a plan with terraform plan -out=FILE, and pass what terraform show -json FILE prints";

  /** A resource or a data source, whose values brprep may not have looked at. */
  public record Resource(String type, String address) {}

  /** Whether a value that is no Kubernetes object comes from Terraform, be it a plan or not. */
  public static boolean isOutput(Cursor head) {
    return head.has("format_version")
        || head.has("terraform_version")
        || head.field("@module").is("terraform.ui")
        || head.field("@module").is("tofu.ui");
  }

  /**
   * Reads one of Terraform's outputs.
   *
   * @throws SyntaxException unless it is a complete plan in a format that brprep knows
   */
  public static TerraformPlan read(LazyDocument document) {
    requirePlan(document.head());
    var plan = new TerraformPlan(new ArrayList<>(), new ArrayList<>());
    var standIns = new StandIns();
    document.forEachItem(
        "resource_changes",
        item -> {
          var change = new ResourceChange(item);
          plan.resources.add(new Resource(change.type(), change.address()));
          Providers.objectIn(change, standIns).ifPresent(plan.objects::add);
        });
    return plan;
  }

  private static void requirePlan(Document document) {
    Cursor head = document.cursor();
    int line = document.lines().line();
    if (head.has("@module")) {
      throw new SyntaxException(line, "this is Terraform's log, which has no values; " + HOW);
    }
    String version = head.field("format_version").node().asText();
    if (head.has("format_version") && !version.matches("1(\\.\\d+)?")) {
      throw new SyntaxException(
          line, "brprep reads Terraform's format_version 1.x, not " + Words.abridge(version));
    }
    if (head.field("errored").isTrue()) {
      throw new SyntaxException(
          line, "the Terraform plan has errored, so it may lack changes; plan again");
    }
    // Terraform leaves the list out of a plan that has no resource.
    boolean isPlan =
        head.field("resource_changes").node().isArray()
            || (head.has("errored") && !head.has("resource_changes"));
    if (!isPlan || !head.has("format_version")) {
      throw new SyntaxException(
          line, "this is a Terraform state, or another output that lists no changes; " + HOW);
    }
  }
}
