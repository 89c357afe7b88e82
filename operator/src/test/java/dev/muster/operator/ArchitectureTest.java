package dev.muster.operator;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The layers of the operator, and of the module crds that it is built on. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.muster");

  /** Each package of crds, below dev.muster, with those that it may import. */
  private static final Map<String, List<String>> CRDS =
      Map.of(
          "api.v1", List.of(),
          "kubeflow.api", List.of("api.v1"),
          "plan", List.of("api.v1"),
          "validation", List.of("plan", "kubeflow.api", "api.v1"),
          "pods.scheduling", List.of("plan", "api.v1"),
          "pods.template", List.of("pods.scheduling", "plan", "api.v1"),
          "pods", List.of("pods.template", "pods.scheduling", "plan", "api.v1"),
          "kubeflow",
              List.of("pods", "pods.template", "validation", "plan", "kubeflow.api", "api.v1"));

  private static final List<String> SHARED_DECISIONS =
      List.of("decide", "decide.policy", "decide.fencing", "decide.decision", "state");

  /** Each package below dev.muster.operator, with those of the operator that it may import. */
  private static final Map<String, List<String>> OPERATOR =
      Map.ofEntries(
          entry("client", List.of()),
          entry("state", List.of()),
          entry("observe", List.of("state", "client")),
          entry("decide.decision", List.of("state")),
          entry("decide.fencing", List.of("decide.decision", "state")),
          entry("decide.policy", List.of("decide.fencing", "decide.decision", "state")),
          entry("decide", SHARED_DECISIONS),
          entry("decide.mpijob", SHARED_DECISIONS),
          entry("decide.kubeflow", SHARED_DECISIONS),
          entry("report", List.of("decide.decision", "client")),
          entry("act", List.of("decide.decision", "client")));

  @Test
  void importsRunOneWay() {
    checkImports("dev.muster", CRDS);
    checkImports("dev.muster.operator", OPERATOR);
  }

  @Test
  void everyPackageHasItsLayer() {
    List<String> known = new ArrayList<>(List.of("dev.muster.operator"));
    known.addAll(below("dev.muster", CRDS.keySet()));
    known.addAll(below("dev.muster.operator", OPERATOR.keySet()));

    classes().should().resideInAnyPackage(known.toArray(String[]::new)).check(CLASSES);
  }

  @Test
  void decisionsAndBuildersKnowNoClientFrameworkOrClock() {
    noClasses()
        .that(
            resideInAnyPackage("dev.muster.operator.decide..", "dev.muster.operator.state")
                .or(resideOutsideOfPackage("dev.muster.operator..")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.muster.operator",
            "io.fabric8.kubernetes.client..",
            "io.javaoperatorsdk..",
            "io.quarkus..",
            "jakarta..")
        .orShould()
        .callMethod(Instant.class, "now")
        .check(CLASSES);
  }

  @Test
  void noClassesFormACycle() {
    slices().assignedFrom(new SourceFiles()).should().beFreeOfCycles().check(CLASSES);
  }

  private static void checkImports(String root, Map<String, List<String>> layers) {
    layers.forEach(
        (layer, allowed) -> {
          List<String> packages = new ArrayList<>(below(root, allowed));
          packages.add(root + "." + layer);
          noClasses()
              .that()
              .resideInAPackage(root + "." + layer)
              .should()
              .dependOnClassesThat(
                  resideInAPackage(root + "..")
                      .and(resideOutsideOfPackages(packages.toArray(String[]::new))))
              .check(CLASSES);
        });
  }

  private static List<String> below(String root, Collection<String> names) {
    return names.stream().map(name -> root + "." + name).toList();
  }

  /** Makes one slice of each top-level class and the classes that are nested in it. */
  private static final class SourceFiles implements SliceAssignment {
    @Override
    public SliceIdentifier getIdentifierOf(JavaClass type) {
      return SliceIdentifier.of(type.getName().split("\\$", 2)[0]);
    }

    @Override
    public String getDescription() {
      return "source files";
    }
  }
}
