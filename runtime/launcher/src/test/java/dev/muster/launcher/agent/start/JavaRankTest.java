package dev.muster.launcher.agent.start;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.Mpiexec;
import dev.muster.launcher.distribution.JvmOptions;
import dev.muster.launcher.testing.JvmFactsRank;
import dev.muster.launcher.testing.ProcessFixture;
import dev.muster.launcher.testing.StartedProcess;
import dev.muster.settings.Setting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class JavaRankTest extends ProcessFixture {
  private static final String MAIN_CLASS = JvmFactsRank.class.getName();

  @BeforeEach
  void packageTheRank() throws Exception {
    Path classes = directory.resolve("classes");
    String jar = directory.resolve("app.jar").toString();
    String file = MAIN_CLASS.replace('.', '/') + ".class";
    Files.createDirectories(classes.resolve(file).getParent());
    Files.copy(locationOf(JvmFactsRank.class).resolve(file), classes.resolve(file));
    ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
    assertThat(tool.run(System.out, System.err, "cfe", jar, MAIN_CLASS, "-C", "" + classes, file))
        .isZero();
    write("options", "# a comment\n-cp \"app.jar\"\n" + MAIN_CLASS + "\n");
    write("flags", "-Xss1m\n");
  }

  @ParameterizedTest
  @CsvSource({
    "java -cp app.jar MAIN",
    "java --add-modules java.sql -classpath classes MAIN",
    "java --class-path=app.jar MAIN",
    "-genv CLASSPATH app.jar java MAIN",
    "-genv JDK_JAVA_OPTIONS --class-path=app.jar java MAIN",
    "-wdir classes java MAIN",
    "java @options",
    "java @flags -cp app.jar MAIN",
    "java -jar app.jar"
  })
  void bareJavaHasMpiJarAndTheUsersClasses(String command) throws Exception {
    StartedProcess run =
        mpiexec(("-n 1 " + command.replace("MAIN", MAIN_CLASS) + " -cp @x").split(" "));
    assertThat(run.exitCode()).as(run.stderr()).isZero();
    assertThat(run.lines()).startsWith("-cp,@x", "true");
  }

  @ParameterizedTest
  @CsvSource({"java, LANG=", "java, LANG=xx_XX.UTF-8", "JAVA, LC_ALL="})
  void textIsUtf8WithNoLocaleOrOneThatTheHostLacks(String java, String variable) throws Exception {
    StartedProcess run =
        within(
            variable + " exec \"$@\" $'\\xc3\\xa9'",
            command(
                Mpiexec.class,
                "-n",
                "1",
                java.replace("JAVA", JAVA),
                "-cp",
                "app.jar:" + locationOf(Setting.class),
                MAIN_CLASS));
    assertThat(run.output()).startsWith("é");
  }

  @ParameterizedTest
  @CsvSource({"app.jar, null", "app.jar:junit-jupiter.jar, AppClassLoader"})
  void mpiJarIsOnTheBootClassPathUnlessItMustSeeJUnit(String classPath, String loader)
      throws Exception {
    write(
        "Main.java",
        "void main() { IO.println(dev.muster.settings.Setting.class.getClassLoader()); }");
    assertThat(mpiexec("-n", "1", "java", "-cp", classPath, "Main.java").output())
        .singleElement()
        .asString()
        .contains(loader);
  }

  @ParameterizedTest
  @CsvSource({"java -cp other:junit.jar Main.java", "java -cp other Main.java"})
  void anotherLibraryOnTheClassPathIsHidden(String command) throws Exception {
    Files.createDirectories(directory.resolve("other/dev/muster/settings"));
    write("other/dev/muster/settings/Setting.class", "not the class");
    write("Main.java", "void main() { IO.println(dev.muster.settings.Setting.DEBUG); }");
    assertThat(mpiexec(("-n 1 " + command).split(" ")).output()).containsExactly("DEBUG");
  }

  @Test
  void optionInAnArgumentFileIsSeen() throws Exception {
    write("untiered", "# a comment\r\n-XX:-TieredCompilation\r\n");
    JvmOptions options = JvmOptions.of(List.of("@missing", "@untiered"), Map.of());
    assertThat(options.haveFirstTier()).isTrue();
    assertThat(options.withArgumentFiles(directory.toString()).haveFirstTier()).isFalse();
  }

  @Test
  void otherProgramsGetNoLocale() throws Exception {
    assertThat(mpiexec("-n", "1", "env").output()).noneMatch(line -> line.startsWith("LC_"));
  }

  @Test
  void sourceFileCompilesAgainstMpiJar() throws Exception {
    write("Main.java", "void main() { IO.println(dev.muster.settings.Setting.DEBUG); }");
    assertThat(mpiexec("-n", "1", "java", "Main.java").output()).containsExactly("DEBUG");
  }

  @Test
  void heapsAndCpusAreDividedAndTheUsersValuesWin() throws Exception {
    long memory =
        Long.parseLong(
                Files.readAllLines(Path.of("/proc/meminfo")).getFirst().replaceAll("\\D", ""))
            >> 10;
    List<String> shared =
        within(
                "exec taskset -c $(cut -d' ' -f39 /proc/self/stat) \"$@\"",
                command(Mpiexec.class, "-n", "5", "java", "-jar", "app.jar"))
            .output();
    assertThat(shared).filteredOn("1"::equals).hasSize(5);
    // Left alone, each JVM would take a quarter.
    assertThat(Long.parseLong(shared.getLast())).isBetween(30L, memory * 7 / 10 / 5);

    environment.put("JAVA_TOOL_OPTIONS", "-XX:ActiveProcessorCount=7");
    StartedProcess own = mpiexec("-n", "1", "java", "-XX:+UseG1GC", "-Xmx40m", "-jar", "app.jar");
    assertThat(own.exitCode()).isZero();
    assertThat(own.lines()).endsWith("7", "40");
  }

  @Test
  void missingClassOrJarIsNamed() throws Exception {
    assertThat(mpiexec("-n", "1", "java", "Nosuch").failure(1))
        .endsWith(
            "java cannot find the class Nosuch. Correct its name or the class path, or copy the class to that host.\n");
    assertThat(mpiexec("-n", "1", "java", "-jar", "no.jar").failure(1))
        .contains("could not start: java cannot find no.jar.");
  }
}
