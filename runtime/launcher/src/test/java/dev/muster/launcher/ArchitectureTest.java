package dev.muster.launcher;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "dev.muster.launcher";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages(ROOT);

  /** Each package, from the lowest layer up, with the packages that it may import. */
  private static final Map<String, String> IMPORTS =
      Map.ofEntries(
          entry("os", ""),
          entry("tls", ""),
          entry("distribution", "os"),
          entry("pod", "os"),
          entry("protocol", "os"),
          entry("hosts", "protocol"),
          entry("agent.network", "os protocol"),
          entry("output", "os protocol"),
          entry("pmi", "protocol"),
          entry("pmix", "pmi protocol"),
          entry("python", "protocol"),
          entry("resources", "protocol"),
          entry("agent.diagnosis", "distribution os pmi protocol"),
          entry("bootstrap.batch", "hosts protocol"),
          entry("channel", "hosts protocol tls"),
          entry("options", "hosts protocol"),
          entry("report", "os output protocol"),
          entry("agent.rank", "agent.diagnosis os pmi pmix protocol python"),
          entry("bootstrap.starter", "bootstrap.batch distribution hosts options os tls"),
          entry("watch", "hosts output protocol report"),
          entry(
              "agent.start", "agent.diagnosis agent.rank distribution os pmix protocol resources"),
          entry("stall", "hosts output protocol report watch"),
          entry(
              "agent",
              "agent.diagnosis agent.network agent.rank agent.start channel distribution os output pmi pmix protocol resources tls"),
          entry(
              "bootstrap",
              "agent bootstrap.batch bootstrap.starter channel distribution hosts options protocol tls"),
          entry("service", "agent channel distribution os pod protocol tls"),
          entry(
              "attempt",
              "bootstrap distribution hosts job os output plan pod protocol report rsh tls"),
          entry("rsh", "bootstrap distribution hosts options os output protocol"),
          entry("plan", "bootstrap distribution hosts options os protocol rsh"),
          entry("network", "hosts plan protocol watch"),
          entry(
              "job",
              "bootstrap distribution hosts network options os output plan pmi pmix pod protocol python report stall watch"));

  @Test
  void everyPackageIsInALayerAndImportsOnlyWhatItMay() {
    LayeredArchitecture layers =
        layeredArchitecture().consideringOnlyDependenciesInLayers().layer("main").definedBy(ROOT);
    IMPORTS.keySet().forEach(name -> layers.layer(name).definedBy(ROOT + "." + name));
    IMPORTS.forEach(
        (name, allowed) -> {
          if (allowed.isEmpty()) {
            layers.whereLayer(name).mayNotAccessAnyLayer();
          } else {
            layers.whereLayer(name).mayOnlyAccessLayers(allowed.split(" "));
          }
        });
    layers.ensureAllClassesAreContainedInArchitecture().check(CLASSES);
  }

  @Test
  void importsRunOneWay() {
    slices().matching(ROOT + ".(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void nativeCallsAndEachLibraryStayInOnePackage() {
    onlyIn("os", "java.lang.foreign");
    onlyIn("channel", "io.netty..");
    onlyIn("tls", "org.bouncycastle..");
    onlyIn("report", "com.fasterxml..");
    onlyIn("pod", "org.apache.commons..");
  }

  @Test
  void knowsNothingOfKubernetes() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.fabric8..", "dev.muster.api..")
        .check(CLASSES);
  }

  private static void onlyIn(String layer, String library) {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + "." + layer)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(CLASSES);
  }
}
