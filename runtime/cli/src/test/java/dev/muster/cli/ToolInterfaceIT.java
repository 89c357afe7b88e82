package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.cli.Terminal.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code MPI_T} in C. */
class ToolInterfaceIT {
  @RegisterExtension final Terminal terminal = new Terminal();

  @BeforeEach
  void findCompilers() throws Exception {
    Built.assumeCompilers(terminal);
  }

  private void runOnMuster(String mpicc) throws Exception {
    Result result =
        terminal.run(
            "$1 -Wall -Werror \"$N/tool.c\" -o tool && MUSTER_IFACE=lo mpiexec -n 2 ./tool", mpicc);

    assertThat(result.succeeded().lines()).containsExactly("ok", "ok");
    assertThat(result.err()).as("the lines of MUSTER_DEBUG").contains("tcp").doesNotContain("shm");
  }

  @Test
  void toolChoosesTheFabricBeforeInitAndReadsItsCountsAfterFinalize() throws Exception {
    runOnMuster("mpicc");
  }

  @Test
  @Tag("long")
  void toolWorksAlikeInTheStandardAbi() throws Exception {
    runOnMuster("mpicc_abi");
  }

  @Test
  @Tag("long")
  void mpichPassesTheChecksThatAreNotAboutMustersOwnVariables() throws Exception {
    terminal
        .run(
            "MPICH_CC=cc \"$1\"/bin/mpicc \"$N/tool.c\" -o tool && LD_LIBRARY_PATH=$1/lib ./tool standard",
            Built.peer(terminal, "mpich"))
        .succeeded();
  }
}
