package io.brprep.internal.kubernetes.schema.cel;

import com.google.common.base.CharMatcher;
import io.brprep.internal.core.FieldPath;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.SecretValues;
import io.brprep.internal.core.Words;
import io.brprep.internal.document.Cursor;
import io.brprep.internal.kubernetes.schema.Constraint;
import io.brprep.internal.kubernetes.schema.Values;
import io.brprep.internal.kubernetes.schema.Visit;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One entry of {@code x-kubernetes-validations}. */
public final class ValidationRule implements Constraint {
  private static final String QUOTED = "'((?:[^'\\\\]++|\\\\.)*+)'";

  /** Literals and comments come first, so that only the variable itself reaches its group. */
  private static final Pattern OLD_SELF =
      Pattern.compile(
          "\\b[rR](?:'[^']*+'|\"[^\"]*+\")|"
              + QUOTED
              + "|\"(?:[^\"\\\\]++|\\\\.)*+\"|//.*+|(?<![\\w.?])(oldSelf)\\b");

  private static final Pattern PATH_STEP = Pattern.compile("\\.([^.\\[]++)|\\[" + QUOTED + "]");

  private final Cursor json;
  private final String source;
  private final boolean optionalOldSelf;
  private final boolean transition;
  private final Expressions expressions;
  private final Map<String, Expression> compiled = new ConcurrentHashMap<>();

  public ValidationRule(Cursor json, Expressions expressions) {
    this.json = json;
    this.source = json.field("rule").textOrEmpty();
    this.optionalOldSelf = json.field("optionalOldSelf").isTrue();
    this.transition =
        source.contains("oldSelf")
            && OLD_SELF.matcher(source).results().anyMatch(token -> token.group(2) != null);
    this.expressions = expressions;
  }

  @Override
  public void check(Visit visit) {
    if (transition && !optionalOldSelf && visit.stored().isEmpty()) {
      return;
    }
    Expression.Outcome outcome = evaluate(source, visit);
    FieldPath place = visit.value().path();
    if (outcome instanceof Expression.Unsupported unsupported) {
      skip(visit, withoutSecrets(unsupported.why(), visit));
    } else if (outcome instanceof Expression.Failed failed) {
      visit.refuseAsUnreadable(
          Rule.DEFINITION_RULE.about(
              place, fixedMessage() + " (" + withoutSecrets(failed.why(), visit) + ")"));
    } else if (outcome.equals(new Expression.Value(false))) {
      Finding finding = Rule.DEFINITION_RULE.about(blamed(place), message(visit));
      if (transition) {
        visit.refuseAlways(finding);
      } else {
        visit.refuse(finding);
      }
    } else if (!outcome.equals(new Expression.Value(true))) {
      skip(visit, "it is neither true nor false");
    }
  }

  private Expression.Outcome evaluate(String text, Visit visit) {
    Map<String, Object> variables = new HashMap<>();
    try {
      variables.put("self", CelValues.of(visit.schema(), visit.value().node()));
      if (transition) {
        Optional<Object> old =
            visit.stored().map(each -> CelValues.of(visit.schema(), each.node()));
        variables.put("oldSelf", optionalOldSelf ? old : old.orElseThrow());
      }
    } catch (EvaluationException e) {
      return e.outcome();
    }
    return compiled
        .computeIfAbsent(text, key -> expressions.compile(key, visit.schema(), optionalOldSelf))
        .evaluate(variables);
  }

  /** As on the server, a message expression that gives no single line yields to the fixed one. */
  private String message(Visit visit) {
    return json.field("messageExpression")
        .text()
        .map(text -> evaluate(text, visit))
        .map(
            outcome ->
                outcome instanceof Expression.Value result && result.value() instanceof String text
                    ? text.strip()
                    : "")
        .filter(text -> !text.isEmpty() && !text.contains("\n") && !leaks(text, visit))
        .orElseGet(this::fixedMessage);
  }

  private static String withoutSecrets(String why, Visit visit) {
    return leaks(why, visit) ? "it cannot read " + SecretValues.HIDDEN : why;
  }

  private static boolean leaks(String text, Visit visit) {
    return Values.leaks(visit.value(), text)
        || visit.stored().filter(stored -> Values.leaks(stored, text)).isPresent();
  }

  private String fixedMessage() {
    return json.field("message").text().map(String::strip).orElse("failed rule: " + oneLine());
  }

  private FieldPath blamed(FieldPath place) {
    FieldPath path = place;
    Matcher step = PATH_STEP.matcher(json.field("fieldPath").textOrEmpty());
    while (step.find()) {
      path =
          path.field(
              step.group(1) != null ? step.group(1) : step.group(2).replaceAll("\\\\(.)", "$1"));
    }
    return path;
  }

  private void skip(Visit visit, String why) {
    String place = visit.value().path().shape();
    visit.skip(
        place.isEmpty() ? "the whole group" : place,
        "cannot run the rule " + Words.quote(oneLine()) + ": " + why);
  }

  private String oneLine() {
    return CharMatcher.whitespace().trimAndCollapseFrom(source, ' ');
  }
}
