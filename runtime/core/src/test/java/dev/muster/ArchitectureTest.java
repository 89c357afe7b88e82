package dev.muster;

import static com.tngtech.archunit.core.domain.JavaModifier.FINAL;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.muster.rank.Rank;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String JNA_BINDER = "dev.muster.fabric.verbs.jna";
  private static final JavaClasses CORE =
      new ClassFileImporter()
          .importUrl(Rank.class.getProtectionDomain().getCodeSource().getLocation());

  @Test
  void importsRunOneWay() {
    List<String> layers =
        List.of(
            "mpi",
            "dev.muster.io",
            "dev.muster.rma",
            "dev.muster.communicator",
            "dev.muster.collective..",
            "dev.muster.engine..",
            "dev.muster.fabric..",
            "dev.muster.datatype.reduction",
            "dev.muster.datatype.packing",
            "dev.muster.datatype",
            "dev.muster.datatype.layout",
            "dev.muster.memory");
    for (int i = 1; i < layers.size(); i++) {
      noClasses()
          .that()
          .resideInAPackage(layers.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(layers.subList(0, i).toArray(String[]::new))
          .check(CORE);
    }
    slices().matching("dev.muster.(**)").should().beFreeOfCycles().check(CORE);
  }

  @Test
  void onlyTheBootstrapKnowsWhichFabricsThereAre() {
    noClasses()
        .that()
        .resideOutsideOfPackages("dev.muster.bootstrap..", "dev.muster.fabric.*..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.muster.fabric.*..", "io.netty..")
        .check(CORE);
  }

  @Test
  void nothingOutsideItsOwnClassLoaderRefersToJna() {
    noClasses()
        .that()
        .resideOutsideOfPackage(JNA_BINDER)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(JNA_BINDER, "com.sun.jna..")
        .check(CORE);
  }

  @Test
  void coreHasNoStaticState() {
    fields()
        .that()
        .areStatic()
        .and()
        .areDeclaredInClassesThat()
        .resideInAPackage("dev.muster..")
        .should()
        .haveModifier(FINAL)
        .check(CORE);
  }

  @Test
  void coreNeverExitsTheProcess() {
    noClasses()
        .that()
        .resideInAPackage("dev.muster..")
        .should()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(Runtime.class, "exit", int.class)
        .orShould()
        .callMethod(Runtime.class, "halt", int.class)
        .check(CORE);
  }
}
