package dev.muster.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "dev.muster.cli";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages(ROOT);

  @Test
  void everyPackageIsInALayerAndImportsOnlyWhatItMay() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("commands")
        .definedBy(ROOT)
        .layer("check")
        .definedBy(ROOT + ".check")
        .layer("cluster")
        .definedBy(ROOT + ".cluster")
        .layer("info")
        .definedBy(ROOT + ".info")
        .layer("local")
        .definedBy(ROOT + ".local")
        .layer("manifest")
        .definedBy(ROOT + ".manifest")
        .layer("render")
        .definedBy(ROOT + ".render")
        .layer("submit")
        .definedBy(ROOT + ".submit")
        .whereLayer("check")
        .mayOnlyAccessLayers("info")
        .whereLayer("submit")
        .mayOnlyAccessLayers("cluster")
        .whereLayer("cluster")
        .mayNotAccessAnyLayer()
        .whereLayer("info")
        .mayNotAccessAnyLayer()
        .whereLayer("local")
        .mayOnlyAccessLayers("manifest")
        .whereLayer("manifest")
        .mayNotAccessAnyLayer()
        .whereLayer("render")
        .mayNotAccessAnyLayer()
        .ensureAllClassesAreContainedInArchitecture()
        .check(CLASSES);
  }

  @Test
  void onlyTheCommandsReadTheCommandLine() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
        .check(CLASSES);
  }
}
