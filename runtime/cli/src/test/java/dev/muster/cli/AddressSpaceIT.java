package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Jobs under {@code ulimit -v}. */
class AddressSpaceIT {
  @RegisterExtension final Terminal terminal = new Terminal();

  @BeforeEach
  void compile() throws Exception {
    Built.assumeCompilers(terminal);
    terminal.run("mpicc \"$N/guest.c\" -o guest -pthread").succeeded();
  }

  @Test
  void programKeepsMoreThanHalfOfTwoGigabytesAndItsOwnVariables() throws Exception {
    assertThat(
            terminal
                .run(
                    "ulimit -v 2000000; mpiexec -n 1 sh -c 'env | grep ARENA; ./guest allocate 1200'")
                .succeeded()
                .lines())
        .containsExactly("allocate 0 of 1");
  }

  @Test
  void limitThatIsTooLowIsNamedWithOneThatWorks() throws Exception {
    assertThat(terminal.run("ulimit -v 500000; mpiexec -n 1 ./guest hello").err())
        .contains("ulimit -v is 500000")
        .hasLineCount(1);
    String ofRank = terminal.run("ulimit -v 300000; ./guest hello").err();
    assertThat(ofRank).contains("ulimit -v is 300000").hasLineCount(1);
    String enough = ofRank.replaceFirst("(?s).*Raise it to (\\d+).*", "$1");
    terminal.run("ulimit -v $1; ./guest work", enough).succeeded();
  }

  @Test
  @Tag("long")
  void jobWithAnAgentOfItsOwnRunsUnderTheLeastLimitOfMpiexec() throws Exception {
    terminal.write("login", "#!/bin/sh\nSSH_CONNECTION='127.0.0.1 1 127.0.0.1 22' exec /bin/sh\n");
    String job =
        """
        chmod +x login; ulimit -v 800000
        MUSTER_IFACE=lo MUSTER_FABRICS=tcp mpiexec -bootstrap ssh -bootstrap-exec "$PWD/login" \\
          -n 2 -hosts localhost,other.invalid -ppn 1 ./guest work
        """;

    assertThat(terminal.run(job).succeeded().lines())
        .containsExactlyInAnyOrder("work 0 of 2", "work 1 of 2");
  }

  @Test
  @Tag("long")
  void javaRanksFitOrNameTheLimit() throws Exception {
    String job = "ulimit -v $1; mpiexec -n 2 java $2 -cp \"$3\" Ring 1";

    for (int limit : new int[] {1_000_000, 4_000_000}) {
      assertThat(terminal.run(job, limit, "", Built.programs(terminal)).succeeded().out())
          .doesNotContain("[warning]");
    }
    assertThat(terminal.run(job, 2_000_000, "-Xmx3g", Built.programs(terminal)).err())
        .contains("ulimit -v limits its address space to 2000000 KiB");
  }

  @Test
  @Tag("long")
  void withNoLimitBufferedSendsMayHoldMoreThanAGibibyte() throws Exception {
    terminal.run("./guest buffered").succeeded();
  }
}
