package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.cli.Terminal.Result;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The JVMs themselves say whether they use the start-up caches, as they refuse one in silence. */
class StartupCacheIT {
  private static final String CACHED_LIBRARY = "mpi.MPI source: shared objects file";

  /** A rank that prints what its agent has mapped, which includes no cache that it refused. */
  private static final String AGENTS_MAPS = " -n 1 sh -c 'cat /proc/$PPID/maps'";

  private static final String CLASSES = " -Xlog:class+load --dry-run -cp \"$1\" Main";

  @RegisterExtension final Terminal terminal = new Terminal();

  private Result run(String line) throws Exception {
    return terminal.run(line, Built.programs(terminal)).succeeded();
  }

  private void assertUsesCaches(String mpiexec) throws Exception {
    assertThat(run(mpiexec + AGENTS_MAPS).out()).contains("/local.aot");
    assertThat(run(mpiexec + " -n 1 java" + CLASSES).out()).contains(CACHED_LIBRARY);
  }

  private void copy() throws Exception {
    terminal.run("cp -r \"$1\" 'a copy'", Built.HOME).succeeded();
  }

  private static void assertNoWarning(Result result) {
    assertThat(result.out()).doesNotContain("[warning]", "[error]", "VM warning");
    assertThat(result.err().lines()).allMatch(line -> line.contains("Picked up"));
  }

  @Test
  void aPlainCopyUsesItsCaches() throws Exception {
    copy();
    assertUsesCaches("'a copy'/bin/mpiexec");
  }

  @Test
  @Tag("long")
  void aJarRunsOnTheCacheOfACopy() throws Exception {
    copy();
    run("\"$JAVA_HOME/bin/jar\" cfe app.jar Main -C \"$1\" Main.class");
    assertThat(run("'a copy'/bin/mpiexec -n 1 java -Xlog:class+load -jar app.jar").out())
        .contains(CACHED_LIBRARY, "0 of 1, sum 0");
  }

  @Test
  @Tag("long")
  void aCopyInWhichAllFilesHaveOneTimeUsesItsCaches() throws Exception {
    copy();
    run("find 'a copy' -exec touch -d @1 {} +");
    assertUsesCaches("'a copy'/bin/mpiexec");
  }

  @Test
  @Tag("long")
  void theArchiveUsesItsCaches() throws Exception {
    terminal.run("tar -xzf \"$1\" --strip-components=1", Built.ARCHIVE).succeeded();
    assertUsesCaches("bin/mpiexec");
  }

  @Test
  @Tag("long")
  void aCopyWithAnotherJarOfTheSameSizeUsesNoCache() throws Exception {
    copy();
    // This is the time of the first entry, which nothing reads.
    run("printf '\\1\\1' | dd of='a copy/lib/mpi.jar' bs=1 seek=10 conv=notrunc");
    Result result = run("'a copy'/bin/mpiexec -n 1 java" + CLASSES);
    assertThat(result.out()).doesNotContain(CACHED_LIBRARY);
    assertNoWarning(result);
  }

  @Test
  @Tag("long")
  void anAgentOverSshUsesTheCacheOfItsOwnHost() throws Exception {
    Path login =
        terminal.write(
            "login", "#!/bin/sh\nSSH_CONNECTION='127.0.0.1 1 127.0.0.1 22' exec /bin/sh\n");
    assertThat(login.toFile().setExecutable(true)).isTrue();
    assertThat(
            run("mpiexec -bootstrap ssh -bootstrap-exec ./login -host other.invalid" + AGENTS_MAPS)
                .out())
        .contains("/launcher.aot");
  }

  @Test
  @Tag("long")
  void aBuildWithNoCCompilerGetsItsCaches() throws Exception {
    terminal
        .run(
            """
            cp -r "$1" copy && rm -r copy/lib/muster/cache copy/lib/muster/libmuster.so &&
              copy/lib/muster/make-caches && ls copy/lib/muster/cache/*/rank.aot
            """,
            Built.HOME)
        .succeeded();
  }

