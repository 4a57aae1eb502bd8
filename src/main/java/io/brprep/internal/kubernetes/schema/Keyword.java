package io.brprep.internal.kubernetes.schema;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.re2j.Pattern;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Words;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Something that a value must satisfy by itself. It passes over values of other types. */
public interface Keyword {
  /** What is wrong with the value, as the end of a sentence that begins with its field. */
  Optional<String> fault(JsonNode value);

  default Rule rule() {
    return Rule.INVALID_VALUE;
  }

  /** One of a fixed set of values. */
  record Choice(List<JsonNode> values) implements Keyword {
    @Override
    public Optional<String> fault(JsonNode value) {
      return unless(
          values.contains(value),
          () ->
              Values.show(value)
                  + " is not one of "
                  + values.stream().map(JsonNode::asText).collect(joining(", ")));
    }
  }

  /** The least number. */
  record Minimum(BigDecimal limit, boolean exclusive) implements Keyword {
    @Override
    public Optional<String> fault(JsonNode value) {
      return unless(
          !value.isNumber() || value.decimalValue().compareTo(limit) >= (exclusive ? 1 : 0),
          () ->
              "must be %s %s, not %s"
                  .formatted(
                      exclusive ? "above" : "at least", limit.toPlainString(), value.asText()));
    }
  }

  /** The greatest number. */
  record Maximum(BigDecimal limit, boolean exclusive) implements Keyword {
    @Override
    public Optional<String> fault(JsonNode value) {
      return unless(
          !value.isNumber() || limit.compareTo(value.decimalValue()) >= (exclusive ? 1 : 0),
          () ->
              "must be %s %s, not %s"
                  .formatted(
                      exclusive ? "below" : "at most", limit.toPlainString(), value.asText()));
    }
  }

  /** A step that a number must be a whole multiple of. */
  record MultipleOf(BigDecimal step) implements Keyword {
    @Override
    public Optional<String> fault(JsonNode value) {
      return unless(
          !value.isNumber()
              || (step.signum() > 0 && value.decimalValue().remainder(step).signum() == 0),
          () -> "must be a multiple of %s, not %s".formatted(step.toPlainString(), value.asText()));
    }
  }

  /** Bounds on the code points of a text, the items of a list or the fields of an object. */
  record Size(Type of, long least, long most) implements Keyword {
    @Override
    public Optional<String> fault(JsonNode value) {
      if (!of.admits(value)) {
        return Optional.empty();
      }
      long size =
          value.isTextual()
              ? value.textValue().codePointCount(0, value.textValue().length())
              : value.size();
      if (size >= least && size <= most) {
        return Optional.empty();
      }
      if (size == 0 && least == 1) {
        return Optional.of("must not be empty");
      }
      String unit = of == Type.STRING ? "character" : of == Type.LIST ? "item" : "key";
      return Optional.of(
          "must have at %s %s, not %s"
              .formatted(
                  size < least ? "least" : "most",
                  Words.count(size < least ? least : most, unit),
                  size));
    }
  }

  /**
   * An RE2 pattern, found anywhere in the text unless it is anchored.
   *
   * @param description what matches, as in "must be …"
   */
  record Matches(String regex, Predicate<String> test, String description) implements Keyword {
    public static Matches of(String regex, String description) {
      Pattern pattern = Pattern.compile(regex);
      return new Matches(regex, text -> pattern.matcher(text).find(), description);
    }

    @Override
    public Optional<String> fault(JsonNode value) {
      // The value is left out: it may be a licence or a URL with a password.
      return unless(
          !value.isTextual() || test.test(value.textValue()), () -> "must be " + description);
    }
  }

  static Optional<String> unless(boolean satisfied, Supplier<String> fault) {
    return satisfied ? Optional.empty() : Optional.of(fault.get());
  }
}
