package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.cli.Terminal.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Which of a rank's processes is the rank, and what becomes of the others when they call MPI. */
class ChildProcessesIT {
  @RegisterExtension final Terminal terminal = new Terminal();

  @BeforeEach
  void compile() throws Exception {
    Built.assumeCompilers(terminal);
    terminal.run("mpicc -Wall -Werror \"$N/guest.c\" -o guest -pthread").succeeded();
  }

  @Test
  void wrappedProgramIsTheRankAndItsChildrenRunAlone() throws Exception {
    Result result = terminal.run("mpiexec -n 2 sh -c './guest children; exit $?'").succeeded();

    assertThat(result.lines())
        .containsExactlyInAnyOrder(
            "child 0 of 1",
            "forked 0 of 1",
            "child 0 of 1",
            "copy 1 of 2",
            "children 0 of 2",
            "children 1 of 2");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void forkedChildThatCommunicatesEndsTheJob() throws Exception {
    Result result = terminal.run("mpiexec -n 1 ./guest misuse");

    assertThat(result.code()).isOne();
    assertThat(result.err()).contains("failed: A child that it forked called MPI_Barrier");
  }

  @Test
  @Tag("long")
  void jobWhoseChildrenAllRanAloneFailsUnlessTheyAreMadeItsRanks() throws Exception {
    Result alone = terminal.run("mpiexec -n 2 ./guest supervisor");
    Result closed =
        terminal.run("mpiexec -n 2 bash -c 'eval \"./guest child $PMI_FD>&-\"; exit $?'");

    assertThat(alone.code()).isOne();
    assertThat(alone.err()).contains("ran alone", "MUSTER_CHILD_RANK=1");
    assertThat(closed.code()).isOne();
    assertThat(closed.err()).contains("ran alone");
    assertThat(
            terminal.run("MUSTER_CHILD_RANK=1 mpiexec -n 2 ./guest supervisor").succeeded().lines())
        .containsExactlyInAnyOrder("forked 0 of 2", "forked 1 of 2");
  }

  @Test
  @Tag("long")
  void programsOfOneScriptAreTheRankInTurn() throws Exception {
    assertThat(terminal.run("mpiexec -n 2 sh -c './guest a && ./guest b'").succeeded().lines())
        .containsExactlyInAnyOrder("a 0 of 2", "a 1 of 2", "b 0 of 2", "b 1 of 2");
  }

  @Test
  @Tag("long")
  void childrenRunAloneUnderMpichsLauncherToo() throws Exception {
    Result result =
        terminal.run("\"$1\"/bin/mpiexec -n 2 ./guest children", Built.peer(terminal, "mpich"));

    assertThat(result.succeeded().lines())
        .contains("child 0 of 1", "forked 0 of 1", "children 0 of 2", "children 1 of 2");
  }

  @Test
  @Tag("long")
  void poolsAndSubprocessesOfPythonRunAloneOrKnowTheirParentsRank() throws Exception {
    assertThat(python("children").succeeded().lines())
        .containsExactlyInAnyOrder("before 0/1 0/1", "after 1/2 0/1 0/1", "sum 2", "sum 2");
  }

  @Test
  @Tag("long")
  void pythonExceptionEndsTheJobWhetherOthersWaitOrPoll() throws Exception {
    for (Result result : new Result[] {python("barrier"), python("poll")}) {
      assertThat(result.code()).isOne();
      assertThat(result.err())
          .containsPattern("mpiexec: rank 1 on .* Python exception: ValueError: bad input");
    }
  }

  /** The handlers run in reverse order, and the sleep outlasts the limit on MPI_Finalize. */
  @Test
  @Tag("long")
  void exitHandlersOfAFailedPythonRankRunToTheirEnd() throws Exception {
    terminal.write(
        "slow.py",
        """
        import ctypes
        from mpi4py import MPI
        libc = ctypes.CDLL(None)
        libc.strdup.restype = ctypes.c_void_p
        libc.__cxa_atexit(libc.puts, ctypes.c_void_p(libc.strdup(b"written")), None)
        libc.__cxa_atexit(libc.sleep, ctypes.c_void_p(4), None)
        raise SystemExit(2)
        """);

    Result result =
        terminal.run(
            "mpiexec -muster-libmpi -n 1 \"$1\"/bin/python slow.py",
            Built.peer(terminal, "mpi4py"));

    assertThat(result.code()).isEqualTo(2);
    assertThat(result.lines()).containsExactly("written");
  }

  @Test
  @Tag("long")
  void workerOfAForkServerGetsAnExceptionAndSoItsPoolDoesNotHang() throws Exception {
    assertThat(python("forkserver").succeeded().lines())
        .containsExactly("0/1 MPI does not survive a fork", "0/1 MPI does not survive a fork");
  }

  private Result python(String mode) throws Exception {
    return terminal.run(
        "mpiexec -timeout 120 -muster-libmpi -n 2 \"$1\"/bin/python -B \"$N/children.py\" $2",
        Built.peer(terminal, "mpi4py"),
        mode);
  }
}
