package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.cli.Terminal.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the JVM of a rank does between its start and its end, by its own log. */
class RankStartIT {
  private static final String LOG = "-Xlog:class+load,class+init:file=log.%p:none";
  private static final String OVER_TCP = "-genv MUSTER_FABRICS tcp -genv MUSTER_IFACE lo";

  @RegisterExtension final Terminal terminal = new Terminal();

  private List<String> logOfJava(String mpiexec) throws Exception {
    Path jar = Built.HOME.resolve("lib/muster/muster-bench.jar");
    terminal
        .run(mpiexec + " -n 2 java " + LOG + " -cp \"$1\" dev.muster.bench.Hello", jar)
        .succeeded();
    return log();
  }

  private List<String> logOfC(String home, String arguments, String options) throws Exception {
    Built.assumeCompilers(terminal);
    Result result =
        terminal
            .run(
                """
                "$1/bin/mpicc" "$2/runtime/bench/src/main/c/hello.c" -o hello &&
                MUSTER_JVM_OPTIONS=$3 "$1/bin/mpiexec" $4 -n 2 ./hello
                """,
                home,
                Built.CHECKOUT,
                LOG + " " + options,
                arguments)
            .succeeded();
    assertThat(result.lines()).containsExactlyInAnyOrder("hello from 0", "hello from 1");
    assertThat(result.err()).isEmpty();
    return log();
  }

  /** The lines of both ranks. */
  private List<String> log() throws Exception {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.list(terminal.directory())) {
      for (Path file :
          files.filter(one -> one.getFileName().toString().startsWith("log.")).toList()) {
        text.append(Files.readString(file));
      }
    }
    assertThat(text).contains("dev.muster.rank.Rank source: shared objects file");
    return text.toString().lines().toList();
  }

  private static List<String> generated(List<String> log) {
    return log.stream()
        .filter(line -> line.contains("/0x") && line.contains(" source: "))
        .filter(line -> !line.contains("source: shared objects file"))
        .toList();
  }

  private static List<String> initialised(List<String> log) {
    return log.stream()
        .filter(line -> line.contains(" Initializing '"))
        .map(line -> line.split("'", -1)[1])
        .toList();
  }

  private static void assertNothingSlowIsInitialised(List<String> log) {
    assertThat(initialised(log))
        .contains("dev/muster/rank/Rank")
        .doesNotContain(
            "java/math/BigDecimal",
            "java/lang/runtime/ObjectMethods",
            "java/security/SecureRandom",
            "java/util/logging/LogManager",
            "java/util/regex/Pattern");
  }

  @Test
  void javaRankOnOneHostGeneratesNoClassAndLoadsNoneForTheNetwork() throws Exception {
    List<String> log = logOfJava("mpiexec");
    assertThat(generated(log)).isEmpty();
    assertThat(log).noneMatch(line -> line.matches("jdk.internal.loader.* source: jrt:.*"));
    assertThat(log).noneMatch(line -> line.contains("netty"));
    assertNothingSlowIsInitialised(log);
  }

  @Test
  void nativeRankOnOneHostGeneratesOnlyTheClassesOfItsUpcall() throws Exception {
    List<String> log = logOfC(Built.HOME.toString(), "", "");
    assertThat(generated(log))
        .allMatch(line -> line.matches("(jdk.internal.foreign|java.lang.invoke.LambdaForm).*"));
    assertThat(log).noneMatch(line -> line.contains("netty"));
    assertNothingSlowIsInitialised(log);
  }

  @Test
  @Tag("long")
  void bothEndsOfAConnectionFindItsClassesInTheCache() throws Exception {
    logOfJava("mpiexec " + OVER_TCP);
    List<String> ofBoth = logOfC(Built.HOME.toString(), OVER_TCP, "");
    assertThat(ofBoth)
        .filteredOn(line -> line.matches("\\S*\\.(Handshake|OutgoingConnection) source: .*"))
        .hasSize(8)
        .allMatch(line -> line.endsWith("source: shared objects file"));
    assertThat(initialised(ofBoth))
        .doesNotContain("java/math/BigDecimal", "java/util/logging/LogManager");
  }

  @Test
  @Tag("long")
  void nativeRankOfACopyUsesItsCache() throws Exception {
    terminal.run("cp -r \"$1\" copy", Built.HOME).succeeded();
    assertThat(logOfC("copy", "", "")).anyMatch(line -> line.contains("Upcall source: shared"));
  }

  @ParameterizedTest
  @Tag("long")
  @ValueSource(
      strings = {
        "-Xmx100m -Xss2m -ea -Da=b-p",
        "-XX:-UseSerialGC -XX:+UseG1GC",
        "-XX:-TieredCompilation"
      })
  void nativeRankKeepsItsCacheAndPrintsNothingWith(String options) throws Exception {
    assertThat(logOfC(Built.HOME.toString(), "", options))
        .anyMatch(line -> line.contains("Upcall source: shared"));
  }
}
