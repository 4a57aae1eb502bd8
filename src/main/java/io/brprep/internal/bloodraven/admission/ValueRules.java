package io.brprep.internal.bloodraven.admission;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.schema.Constraint;
import io.brprep.internal.kubernetes.schema.Values;
import io.brprep.internal.kubernetes.schema.Visit;
import io.brprep.internal.kubernetes.values.GoDuration;
import io.brprep.internal.kubernetes.values.Quantity;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Rules about a single value that a schema's keywords cannot express. */
public final class ValueRules {
  private ValueRules() {}

  /** A Go duration between two bounds, both included. */
  public record DurationWithin(Duration least, Duration most) implements Constraint {
    static DurationWithin parse(String range) {
      List<Duration> ends =
          Splitter.on("..")
              .splitToStream(range)
              .map(end -> GoDuration.parse(end).orElseThrow())
              .toList();
      return new DurationWithin(ends.get(0), ends.get(1));
    }

    @Override
    public void check(Visit visit) {
      requireDuration(visit);
      Cursor value = visit.value();
      if (value
          .duration()
          .filter(given -> given.compareTo(least) < 0 || given.compareTo(most) > 0)
          .isPresent()) {
        visit.refuse(
            Rule.INVALID_VALUE.about(
                value.path(),
                "must be between %s and %s, not %s"
                    .formatted(
                        GoDuration.format(least),
                        GoDuration.format(most),
                        Words.abridge(value.textOrEmpty()))));
      }
    }
  }

  /** A limit in UTF-8 bytes, on top of the schema's limit in characters. */
  public record MaxBytes(int most) implements Constraint {
    @Override
    public void check(Visit visit) {
      String text = visit.value().textOrEmpty();
      int bytes = text.getBytes(UTF_8).length;
      if (bytes > most && text.codePointCount(0, text.length()) <= most) {
        visit.refuse(
            Rule.INVALID_VALUE.about(
                visit.value().path(),
                "must have at most %s bytes in UTF-8, not %s".formatted(most, bytes)));
      }
    }
  }

  /** A quantity above zero. */
  public record Positive() implements Constraint {
    @Override
    public void check(Visit visit) {
      Cursor value = visit.value();
      Optional<Quantity> quantity = value.quantity();
      if (quantity.isEmpty()) {
        visit.refuseAsUnreadable(
            Rule.INVALID_VALUE.about(
                value.path(), Values.show(value.node()) + " is not a quantity"));
      } else if (!quantity.get().isAbove(Quantity.ZERO)) {
        visit.refuse(Rule.INVALID_VALUE.about(value.path(), "must be above zero"));
      }
    }
  }

  static void requireDuration(Visit visit) {
    Cursor value = visit.value();
    if (value.node().isTextual() && value.duration().isEmpty()) {
      visit.refuseAsUnreadable(
          Rule.WRONG_TYPE
              .about(value.path(), Values.show(value.node()) + " is not a duration")
              .withRemedy(
                  "Write a Go duration, such as 45s or 1h30m; the units are ns, us, ms, s, m and"
                      + " h."));
    }
  }
}
