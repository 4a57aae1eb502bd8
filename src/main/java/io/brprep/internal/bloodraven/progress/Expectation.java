package io.brprep.internal.bloodraven.progress;

import io.brprep.internal.bloodraven.change.Witness;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A part of a change that restarts and promotions do not show, and the witness that does.
 *
 * @param subject the site, Secret or field that it is about, or empty
 * @param before what told the witness's last state from its next when the plan was made, such as a
 *     Secret's version; empty if that was not read
 */
public record Expectation(Witness witness, String subject, Optional<String> before) {
  private static final String SECRET = "secret/";
  private static final String OPERATOR = "operator/";
  private static final Pattern SITE_INDEX = Pattern.compile("^spec\\.sites\\[(\\d{1,9})]");

  public static Expectation of(Witness witness, String subject) {
    return new Expectation(witness, subject, Optional.empty());
  }

  /**
   * What these changed fields call for, beside the steps.
   *
   * @param fields as a report names them
   * @param sites those of the planned spec, in order
   */
  static List<Expectation> ofFields(List<String> fields, List<String> sites) {
    Set<Expectation> all = new LinkedHashSet<>();
    for (String field : fields) {
      if (field.startsWith(SECRET)) {
        all.add(of(Witness.NEW_SECRET, field.substring(SECRET.length())));
      } else if (field.startsWith(OPERATOR)) {
        all.add(of(Witness.OPERATOR_ROLLOUT, ""));
      } else if (field.startsWith("spec")) {
        for (Witness witness : Witness.ofField(field)) {
          switch (witness) {
            case STORED_SPEC, NEW_POD -> {}
            case NONE -> all.add(of(witness, field));
            default -> all.add(of(witness, siteOf(field, sites)));
          }
        }
      }
    }
    return List.copyOf(all);
  }

  Expectation startingFrom(Optional<String> state) {
    return new Expectation(witness, subject, state);
  }

  private static String siteOf(String field, List<String> sites) {
    Matcher index = SITE_INDEX.matcher(field);
    int position = index.find() ? Integer.parseInt(index.group(1)) : sites.size();
    return position < sites.size() ? sites.get(position) : "";
  }
}
