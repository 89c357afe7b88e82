package mpi;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.properties.HasModifiers.Predicates.modifier;
import static com.tngtech.archunit.core.importer.ImportOption.Predefined.DO_NOT_INCLUDE_TESTS;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignaturesTest {
  private static final Pattern TYPE =
      Pattern.compile("public .*(?:class|interface) (\\S+)(.*) \\{");

  @Test
  void everyMemberOfOpenMpisBindingIsThere() throws Exception {
    List<String> missing = new ArrayList<>();
    Class<?> type = null;
    Set<String> members = Set.of();
    for (String line :
        Files.readAllLines(Path.of(getClass().getResource("/open-mpi-signatures.txt").toURI()))) {
      Matcher header = TYPE.matcher(line);
      if (header.matches()) {
        type = Class.forName("mpi." + header.group(1), false, getClass().getClassLoader());
        members = members(type);
        for (String parent :
            header.group(2).replaceAll("extends|implements|,", " ").strip().split(" +", -1)) {
          if (!parent.isEmpty() && !load(parent).isAssignableFrom(type)) {
            missing.add(type + " is no " + parent);
          }
        }
      } else if (line.startsWith("  public ") && !members.contains(erased(line))) {
        missing.add(type + line);
      }
    }
    assertThat(type).as("the last class listed").hasToString("class mpi.Win");
    assertThat(missing).isEmpty();
  }

  /** Javadoc has no page for a hidden superclass, and its calls are not where a reader looks. */
  @Test
  void noPublicClassHasAHiddenSuperclass() {
    JavaClasses binding =
        new ClassFileImporter().withImportOption(DO_NOT_INCLUDE_TESTS).importPackages("mpi");
    classes()
        .that()
        .arePublic()
        .should()
        .notBeAssignableTo(not(modifier(JavaModifier.PUBLIC)))
        .check(binding);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "allReduce(new double[1], SUM)|0",
        "allGather(new int[1], new int[2])|0",
        "allReduce(new String[1], SUM)|1",
        "allReduce(new double[1][1], SUM)|1",
        "allGather(new int[1], new long[2])|1"
      })
  void shortFormCompilesOnlyWithTheRightTypes(String call, int exitCode, @TempDir Path directory)
      throws Exception {
    Path source = directory.resolve("User.java");
    Files.writeString(
        source, "import static mpi.MPI.*; class User { { COMM_WORLD." + call + "; } }");
    String library =
        Path.of(MPI.class.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, errors, "-cp", library, source.toString()))
        .as(() -> errors.toString(UTF_8))
        .isEqualTo(exitCode);
  }

  private static Class<?> load(String name) throws ClassNotFoundException {
    boolean ofJava = Set.of("Cloneable", "Comparable", "Exception").contains(name);
    return Class.forName((ofJava ? "java.lang." : "mpi.") + name);
  }

  private static String erased(String line) {
    return line.replaceAll("^  public |final |abstract |;$", "")
        .replace("<T extends Struct$Data> T", "Struct$Data");
  }

  /** The members that code outside the package can reach, also by reflection. */
  private static Set<String> members(Class<?> type) {
    Set<String> members = new HashSet<>();
    Stream.of(type.getFields())
        .forEach(
            field -> members.add(prefix(field.getModifiers(), field.getType()) + field.getName()));
    Stream.of(type.getConstructors()).forEach(made -> members.add(name(type) + parameters(made)));
    Stream.of(type.getMethods())
        .filter(method -> Modifier.isPublic(method.getDeclaringClass().getModifiers()))
        .forEach(
            method ->
                members.add(
                    prefix(method.getModifiers(), method.getReturnType())
                        + method.getName()
                        + parameters(method)));
    return members;
  }

  private static String prefix(int modifiers, Class<?> type) {
    return (Modifier.isStatic(modifiers) ? "static " : "") + name(type) + " ";
  }

  private static String parameters(Executable method) {
    return Stream.of(method.getParameterTypes())
        .map(SignaturesTest::name)
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private static String name(Class<?> type) {
    return type.getTypeName().replaceFirst("^(mpi|java\\.lang)\\.", "");
  }
}
