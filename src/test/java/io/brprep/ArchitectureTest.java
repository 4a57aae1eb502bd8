package io.brprep;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.Map.entry;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the package rules of docs/architecture.md. */
class ArchitectureTest {
  private static final String INTERNAL = "io.brprep.internal.";
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.brprep");

  /** A package may use those named here, and whatever they may use. */
  private static final Map<String, List<String>> USES =
      Map.ofEntries(
          entry("core", List.of()),
          entry("generation", List.of("core")),
          entry("mysql", List.of("core")),
          entry("document", List.of("core")),
          entry("kube", List.of("document")),
          entry("schema", List.of("document", "generation")),
          entry("admission", List.of("schema")),
          entry("definition", List.of("admission")),
          entry("model", List.of("generation", "mysql")),
          entry("decode", List.of("document", "model")),
          entry("apply", List.of("schema")),
          entry("secrets", List.of("apply", "decode")),
          entry("convert", List.of("admission")),
          entry("placement", List.of("model")),
          entry("change", List.of("admission", "model")),
          entry("rollout", List.of("change", "placement")),
          entry("watch", List.of("rollout")),
          entry("wording", List.of("apply", "watch")),
          entry("check", List.of("wording")),
          entry("gate", List.of("wording")),
          entry("preflight", List.of("secrets", "check", "decode", "gate")),
          entry("report", List.of("preflight")),
          entry("input", List.of("document", "model")),
          entry("cluster", List.of("decode", "definition", "kube", "placement")),
          entry("run", List.of("cluster", "input", "preflight")),
          entry("cli", List.of("convert", "report", "run")));

  private static final String[] IMPURE = {
    INTERNAL + "input", INTERNAL + "kube", INTERNAL + "cli.."
  };

  @Test
  void everyPackageHasARule() {
    assertThat(
            PRODUCT.stream()
                .map(JavaClass::getPackageName)
                .filter(name -> name.startsWith(INTERNAL))
                .map(name -> name.replace("cli.command", "cli"))
                .distinct())
        .containsExactlyInAnyOrderElementsOf(USES.keySet().stream().map(INTERNAL::concat).toList());
  }

  @Test
  void packagesUseOnlyWhatLiesBelowThem() {
    for (String name : USES.keySet()) {
      Set<String> allowed = below(name).collect(toSet());
      Stream<String> others =
          USES.keySet().stream()
              .filter(other -> !allowed.contains(other))
              .map(other -> INTERNAL + other + "..");
      noClasses()
          .that()
          .resideInAPackage(INTERNAL + name + "..")
          .should()
          .dependOnClassesThat(
              resideInAnyPackage(
                  Stream.concat(others, Stream.of("io.brprep")).toArray(String[]::new)))
          .check(PRODUCT);
    }
  }

  private static Stream<String> below(String name) {
    return Stream.concat(Stream.of(name), USES.get(name).stream().flatMap(ArchitectureTest::below));
  }

  @ParameterizedTest
  @CsvSource({
    "io.fabric8.., kube",
    "picocli.., cli",
    "dev.cel.., definition",
    "org.yaml.., document convert"
  })
  void aLibraryStaysInItsPackages(String library, String owners) {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            Stream.of(owners.split(" ")).map(INTERNAL::concat).toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(PRODUCT);
  }

  @Test
  void onlyTheEdgesTouchFilesSocketsOrTheProcess() {
    noClasses()
        .that()
        .resideOutsideOfPackages(IMPURE)
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.nio\\.file\\..*|java\\.io\\.File.+|java\\.net\\.(http\\..*|.*Socket.*|URL)"
                + "|java\\.lang\\.(System|Runtime|ProcessBuilder)|java\\.time\\.Clock")
        .orShould()
        .callMethod(Instant.class, "now")
        .check(PRODUCT);
  }

  @Test
  void thePublicApiShowsNoInternalType() {
    List<JavaClass> shown =
        PRODUCT.stream()
            .filter(type -> type.getPackageName().equals("io.brprep"))
            .flatMap(type -> type.getCodeUnits().stream())
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(member -> member.getAllInvolvedRawTypes().stream())
            .toList();

    assertThat(shown).isNotEmpty().noneMatch(type -> type.getPackageName().startsWith(INTERNAL));
  }
}
