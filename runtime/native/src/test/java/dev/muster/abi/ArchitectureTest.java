package dev.muster.abi;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.muster.abi.handle.HandleTable;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses BINDING =
      new ClassFileImporter()
          .importUrl(HandleTable.class.getProtectionDomain().getCodeSource().getLocation());

  /** A package may import those that are listed for it, and whatever they may import. */
  private static final Map<String, List<String>> IMPORTS =
      Map.ofEntries(
          entry("constant", List.of()),
          entry("argument", List.of("constant")),
          entry("process", List.of("argument")),
          entry("handle", List.of("process")),
          entry("errhandler", List.of("handle")),
          entry("info", List.of("handle")),
          entry("attribute", List.of("errhandler")),
          entry("group", List.of("handle")),
          entry("datatype", List.of("attribute", "errhandler")),
          entry("request", List.of("datatype")),
          entry("communicator", List.of("request", "group", "info")),
          entry("tool", List.of("communicator")),
          entry("topology", List.of("communicator")),
          entry("pointtopoint", List.of("session")),
          entry("shortmessage", List.of("communicator")),
          entry("grequest", List.of("communicator")),
          entry("collective", List.of("communicator")),
          entry("dynamic", List.of("communicator")),
          entry("io", List.of("communicator")),
          entry("session", List.of("communicator")),
          entry("extension", List.of("grequest")),
          entry("rma", List.of("collective")),
          entry("name", List.of("rma")),
          entry(
              "entry",
              List.of(
                  "extension",
                  "tool",
                  "topology",
                  "grequest",
                  "pointtopoint",
                  "shortmessage",
                  "dynamic",
                  "io",
                  "session",
                  "name")));

  @Test
  void eachPackageImportsOnlyThoseBelowIt() {
    for (String name : IMPORTS.keySet()) {
      Set<String> forbidden = new HashSet<>(IMPORTS.keySet());
      removeAllowed(name, forbidden);
      noClasses()
          .that()
          .resideInAPackage("dev.muster.abi." + name)
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(qualified(forbidden))
          .check(BINDING);
    }
  }

  @Test
  void everyPackageHasALayer() {
    classes()
        .that()
        .doNotHaveSimpleName("package-info")
        .should()
        .resideInAnyPackage(qualified(IMPORTS.keySet()))
        .check(BINDING);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.muster.abi.(**)").should().beFreeOfCycles().check(BINDING);
  }

  @Test
  void bindingUsesNeitherTheJavaBindingNorAFabric() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("mpi", "dev.muster.fabric..")
        .check(BINDING);
  }

  private static void removeAllowed(String name, Set<String> packages) {
    if (packages.remove(name)) {
      IMPORTS.get(name).forEach(lower -> removeAllowed(lower, packages));
    }
  }

  private static String[] qualified(Set<String> names) {
    return names.stream().map(name -> "dev.muster.abi." + name).toArray(String[]::new);
  }
}
