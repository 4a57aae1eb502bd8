package io.brprep.internal.kubernetes.podadmission.validation;

import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Spelling;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.podadmission.Size;
import io.brprep.internal.kubernetes.values.Names;
import io.brprep.internal.kubernetes.values.Quantity;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The rules for a container's requests and limits. */
public final class ResourceRules {
  private static final Set<String> STANDARD = Set.of("cpu", "memory", "ephemeral-storage");
  private static final String HUGE_PAGES = "hugepages-";

  private ResourceRules() {}

  static void check(Cursor resources, Faults faults) {
    faults.knowsOnly(resources, List.of("requests", "limits", "claims"));
    if (!resources.field("claims").items().isEmpty()) {
      faults.refuse(resources.field("claims"), "the pod has no resourceClaims");
    }
    for (String part : List.of("requests", "limits")) {
      for (Cursor amount : resources.field(part).fields().values()) {
        if (amount.exists() && amount.quantity().isEmpty()) {
          faults.refuse(amount, Words.quote(amount.node().asText()) + " is not a quantity");
        }
      }
    }
    check(resources.path(), Size.from(resources), faults);
  }

  /** Checks a {@code resources} block whose quantities have been read already. */
  public static void check(FieldPath block, Size size, Faults faults) {
    size.limits()
        .byName()
        .forEach(
            (resource, limit) ->
                checkAmount(block.field("limits").field(resource), resource, limit, faults));
    size.requests()
        .byName()
        .forEach(
            (resource, request) -> {
              Optional<Quantity> limit = size.limits().get(resource);
              if (limit.equals(Optional.of(request))) {
                return;
              }
              FieldPath field = block.field("requests").field(resource);
              checkAmount(field, resource, request, faults);
              if (isExtended(resource) || resource.startsWith(HUGE_PAGES)) {
                faults.refuse(field, "this resource needs a limit that equals its request");
              } else if (limit.isPresent() && request.isAbove(limit.get())) {
                faults.refuse(field, "the request exceeds its limit");
              }
            });
    if (size.requests().names().stream().anyMatch(name -> name.startsWith(HUGE_PAGES))
        && !size.requests().has("cpu")
        && !size.requests().has("memory")) {
      faults.refuse(block, "huge pages need a request or a limit for cpu or memory");
    }
  }

  private static void checkAmount(
      FieldPath field, String resource, Quantity amount, Faults faults) {
    if (!isName(resource)) {
      faults.refuse(
          field,
          "a container has no such resource"
              + Spelling.hint(Spelling.nearest(resource, STANDARD, 2)));
    } else if (Quantity.ZERO.isAbove(amount)) {
      faults.refuse(field, "must not be negative");
    } else if (isExtended(resource) && !isMultiple(amount, Quantity.of(1))) {
      faults.refuse(field, "must be a whole number");
    } else if (resource.startsWith(HUGE_PAGES)
        && Quantity.parse(resource.substring(HUGE_PAGES.length()))
            .filter(page -> isMultiple(amount, page))
            .isEmpty()) {
      faults.refuse(field, "must be a whole number of pages");
    }
  }

  private static boolean isName(String resource) {
    return Names.isQualifiedName(resource)
        && (STANDARD.contains(resource)
            || resource.startsWith(HUGE_PAGES)
            || resource.contains("/"));
  }

  /** A resource of a device plugin or another add-on, which a node cannot overcommit. */
  private static boolean isExtended(String resource) {
    return resource.contains("/") && !resource.contains("kubernetes.io/");
  }

  private static boolean isMultiple(Quantity amount, Quantity unit) {
    return unit.isAbove(Quantity.ZERO) && amount.amount().remainder(unit.amount()).signum() == 0;
  }
}
