package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.cli.Terminal.Result;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sessions, and the rest of MPI 4.1's environment, in C programs under the real launcher. */
class SessionsIT {
  @RegisterExtension final Terminal terminal = new Terminal();

  @BeforeEach
  void findCompilers() throws Exception {
    Built.assumeCompilers(terminal);
    terminal.export("MUSTER_IFACE", "lo");
  }

  private Result sessions(String script) throws Exception {
    return terminal.run("mpicc \"$N/sessions.c\" -pthread || exit 98\n" + script);
  }

  private void assertOk(Result result) {
    assertThat(result.succeeded().lines()).containsExactly("ok");
    assertThat(result.err()).isEmpty();
  }

  /** Builds a program against MPICH, and returns what it prints there and on Muster's library. */
  private List<Result> onMpichAndOurs(String source, String arguments) throws Exception {
    terminal
        .export("MPICH", Built.peer(terminal, "mpich").toString())
        .run(
            "cc -w -I\"$MPICH/include\" \"$N/$1\" -L\"$MPICH/lib\" -Wl,-rpath,\"$MPICH/lib\" -lmpi -pthread",
            source)
        .succeeded();
    return List.of(
        terminal.run("\"$MPICH/bin/mpiexec\" " + arguments).succeeded(),
        terminal.run("mpiexec -muster-libmpi " + arguments).succeeded());
  }

  @Test
  void ranksOpenAndCloseSessionsAtTheirOwnTimes() throws Exception {
    assertOk(sessions("mpiexec -n 3 ./a.out apart"));
  }

  @Test
  void choicesThatTheStandardLeavesAreMpichs() throws Exception {
    List<Result> results = onMpichAndOurs("environment.c", "-n 4 ./a.out");

    assertThat(results.getLast().lines())
        .hasSizeGreaterThan(25)
        .isEqualTo(results.getFirst().lines());
  }

  @Test
  @Tag("long")
  void sessionsAroundTheWorldModelRunAsOnMpich() throws Exception {
    assertThat(onMpichAndOurs("sessions.c", "-n 3 ./a.out together"))
        .allSatisfy(result -> assertThat(result.lines()).containsExactly("ok"));
    assertOk(
        terminal.run(
            "mpicc \"$N/sessions.c\" -pthread && \"$MPICH/bin/mpiexec\" -n 3 ./a.out together"));
  }

  @ParameterizedTest
  @CsvSource({"shm", "tcp"})
  @Tag("long")
  void sessionsDoWithoutARankThatNeverStartsMpi(String fabric) throws Exception {
    assertOk(sessions("MUSTER_FABRICS=" + fabric + " mpiexec -n 4 ./a.out without-first"));
  }

  @Test
  void someRanksStartAgainAfterFinalizeAndTheirStallIsReported() throws Exception {
    Result result =
        sessions(
            """
            MUSTER_STALL_REPORT=1 mpiexec -n 3 ./a.out again 2>err & job=$!
            until grep -qs 'rank 1 on .* in MPI_Barrier.* for rank 2' err; do
              kill -0 $job || { cat err >&2; exit 99; }; sleep 0.1
            done
            touch go; wait $job
            """);

    assertThat(result.succeeded().lines()).containsExactly("ok");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "open  | 1 | rank 1 on .* used sessions, and exited without finalizing MPI",
        "code  | 3 | rank 1 on .* exited with code 3",
        "early | 1 | Rank 1 on .* has called Finalize, but this rank still waits for it"
      })
  @Tag("long")
  void rankThatEndsWronglyIsBlamed(String mistake, int code, String verdict) throws Exception {
    Result result = sessions("mpiexec -n 2 ./a.out " + mistake);

    assertThat(result.err()).containsPattern(verdict);
    assertThat(result.code()).isEqualTo(code);
  }

  @Test
  @Tag("long")
  void spawnFollowsTheReservedKeys() throws Exception {
    terminal.write(
        "keys", "path = bin\r\nappnum=7\r\nmpi_initial_errhandler=mpi_errors_return\r\nsoft=3\r\n");

    Result result =
        terminal.run(
            """
            mkdir bin && mpicc -w "$N/environment.c" -o bin/child &&
              mpiexec -memory-alloc-kinds=mpi:alloc_mem -usize 77 -n 1 bin/child spawn
            """);

    assertThat(result.succeeded().lines())
        .containsExactlyInAnyOrder(
            "universe 77", "started 1 0 0", "appnum 7, error returned 1, named 1, kinds 1");
  }
}
