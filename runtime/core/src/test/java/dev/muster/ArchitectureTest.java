package dev.muster;

import static com.tngtech.archunit.core.domain.JavaModifier.FINAL;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.muster.rank.Rank;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String JNA_PACKAGE = "dev.muster.fabric.verbs.jna";
  private static final JavaClasses CORE =
      new ClassFileImporter()
          .importUrl(Rank.class.getProtectionDomain().getCodeSource().getLocation());

  /** A sealed type and its subtypes know each other, so a cycle may have a few classes. */
  private static final int MAX_CLASSES_IN_A_CYCLE = 7;

  /**
   * The layers of the library, one on each line, from the top down. A package may import those on
   * later lines, but not the others on its own. "x.." stands for x and the packages below it, apart
   * from those on an earlier line.
   */
  private static final String LAYERS =
      """
      programs training
      mpi junit
      attribute errhandler info tool
      session
      io.. rma
      rank
      dynamic profile
      communicator
      pointtopoint collective.call
      context
      topology
      group
      request
      check
      collective..
      bootstrap.. engine.. datatype..
      fabric..
      memory
      os settings
      diagnosis
      """;

  /** The layers within each part of the library that has several packages. */
  private static final Map<String, String> INNER_LAYERS =
      Map.of(
          "io..",
          """
          io
          io.storage
          """,
          "collective..",
          """
          collective.call
          collective.algorithm..
          collective.schedule
          collective.selection
          collective
          """,
          "bootstrap..",
          """
          bootstrap.fabrics
          bootstrap.remote
          bootstrap.launch
          bootstrap.pmi
          """,
          "engine..",
          """
          engine
          engine.progress
          engine.protocol
          engine.operation
          engine.matching
          """,
          "datatype..",
          """
          datatype.reduction
          datatype.packing
          datatype
          datatype.layout
          """,
          "fabric..",
          """
          fabric.shm fabric.tcp.. fabric.verbs..
          fabric
          """,
          "fabric.tcp..",
          """
          fabric.tcp
          fabric.tcp.datapath fabric.tcp.port
          fabric.tcp.connect
          fabric.tcp.address
          """,
          "fabric.verbs..",
          """
          fabric.verbs fabric.verbs.jna
          fabric.verbs.datapath
          fabric.verbs.connect
          fabric.verbs.device
          fabric.verbs.ibv
          fabric.verbs.failure
          fabric.verbs.discovery
          """);

  @Test
  void everyPackageIsInALayerAndImportsOnlyLowerOnes() {
    Set<String> violations = new TreeSet<>(violations(LAYERS, _ -> true));
    INNER_LAYERS.forEach(
        (part, layers) -> violations.addAll(violations(layers, type -> isIn(part, type))));
    assertThat(violations).isEmpty();
  }

  @Test
  void everyPackageHasAPackageInfo() {
    assertThat(CORE.stream().map(JavaClass::getPackage).distinct())
        .filteredOn(each -> !each.isAnnotatedWith(NullMarked.class))
        .as("packages with no package-info that is @NullMarked")
        .isEmpty();
  }

  @Test
  void packagesAreFreeOfCycles() {
    slices().matching("dev.muster.(**)").should().beFreeOfCycles().check(CORE);
  }

  /** Package mpi is left out, because the signatures of Open MPI's binding tie its classes. */
  @Test
  void cyclesOfClassesAreSmall() {
    Map<String, Set<String>> uses = new HashMap<>();
    for (JavaClass type : CORE) {
      if (type.getPackageName().startsWith("dev.muster")) {
        Set<String> used = uses.computeIfAbsent(topLevelName(type), _ -> new HashSet<>());
        imports(type).forEach(target -> used.add(topLevelName(target)));
      }
    }
    Map<String, Set<String>> reaches = new HashMap<>();
    uses.keySet()
        .forEach(name -> reach(name, uses, reaches.computeIfAbsent(name, _ -> new TreeSet<>())));
    reaches.forEach(
        (name, reached) ->
            assertThat(reached.stream().filter(other -> reaches.get(other).contains(name)))
                .as("the classes in a cycle with %s", name)
                .hasSizeLessThanOrEqualTo(MAX_CLASSES_IN_A_CYCLE));
  }

  @Test
  void programsUseOnlyThePublicBinding() {
    assertThat(
            CORE.stream().filter(type -> isIn("programs", type)).flatMap(ArchitectureTest::imports))
        .isNotEmpty()
        .allMatch(target -> isIn("mpi", target) || isIn("programs", target));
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
        .resideOutsideOfPackage(JNA_PACKAGE)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(JNA_PACKAGE, "com.sun.jna..")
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

  private static List<String> violations(String diagram, Predicate<JavaClass> covered) {
    List<Part> parts = new ArrayList<>();
    List<String> lines = diagram.lines().toList();
    for (int depth = 0; depth < lines.size(); depth++) {
      for (String packages : lines.get(depth).split(" ", -1)) {
        parts.add(new Part(packages, depth));
      }
    }
    List<String> violations = new ArrayList<>();
    for (JavaClass type : CORE.stream().filter(covered).toList()) {
      Optional<Part> from = partOf(type, parts);
      if (from.isEmpty()) {
        violations.add(type.getPackageName() + " is in no layer");
        continue;
      }
      imports(type)
          .filter(target -> partOf(target, parts).filter(from.get()::mayNotImport).isPresent())
          .forEach(target -> violations.add(type.getName() + " may not use " + target.getName()));
    }
    return violations;
  }

  /** One word of a diagram of layers. */
  private record Part(String packages, int depth) {
    boolean mayNotImport(Part other) {
      return other.depth <= depth && !other.equals(this);
    }
  }

  private static Optional<Part> partOf(JavaClass type, List<Part> parts) {
    return parts.stream().filter(part -> isIn(part.packages(), type)).findFirst();
  }

  private static boolean isIn(String packages, JavaClass type) {
    String name = type.getPackageName().replace("dev.muster.", "");
    return packages.endsWith("..")
        ? (name + ".").startsWith(packages.replace("..", "."))
        : name.equals(packages);
  }

  /** The classes of the library that a class refers to. */
  private static Stream<JavaClass> imports(JavaClass type) {
    return type.getDirectDependenciesFromSelf().stream()
        .map(dependency -> dependency.getTargetClass().getBaseComponentType())
        .filter(target -> CORE.contain(target.getName()));
  }

  private static String topLevelName(JavaClass type) {
    return type.getName().split("\\$", 2)[0];
  }

  private static void reach(String name, Map<String, Set<String>> uses, Set<String> reached) {
    if (uses.containsKey(name) && reached.add(name)) {
      uses.get(name).forEach(next -> reach(next, uses, reached));
    }
  }
}