  @Test
  void aJobOnOneHostMakesItsLauncherGenerateNoClass() throws Exception {
    run(
        "_JAVA_OPTIONS=-Xlog:class+load:file=log mpiexec -genv _JAVA_OPTIONS -Da=b -n 2 java -cp \"$1\" Main");
    assertThat(Files.readAllLines(terminal.directory().resolve("log")))
        .anyMatch(line -> line.contains("JobStateMachine source: shared objects file"))
        .filteredOn(line -> line.contains("/0x"))
        .allMatch(line -> line.contains("source: shared objects file"));
  }

  @Test
  void ordinaryOptionsInTheEnvironmentKeepTheCaches() throws Exception {
    assertUsesCaches("JAVA_TOOL_OPTIONS='-XX:+UseG1GC -Xmx300m -Da=b' mpiexec");
  }

  @Test
  void aShareOfMemoryBeyondCompressedPointersKeepsACache() throws Exception {
    assertThat(run("mpiexec -n 1 java -XX:MaxRAM=128g -Xms16m" + CLASSES).out())
        .contains(CACHED_LIBRARY);
  }

  @ParameterizedTest
  @Tag("long")
  @ValueSource(
      strings = {
        "-Xmx31g -Xms16m",
        "-Xmx32g",
        "-XX:MaxRAM=42g -Xms16m",
        "-XX:MaxRAM=43g -Xms16m",
        "-XX:MaxRAM=128g -Xmx1g",
        "-XX:-UseCompressedOops",
        "-XX:+UseParallelGC -ea -esa -Xss4m",
        "-XX:+UseG1GC -Xmx40g -XX:+UseStringDeduplication",
        "--enable-preview --enable-native-access=ALL-UNNAMED",
        "-XX:CompileCommand=dontinline,Main::main -XX:-TieredCompilation",
        "-Xint -Xcheck:jni -XX:NativeMemoryTracking=summary"
      })
  void aRankKeepsItsCacheWith(String options) throws Exception {
    Result result = run("mpiexec -n 1 java " + options + CLASSES);
    assertThat(result.out()).contains(CACHED_LIBRARY);
    assertNoWarning(result);
  }

  @ParameterizedTest
  @Tag("long")
  @ValueSource(
      strings = {
        "--add-opens java.base/java.lang=ALL-UNNAMED",
        "--add-exports=java.base/sun.nio.ch=ALL-UNNAMED",
        "--module-path . --add-modules java.sql",
        "-XX:+UseZGC",
        "-XX:+UseCompactObjectHeaders",
        "-XX:SharedArchiveFile=none.jsa -Xlog:cds=off -Xlog:aot=off",
        "-Xshare:off",
        "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=127.0.0.1:0"
      })
  void aRankRunsWithoutItsCacheAndWithNoWarningWith(String options) throws Exception {
    Result result = run("mpiexec -n 1 java " + options + " -cp \"$1\" Main");
    assertThat(result).isEqualTo(new Result(0, "0 of 1, sum 0\n", ""));
  }

  @Test
  @Tag("long")
  void aCacheOfTheUsersInTheEnvironmentKeepsMustersOut() throws Exception {
    Result result =
        run("JAVA_TOOL_OPTIONS='-Da=b -XX:AOTMode=off' mpiexec -n 1 java -cp \"$1\" Main");
    assertThat(result.out()).isEqualTo("0 of 1, sum 0\n");
    assertNoWarning(result);
  }

  /** The caches of both are made with rank.options, and a JVM reads only one file of options. */
  @Test
  void theJvmOfACRankHasAllOptionsOfAJavaRank() throws Exception {
    Path own = Built.HOME.resolve("lib/muster");
    List<String> ofJava = Files.readAllLines(own.resolve("rank.options"));
    assertThat(Files.readAllLines(own.resolve("libmpi.options"))).containsAll(ofJava);
  }
}
