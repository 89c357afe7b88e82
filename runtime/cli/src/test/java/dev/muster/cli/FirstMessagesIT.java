package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The message path is compiled before a program's first message, and its shortcuts change no
 * result.
 */
class FirstMessagesIT {

  @RegisterExtension final Terminal terminal = new Terminal();

  @Test
  void repeatedCallsGiveMpichsResults() throws Exception {
    Built.assumeCompilers(terminal);
    List<String> expected =
        terminal
            .run(
                """
                MPICH_CC=gcc "$1/bin/mpicc" "$N/repeats.c" -Wl,-rpath,"$1/lib" -o peer &&
                  "$1/bin/mpiexec" -n 3 ./peer
                """,
                Built.peer(terminal, "mpich"))
            .succeeded()
            .lines();
    assertThat(expected).hasSize(11);
    assertThat(terminal.run("mpicc \"$N/repeats.c\" && mpiexec -n 3 ./a.out").succeeded().lines())
        .containsExactlyElementsOf(expected);
  }

  @ParameterizedTest
  @CsvSource({"mpicc, 2", "mpicc_abi, 3"})
  void shortMessagesInCKeepTheirOrderWithThoseInJava(String compiler, int ranks) throws Exception {
    Built.assumeCompilers(terminal);
    assertThat(
            terminal
                .run(
                    "\"$1\" \"$N/short-messages.c\" -pthread && mpiexec -n \"$2\" ./a.out",
                    compiler,
                    ranks)
                .succeeded()
                .lines())
        .containsExactly(
            "stays_in_c",
            "windows",
            "repeated_collectives",
            "credit_comes_back",
            "progress_outside_mpi",
            "errors_and_cancel",
            "questions_from_another_thread");
  }

  @Test
  void nativeRankLeavesInitWithItsPathCompiledUnlessToldNotTo() throws Exception {
    assumeTrue(Runtime.getRuntime().availableProcessors() >= 2);
    Built.assumeCompilers(terminal);
    terminal
        .run(
            """
            cat >init.c <<'END'
            #include <mpi.h>
            #include <stdio.h>
            int main(int count, char **words) {
              MPI_Init(NULL, NULL);
              fputs("started\\n", stderr);
              if (count > 1) MPI_Send(words, 1, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
              return MPI_Finalize();
            }
            END
            mpicc init.c
            """)
        .succeeded();
    String job =
        "mpiexec -n 1 -env MUSTER_JVM_OPTIONS -XX:+PrintCompilation ./a.out : -n 1 sh -c 'exec ./a.out 2>/dev/null' 2>&1";
    List<String> lines = terminal.run(job).succeeded().lines();
    assertPathIsCompiledInInit(lines);
    assertThat(lines).noneMatch(line -> line.contains("ExchangeCalls::gather"));
    assertThat(terminal.run("MUSTER_WARM_UP=0 " + job).succeeded().lines())
        .anyMatch(line -> line.contains("started"))
        .noneMatch(line -> line.contains("ShmLink::sendAtOnce"));
  }

  /** With no cache, a method gets there by way of the profiling tier. */
  @Test
  void javaRankDoesSoTooAndItsOwnCodeIsOptimised() throws Exception {
    assumeTrue(Runtime.getRuntime().availableProcessors() >= 2);
    terminal
        .run(
            """
            cat >Own.java <<'END'
            public class Own {
              static long step(long x) { return x * x + 1; }
              public static void main(String[] arguments) {
                mpi.MPI.Init(arguments);
                if (mpi.MPI.COMM_WORLD.getRank() == 0) System.out.println("started");
                if (arguments.length > 0) mpi.MPI.COMM_WORLD.send(new int[1], 0, 0);
                if (arguments.length > 0) mpi.MPI.COMM_WORLD.barrier();
                long x = 0;
                for (int i = 0; i < 200_000; i++) x = step(x);
                mpi.MPI.Finalize();
              }
            }
            END
            mpijavac Own.java
            """)
        .succeeded();
    for (String option : List.of("-ea", "-XX:AOTMode=off")) {
      List<String> lines =
          terminal
              .run(
                  "mpiexec -n 1 java -Xbatch -XX:+PrintCompilation \"$1\" -cp . Own : -n 1 java -cp . Own",
                  option)
              .succeeded()
              .lines();
      assertPathIsCompiledInInit(lines);
      assertThat(lines).noneMatch(line -> line.contains("Exchanges::gather"));
      assertThat(lines).anyMatch(line -> line.matches(".* 4 +Own::(step|main).* bytes\\)"));
    }
  }

  private static void assertPathIsCompiledInInit(List<String> lines) {
    List<String> inInit = lines.stream().takeWhile(line -> !line.contains("started")).toList();
    assertThat(inInit).hasSizeLessThan(lines.size());
    for (String method :
        List.of(
            "fabric.shm.ShmLink::sendAtOnce",
            "engine.protocol.Protocol::awaitMessage",
            "collective.schedule.DirectExecution::run",
            "collective.schedule.ScheduleExecution::advance")) {
      assertThat(inInit.stream().filter(line -> line.contains(method)))
          .as(method)
          .anyMatch(
              line -> line.matches(".* 1 +dev.muster.%s \\(\\d+ bytes\\).*".formatted(method)));
    }
  }

  @Test
  void everyClassThatTheCompilersCommandsNameExists() throws Exception {
    Path lib = Path.of(terminal.run("muster home").succeeded().lines().getFirst(), "lib");
    List<String> classes = new ArrayList<>();
    for (String name : List.of("mpi.jar", "muster/muster-native.jar")) {
      try (JarFile jar = new JarFile(lib.resolve(name).toFile())) {
        jar.stream().forEach(entry -> classes.add(entry.getName()));
      }
    }
    List<String> named =
        Pattern.compile(",((?:dev/muster|mpi)/[^.]*)")
            .matcher(Files.readString(lib.resolve("muster/compiler.commands")))
            .results()
            .map(match -> match.group(1).replace("$$Lambda", ""))
            .map(name -> name.endsWith("*") ? name.replace("*", "") : name + ".class")
            .toList();
    assertThat(named)
        .isNotEmpty()
        .allMatch(start -> classes.stream().anyMatch(name -> name.startsWith(start)));
  }
}
