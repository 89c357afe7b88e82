package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.cli.Terminal.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a C program sees of the JVM in its process, and what its user sees of its mistakes. */
class EmbeddedJvmIT {
  @RegisterExtension final Terminal terminal = new Terminal();

  @BeforeEach
  void compile() throws Exception {
    Built.assumeCompilers(terminal);
    terminal.run("mpicc -Wall -Werror -g \"$N/embedded.c\" -o embedded -lm -pthread").succeeded();
  }

  /** How a report names the line of embedded.c that ends in this comment. */
  private static String lineOf(String comment) throws IOException {
    List<String> lines =
        Files.readAllLines(Built.CHECKOUT.resolve("runtime/cli/src/test/native/embedded.c"));
    String line =
        lines.stream()
            .filter(one -> one.endsWith("/* " + comment + " */"))
            .findFirst()
            .orElseThrow();
    return "main(embedded.c:" + (lines.indexOf(line) + 1) + ")";
  }

  @Test
  void programKeepsItsSignalsLocaleTrapsOutputAndExitCode() throws Exception {
    assertThat(terminal.run("LC_ALL=C.UTF-8 ./embedded polite"))
        .isEqualTo(
            new Result(
                42,
                """
                before
                segv=1 pipe=1 usr2=1 term=1 quit=1 own=1
                locale=C traps=1
                waited=1
                rank 0 of 1
                """,
                ""));
  }

  @ParameterizedTest
  @CsvSource({"8192, 7", "unlimited, 200"})
  void programKeepsItsWholeStack(String limit, int mebibytes) throws Exception {
    assertThat(
            terminal
                .run("ulimit -s $1 && ./embedded stack $2", limit, mebibytes)
                .succeeded()
                .lines())
        .contains(mebibytes + " MiB deep");
  }

  @Test
  void stackThatIsTooSmallIsNamed() throws Exception {
    assertThat(terminal.run("./embedded small").err())
        .contains("MPI_Irecv needs 104 KiB of its thread's own stack");
  }

  @Test
  void segfaultIsTheProgramsOwnAndLeavesNoCrashLog() throws Exception {
    Result own = terminal.run("ulimit -c 0; mpiexec -n 2 ./embedded segfault");
    Result buffer = terminal.run("ulimit -c 0; mpiexec -n 1 ./embedded buffer");

    assertThat(List.of(own.code(), buffer.code())).containsOnly(139);
    assertThat(own.err()).matches("mpiexec: rank 1 on \\S+ was killed by SIGSEGV.*\n");
    assertThat(buffer.err()).contains("MPI_Sendrecv_replace met an invalid address");
    assertThat(terminal.run("ls").lines()).containsExactly("embedded");
  }

  @Test
  void errorIsOneLineWithTheRankTheCallAndItsSourceLine() throws Exception {
    Result result = terminal.run("mpiexec -n 2 ./embedded rank");

    assertThat(result.code()).isOne();
    assertThat(result.out()).startsWith("before\n");
    assertThat(result.err())
        .startsWith("mpiexec: rank 1 on ")
        .contains("MPI_Send: dest 17 is out of range", lineOf("rank"))
        .hasLineCount(1);
    assertThat(terminal.run("./embedded early").err())
        .contains("MPI_Barrier: called before MPI_Init")
        .hasLineCount(1);
    assertThat(terminal.run("mpiexec -n 2 ./embedded abort").code()).isEqualTo(9);
  }

  @Test
  void stallsAndMismatchesAreReportedWithSourceLines() throws Exception {
    Result stall =
        terminal.run(
            """
            MUSTER_STALL_REPORT=1 mpiexec -n 2 ./embedded deadlock 2>err & job=$!
            until grep -q Deadlock err; do kill -0 $job || exit; sleep 0.2; done
            kill $job; wait $job; cat err
            """);

    // A loaded machine may not have the time for addr2line.
    assertThat(stall.out())
        .containsPattern(
            "in MPI_Recv at (\\Q"
                + lineOf("deadlock")
                + "\\E|embedded\\+0x\\w+) to receive from rank 1 with tag 7");
    assertThat(terminal.run("MUSTER_CHECK=1 mpiexec -n 2 ./embedded mismatch").err())
        .contains("MPI_Bcast of 1 INT with root 1 at ");
  }

  @Test
  void programSpawnsItself() throws Exception {
    assertThat(terminal.run("MUSTER_IFACE=lo mpiexec -n 1 ./embedded spawn").succeeded().lines())
        .contains("spawned 0 42");
  }

  @Test
  void missingJavaOrWrongOptionIsNamed() throws Exception {
    assertThat(terminal.run("MUSTER_JAVA_HOME=/absent ./embedded hello").err())
        .contains("cannot load the Java in /absent")
        .hasLineCount(1);
    assertThat(terminal.run("MUSTER_JVM_OPTIONS=-Xwrong ./embedded hello").err())
        .contains("-Xwrong", "Check MUSTER_JVM_OPTIONS");
  }
}
