package io.brprep;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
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

  /**
   * A package may use itself and those before it. One that is not listed is part of the nearest
   * listed package around it.
   */
  private static final List<String> LAYERS =
      List.of(
          "core",
          "kubernetes.values",
          "document",
          "document.edit",
          "mysql",
          "kubernetes.objects",
          "kubernetes.objects.decode",
          "kubernetes.podadmission",
          "kubernetes.podadmission.validation",
          "kubernetes.schema",
          "kubernetes.schema.cel",
          "kubernetes.apply",
          "kubernetes.scheduler",
          "bloodraven.release",
          "bloodraven.admission",
          "bloodraven.admission.crd",
          "bloodraven.convert",
          "bloodraven.group",
          "bloodraven.group.decode",
          "bloodraven.secrets",
          "bloodraven.change",
          "bloodraven.view",
          "bloodraven.health",
          "bloodraven.pods",
          "bloodraven.eviction",
          "bloodraven.rollout",
          "bloodraven.progress",
          "assess.evidence",
          "assess.proposal",
          "assess.check",
          "assess",
          "assess.gate",
          "assess.result",
          "assess.waves",
          "source.terraform",
          "source.files",
          "source.client.http",
          "source.client.tls",
          "source.client.login",
          "source.client",
          "source.cluster",
          "source.recording",
          "pipeline.load",
          "pipeline.watch",
          "pipeline",
          "output",
          "cli.flags",
          "cli.command",
          "cli");

  private static final String[] IMPURE = {INTERNAL + "source..", INTERNAL + "cli.."};

  @Test
  void theFoldersAtTheTopAreTheArchitecture() {
    assertThat(internal().map(type -> layerOf(type).replaceFirst("\\..*", "")).distinct())
        .containsExactlyInAnyOrder(
            "core",
            "document",
            "kubernetes",
            "mysql",
            "bloodraven",
            "assess",
            "source",
            "pipeline",
            "output",
            "cli");
  }

  @Test
  void everyLayerHasClasses() {
    assertThat(internal().map(ArchitectureTest::layerOf).distinct())
        .containsExactlyInAnyOrderElementsOf(LAYERS);
  }

  @Test
  void packagesUseOnlyWhatLiesBeforeThem() {
    List<String> upwards =
        internal()
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .filter(use -> use.getTargetClass().getPackageName().startsWith("io.brprep"))
            .filter(use -> rank(use.getTargetClass()) > rank(use.getOriginClass()))
            .map(Dependency::getDescription)
            .toList();

    assertThat(upwards).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"source, assess", "output, source", "output, pipeline", "mysql, kubernetes"})
  void someFoldersKnowNothingOfOthers(String folder, String other) {
    noClasses()
        .that()
        .resideInAPackage(INTERNAL + folder + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(INTERNAL + other + "..")
        .check(PRODUCT);
  }

  private static Stream<JavaClass> internal() {
    return PRODUCT.stream().filter(type -> type.getPackageName().startsWith(INTERNAL));
  }

  /** The public API lies above every layer. */
  private static int rank(JavaClass type) {
    return type.getPackageName().startsWith(INTERNAL)
        ? LAYERS.indexOf(layerOf(type))
        : LAYERS.size();
  }

  private static String layerOf(JavaClass type) {
    String name = type.getPackageName().substring(INTERNAL.length());
    return LAYERS.stream()
        .filter(layer -> (name + ".").startsWith(layer + "."))
        .max(Comparator.comparing(String::length))
        .orElseThrow(() -> new AssertionError("add " + name + " to LAYERS"));
  }

  @ParameterizedTest
  @CsvSource({
    "io.fabric8.., source.client..",
    "picocli.., cli..",
    "dev.cel.., kubernetes.schema.cel",
    "org.yaml.., document.. bloodraven.convert"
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
