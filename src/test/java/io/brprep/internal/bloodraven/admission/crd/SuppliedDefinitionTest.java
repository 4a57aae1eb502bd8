package io.brprep.internal.bloodraven.admission.crd;

import static io.brprep.internal.bloodraven.admission.crd.Cases.yaml;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brprep.internal.bloodraven.admission.Admission;
import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.Fact;
import io.brprep.internal.core.Finding;
import io.brprep.internal.core.Rule;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.UnusableException;
import io.brprep.testing.Definitions;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SuppliedDefinitionTest {
  private static final Admission TABLE = admission(Cases.crd());

  @ParameterizedTest
  @MethodSource("io.brprep.internal.bloodraven.admission.crd.Cases#all")
  void givesTheVerdictInTheTable(Cases.Case each) {
    Admission.Verdict verdict = judge(TABLE, each.group(), each.storedGroup().map(old -> old));

    assertThat(verdict.unchecked()).as("%s", each).isEmpty();
    assertThat(verdict.rejections().isEmpty())
        .as("%s: %s", each, verdict)
        .isEqualTo(each.admitted());
  }

  @Test
  void threadsShareADefinition() {
    Admission fresh = admission(Cases.crd());

    assertThat(Cases.all().filter(each -> each.stored().isEmpty()).toList().parallelStream())
        .allMatch(each -> create(fresh, each.group()).rejections().isEmpty() == each.admitted());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {type: string, x-kubernetes-validations: [{rule: "isURL(self)"}]}                | a    | undeclared reference to 'isURL'
          {type: string, x-kubernetes-validations: [{rule: "self.size(1) > 0"}]}           | a    | no matching overload
          {type: string, x-kubernetes-validations: [{rule: "self ==="}]}                   | a    | cannot run the rule "self ==="
          {type: string, x-kubernetes-validations: [{rule: "self"}]}                       | a    | neither true nor false
          {type: string, x-kubernetes-validations: [{rule: "dyn(self).sum() > 0"}]}        | a    | overload
          {type: number, x-kubernetes-validations: [{rule: "string(self) == '1'"}]}        | 1    | cannot run the rule
          {type: object, x-kubernetes-validations: [{rule: "self.undeclared"}]}            | {}   | undefined field 'undeclared'
          {type: integer, x-kubernetes-validations: [{rule: "lists.range(self).all(a, lists.range(self).all(b, true))"}]} | 1001 | cannot run the rule
          {type: string, pattern: "(?=a)"}                                                 | a    | cannot compile the pattern (?=a)
          {type: string, format: uuid}                                                     | a    | cannot check the format uuid
          {type: string, format: duration}                                                 | 2d   | cannot check the format duration
          {type: string, not: {format: email}}                                             | a    | cannot check the format email
          {type: string, anyOf: [{format: cidr}, {maxLength: 0}]}                          | a    | cannot check the format cidr
          {type: string, oneOf: [{format: cidr}, {minLength: 1}]}                          | a    | cannot check the format cidr
          """)
  void whatItCannotJudgeIsSkippedAndNeverRefused(String schema, String value, String reason) {
    Admission.Verdict verdict = judgeField(schema, value);

    assertThat(verdict.rejections()).isEmpty();
    assertThat(verdict.unchecked())
        .singleElement()
        .matches(Unchecked::isSkip)
        .extracting(Unchecked::reason)
        .asString()
        .contains(reason, "(spec.x)");
  }

  /** A 1.34 server runs these in a stored definition, but does not yet take them in a new one. */
  @Test
  void runsTheNewerListFunctions() {
    String schema =
        """
        type: array
        items: {type: integer}
        x-kubernetes-validations:
          - rule: "[self.distinct().sort().reverse(), [0]].flatten().slice(1, 3) == [1, 0]"
          - rule: self.sortBy(item, -item)[0] == 2
        """;

    assertThat(judgeField("\n" + schema.indent(2), "[1, 2, 1]"))
        .isEqualTo(new Admission.Verdict(List.of(), List.of()));
    assertThat(judgeField("\n" + schema.indent(2), "[3, 4]").rejections()).hasSize(2);
  }

  @Test
  void aRuleThatDoesNotApplyIsNotCompiled() {
    String schema =
        """
        {type: object, x-kubernetes-validations: [{rule: "future(oldSelf)"}],
         properties: {absent: {type: string, x-kubernetes-validations: [{rule: "future(self)"}]}}}
        """;

    assertThat(judgeField(schema, "{}")).isEqualTo(new Admission.Verdict(List.of(), List.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          rule: "self.n > 5"                                                         | spec.x: failed rule: self.n > 5
          rule: "self.n > 5", message: " too few "                                   | spec.x: too few
          rule: "self.n > 5", messageExpression: "'only ' + string(self.n)"          | spec.x: only 2
          rule: "self.n > 5", messageExpression: "future(self)", message: too few    | spec.x: too few
          rule: "self.n > 5", messageExpression: "' '", message: too few             | spec.x: too few
          rule: "self.n > 5", fieldPath: .n, message: too few                        | spec.x.n: too few
          rule: "self.n > 5", fieldPath: ".m['a.b']", message: too few               | spec.x.m.a.b: too few
          rule: "duration('2d') > duration('0')", message: too short                 | spec.x: too short ("2d" is not a duration)
          rule: "self.m.a > 0", message: too few                                     | spec.x: too few (key 'm' is not present in map.)
          """)
  void wordsARefusalAsTheRuleAsks(String rule, String message) {
    String schema =
        """
        {type: object, x-kubernetes-validations: [{%s}],
         properties: {"n": {type: integer}, m: {type: object, additionalProperties: {type: integer}}}}
        """;

    assertThat(judgeField(schema.formatted(rule), "{'n': 2}").rejections())
        .extracting(Finding::message)
        .containsExactly(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          rule: "false", messageExpression: "'not ' + self.mysqlConf.pwd"  | spec.x: refused
          rule: "false", messageExpression: "'not ' + self.mysqlConf.port" | spec.x: not 3307
          rule: "duration(self.mysqlConf.pwd) > duration('0')"             | spec.x: refused (it cannot read a hidden value)
          """)
  void aRefusalQuotesNoSecretSetting(String rule, String message) {
    String schema =
        """
        {type: object, x-kubernetes-validations: [{%s, message: refused}],
         properties: {mysqlConf: {type: object, additionalProperties: {type: string}}}}
        """;

    assertThat(
            judgeField(schema.formatted(rule), "{mysqlConf: {pwd: hunter, port: '3307'}}")
                .rejections())
        .extracting(Finding::message)
        .containsExactly(message);
  }

  @Test
  void aValueOfTheWrongTypeIsBlamedOnceAndNotOnEveryRuleThatReadsIt() {
    String schema =
        "{type: array, items: {type: integer}, x-kubernetes-validations: [{rule: 'self[0] > 1'}]}";

    Admission.Verdict verdict = judgeField(schema, "[two]");

    assertThat(verdict.rejections()).extracting(Finding::rule).containsExactly(Rule.WRONG_TYPE);
    assertThat(verdict.unchecked()).isEmpty();
  }

  @Test
  void theRootKeepsTheBoundsOnItsNameAndARuleMayReadTheStoredStatus() {
    Admission admission =
        admission(
            Definitions.crd(
                List.of("v1beta1"),
                (ObjectNode)
                    yaml(
                        """
                        type: object
                        x-kubernetes-validations: [{rule: "!has(self.status)", message: busy}]
                        properties:
                          metadata: {type: object, properties: {name: {type: string, maxLength: 3}}}
                          spec: {type: object, x-kubernetes-preserve-unknown-fields: true}
                          status: {type: object}
                        """)));
    ObjectNode group = Cases.group("x", yaml("1"));
    ObjectNode withStatus = group.deepCopy().set("status", yaml("{}"));

    assertThat(create(admission, withStatus).rejections())
        .extracting(Finding::message)
        .containsExactly("metadata.name: must have at most 3 characters, not 6");
    assertThat(judge(admission, group, Optional.of(withStatus)).rejections())
        .extracting(Finding::message)
        .containsExactly("busy");
  }

  @Test
  void theReleaseIsToldFromTheFieldsAndTheServedVersions() {
    ObjectNode alphaOnly = Definitions.crd(Generation.V1_8);
    alphaOnly.withObject("/spec/versions/0").put("served", false);

    assertThat(
            List.of(Definitions.crd(Generation.V1_6), alphaOnly, Definitions.crd(Generation.V1_8)))
        .extracting(crd -> SuppliedDefinition.read("crd.yaml", crd).release())
        .containsExactly(Release.V1_6, Release.V1_7, Release.V1_8);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /kind                                                       | Secret | crd.yaml is not a CustomResourceDefinition
          /spec/names/kind                                            | Widget | crd.yaml defines "Widget.shipstream.io", not
          /spec/versions                                              | []     | crd.yaml serves no version
          /spec/versions/0/schema                                     | {}     | crd.yaml has no schema
          /spec/versions/0/schema/openAPIV3Schema/properties/spec/type | list   | crd.yaml has the unknown type "list"
          """)
  void namesWhatMakesADefinitionUnusable(String pointer, String value, String message) {
    ObjectNode crd = Definitions.crd(Generation.V1_6);
    int slash = pointer.lastIndexOf('/');
    ((ObjectNode) crd.at(pointer.substring(0, slash)))
        .set(pointer.substring(slash + 1), yaml(value));

    assertThatThrownBy(() -> admission(crd))
        .isInstanceOf(UnusableException.class)
        .hasMessageStartingWith(message);
  }

  private static Admission.Verdict judgeField(String schema, String value) {
    return create(admission(Cases.crd(yaml("x: " + schema))), Cases.group("x", yaml(value)));
  }

  private static Admission admission(JsonNode crd) {
    return new Admission(SuppliedDefinition.read("crd.yaml", crd));
  }

  private static Admission.Verdict create(Admission admission, JsonNode group) {
    return judge(admission, group, Optional.empty());
  }

  private static Admission.Verdict judge(
      Admission admission, JsonNode group, Optional<JsonNode> stored) {
    return admission.judge(
        new Admission.Request(group, admission.defaulted(group), Fact.known(stored)));
  }
}
