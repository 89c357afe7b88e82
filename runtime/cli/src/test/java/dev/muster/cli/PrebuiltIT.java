package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.cli.Terminal.Result;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Other people's binaries, and ours in C and Fortran, on Muster's library across two test hosts.
 */
class PrebuiltIT {
  @RegisterExtension final Terminal terminal = new Terminal();

  @BeforeEach
  void prepare() throws Exception {
    Built.assumeRoot("for the test hosts");
    Built.assumeCompilers(terminal);
    terminal.export("MUSTER_SHM_DIR", "").export("MUSTER_DEBUG", "1");
  }

  /** Only Muster's library prints its fabrics. */
  private Result onTwoHosts(String line, Object... arguments) throws Exception {
    Result result =
        terminal.run(
            "exec '%s' 2 mpiexec -hosts host1,host2 %s"
                .formatted(Built.CHECKOUT.resolve("e2e/testbed/hosts.sh"), line),
            arguments);
    assertThat(result.succeeded().err()).contains("rank 0", "host2", "tcp to ");
    return result;
  }

  @ParameterizedTest
  @CsvSource({"IMB-MPI1, Alltoallv", "IMB-NBC, Ireduce_scatter", "IMB-RMA, Compare_and_swap"})
  void intelsBenchmarksRunToTheEnd(String program, String benchmark) throws Exception {
    Path binary = Built.peer(terminal, "intel").resolve("bin").resolve(program);
    terminal.write("lengths", "0\n8\n4096\n1048576\n");

    assertThat(onTwoHosts("-muster-libmpi \"$1\" -msglen lengths -iter 3 -time 0.5", binary).out())
        .contains("# Benchmarking " + benchmark, "# All processes entering MPI_Finalize");
  }

  @Test
  void netpipeFindsEveryMessageIntact() throws Exception {
    Result result =
        onTwoHosts(
            "-muster-libmpi \"$1/usr/bin/NPmpich2\" -i -n 5 -u 2000000",
            Built.peer(terminal, "netpipe"));

    assertThat(result.err())
        .containsPattern("1572865 bytes .* Integrity check passed")
        .doesNotContain("failed");
  }

  @ParameterizedTest
  @CsvSource({"unset PYTHONUNBUFFERED, printed", "export PYTHONUNBUFFERED=, ''"})
  void killedPythonRankLosesNoOutputUnlessTheUserAsksForBuffers(String choice, String out)
      throws Exception {
    terminal.write("dies.py", "import os; print('printed', end=''); os.kill(os.getpid(), 9)");
    Result result =
        terminal.run(
            choice + "; mpiexec -n 1 \"$1/bin/python\" dies.py", Built.peer(terminal, "mpi4py"));

    assertThat(result.code()).isEqualTo(137);
    assertThat(result.out().strip()).isEqualTo(out);
  }

  @Test
  void mpi4pyRuns() throws Exception {
    Result result =
        onTwoHosts(
            "-muster-libmpi \"$1/bin/python\" \"$N/collectives.py\"",
            Built.peer(terminal, "mpi4py"));

    assertThat(result.out()).isEqualTo("Muster [{'rank': 0}, {'rank': 1}] 3.0 100000 True\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"broadcast.f", "broadcast.f90", "broadcast08.f90"})
  void eachBindingOfFortranBroadcasts(String source) throws Exception {
    terminal.run("mpifort \"$N/$1\"", source).succeeded();

    assertThat(onTwoHosts("./a.out").lines())
        .containsExactlyInAnyOrder("0 4 5 6 3.0", "1 4 5 6 3.0");
  }

  @Test
  void conformanceProgramPasses() throws Exception {
    terminal.run("mkdir files && mpicc -Wall -Werror \"$N\"/conformance*.c -lm").succeeded();

    assertThat(onTwoHosts("-ppn 2 ./a.out").out()).startsWith("Muster passed 1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "./linked",
        "sh -c './linked; true'",
        "\"$1/bin/python\" -m mpi4py.bench helloworld"
      })
  void openMpiProgramIsToldThatItCannotRunOnOurLibrary(String program) throws Exception {
    Path openMpi = Built.peer(terminal, "mpi4py-openmpi");
    terminal.write("a.c", "#include <mpi.h>\nint main(void) { MPI_Init(0, 0); MPI_Finalize(); }");
    terminal
        .run(
            "cc -o linked a.c -I\"$1/include\" \"$1/lib/libmpi.so\" -Wl,-rpath,\"$1/lib\"", openMpi)
        .succeeded();

    Result result = terminal.run("mpiexec -muster-libmpi -n 1 " + program, openMpi);

    assertThat(result.code()).isOne();
    assertThat(result.err())
        .containsPattern("mpiexec: rank 0 on \\S+ could not start: .* built against Open MPI")
        .contains("Remove -muster-libmpi");
  }

  @Test
  void programWhoseMpichIsMissingIsToldOfOurs() throws Exception {
    Result result =
        terminal.run("mpiexec \"$1/usr/bin/NPmpich2\"", Built.peer(terminal, "netpipe"));

    assertThat(result.err()).contains("needs libmpich.so.12", "-muster-libmpi");
  }
}
