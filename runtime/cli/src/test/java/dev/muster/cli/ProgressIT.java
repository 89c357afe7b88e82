package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.cli.Terminal.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls that need a rank which is outside MPI, or has left it for good. */
class ProgressIT {
  @RegisterExtension final Terminal terminal = new Terminal();

  @BeforeEach
  void compile() throws Exception {
    Built.assumeCompilers(terminal);
    terminal.run("mpicc \"$N/progress.c\" -pthread").succeeded();
  }

  @ParameterizedTest
  @CsvSource({
    "shared_pointer, shm, position 201",
    "shared_pointer, tcp, position 201",
    "atomic_write, shm, wrote 3",
    "cancel, shm, cancelled 1",
    "cancel, tcp, cancelled 1",
    "cancel_to_child, 'shm,tcp', cancelled 1",
    "second_thread, shm, received"
  })
  void callThatNeedsNoOtherRanksProgramReturns(String call, String fabric, String expected)
      throws Exception {
    Result result = terminal.run("mpiexec -genv MUSTER_FABRICS $2 -n 2 ./a.out $1", call, fabric);

    assertThat(result.succeeded().lines()).containsExactly(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "barrier, shm, Rank 1 on, MPI_Barrier",
    "barrier, tcp, Rank 1 on, MPI_Barrier",
    "child, 'shm,tcp', Rank 0 of spawned job 1, MPI_Recv",
    "any_child, 'shm,tcp', of spawned job 1, MPI_Recv",
    "one_thread, shm, Rank 1 on, MPI_Recv",
    "one_thread, tcp, Rank 1 on, MPI_Recv"
  })
  void waitForARankThatHasFinalizedEndsTheJob(String call, String fabric, String rank, String in)
      throws Exception {
    Result result = terminal.run("mpiexec -genv MUSTER_FABRICS $2 -n 2 ./a.out $1", call, fabric);

    assertThat(result.code()).isNotZero();
    assertThat(result.out()).isEmpty();
    assertThat(result.err())
        .containsPattern(
            rank + " .* has called Finalize, but this rank still waits for it in " + in);
  }

  @Test
  void waitOfAJavaRankThatAsksForThreadsAndHasNoneEndsTheJob() throws Exception {
    terminal.write(
        "Main.java",
        """
        import static mpi.MPI.*;

        class Main {
          public static void main(String[] args) {
            InitThread(args, THREAD_MULTIPLE);
            if (COMM_WORLD.getRank() == 0) {
              COMM_WORLD.iRecv(new int[1], 1, 0).waitFor();
            }
            Finalize();
          }
        }
        """);

    Result result =
        terminal.run("mpijavac Main.java && mpiexec -genv MUSTER_FABRICS tcp -n 2 java Main");

    assertThat(result.code()).isNotZero();
    assertThat(result.err()).contains("still waits for it in waitFor at Main.main(Main.java:7)");
  }

  @Test
  void waitForAPythonRankThatHasRaisedAnExceptionEndsTheJob() throws Exception {
    terminal.write(
        "raises.py",
        """
        from mpi4py import MPI
        if MPI.COMM_WORLD.rank == 1:
            raise ValueError("no input")
        MPI.COMM_WORLD.Barrier()
        print("the barrier succeeded")
        """);

    Result result =
        terminal.run(
            "mpiexec -muster-libmpi -n 2 \"$1/bin/python\" raises.py",
            Built.peer(terminal, "mpi4py"));

    assertThat(result.code()).isNotZero();
    assertThat(result.out()).isEmpty();
    assertThat(result.err())
        .contains("ValueError: no input")
        .containsPattern("Rank 1 on .* has called Finalize");
  }
}
