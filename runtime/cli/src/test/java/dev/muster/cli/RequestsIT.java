package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The requests, partitioned messages and buffers of MPI 4.1 in C, beside MPICH's. */
class RequestsIT {
  @RegisterExtension final Terminal terminal = new Terminal();

  @Test
  void programSeesTheSameResultsStatusesAndErrorsAsOnMpich() throws Exception {
    Built.assumeCompilers(terminal);
    List<String> expected =
        terminal
            .run(
                """
                MPICH_CC=gcc "$1/bin/mpicc" "$N/requests.c" -Wl,-rpath,"$1/lib" -o peer &&
                  "$1/bin/mpiexec" -n 3 ./peer
                """,
                Built.peer(terminal, "mpich"))
            .succeeded()
            .lines();
    assertThat(expected).endsWith("end");
    assertThat(terminal.run("mpicc \"$N/requests.c\" && mpiexec -n 3 ./a.out").succeeded().lines())
        .containsExactlyElementsOf(expected);
  }
}
