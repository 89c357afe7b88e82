package dev.muster.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.muster.cli.Terminal.Result;
import dev.muster.cli.Terminal.Running;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Java MPI programs under mpiexec: the library and the launcher together. */
class JobIT {
  @RegisterExtension final Terminal terminal = new Terminal();

  @BeforeEach
  void findPrograms() throws Exception {
    terminal.export("CLASSPATH", Built.programs(terminal).toString());
  }

  /** What mpiexec itself said, from its first word on. */
  private static String diagnosis(Result result) {
    assertThat(result.err().lines().filter(line -> line.startsWith("mpiexec: ")))
        .as(result.err())
        .hasSize(1);
    return result.err().substring(result.err().indexOf("mpiexec: "));
  }

  @ParameterizedTest
  @CsvSource({
    "exit,  3, the mesh is not closed",
    "throw, 1, the mesh is not closed",
    "abort, 7, abort",
    "abort0, 1, aborted the job with code 0"
  })
  void aFailingRankEndsTheJobWithItsCode(String mistake, int code, String evidence)
      throws Exception {
    Result result = terminal.run("mpiexec -n 3 java Mistake $1", mistake);
    assertThat(result.code()).as(result.err()).isEqualTo(code);
    assertThat(diagnosis(result)).startsWith("mpiexec: rank 1 on ").containsIgnoringCase(evidence);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ./absent                    | ./absent
          java Absent                 | Absent
          java -jar absent.jar        | absent.jar
          java Mistake rank           | 17 is out of range
          java Mistake tag            | tag -17 is out of range
          java Mistake count          | count 17 is beyond
          java Mistake beforeInit     | before MPI.Init
          java Mistake afterFinalize  | after MPI.Finalize
          """)
  void badInputGetsOneDiagnosisThatNamesIt(String program, String named) throws Exception {
    Result result = terminal.run("mpiexec -n 2 " + program);
    assertThat(result.code()).isNotZero();
    assertThat(diagnosis(result)).contains(named).doesNotContain("at dev.muster.");
  }

  @Test
  void aClosedStdinIsAnEmptyOne() throws Exception {
    assertThat(terminal.run("mpiexec -n 1 wc -c <&-")).isEqualTo(new Result(0, "0\n", ""));
  }

  @Test
  void everyCallWorksBetweenRealRanksOverBothFabrics() throws Exception {
    terminal.write(
        "job.yaml",
        """
        apiVersion: muster.dev/v1
        kind: MPIJob
        metadata: {name: calls}
        spec: {command: [java, EveryCall], workers: 2, slotsPerWorker: 3}
        """);
    Result result = terminal.run("muster run job.yaml");
    assertThat(result.succeeded().out()).isEqualTo("checked\n".repeat(6));
  }

  @Test
  void aJobOutlivesAnUnknownClientOnARanksPort() throws Exception {
    terminal.export("MUSTER_FABRICS", "tcp").export("MUSTER_IFACE", "lo");
    Running job = terminal.start("mpiexec -n 2 java Ring 10 proceed");
    String pid = job.awaitLines(2).getFirst().replaceAll(".* ", "");
    try (Socket silent = new Socket(InetAddress.getLoopbackAddress(), listeningPort(pid));
        Socket browser = new Socket(silent.getInetAddress(), silent.getPort())) {
      browser.getOutputStream().write("GET / HTTP/1.1\r\n".repeat(20).getBytes(US_ASCII));
      await().atMost(Terminal.TIMEOUT).until(() -> Files.size(job.err()) > 0);
      terminal.write("proceed", "");
      Result result = job.finish().succeeded();
      assertThat(result.lines()).contains("counted 20");
      assertThat(result.err()).hasLineCount(1).contains("127.0.0.1");
    }
  }

  /** The one TCP port on which a process listens. */
  private static int listeningPort(String pid) throws IOException {
    List<String> open;
    try (Stream<Path> descriptors = Files.list(Path.of("/proc", pid, "fd"))) {
      open = descriptors.map(JobIT::target).toList();
    }
    Path net = Path.of("/proc", pid, "net");
    String sockets = Files.readString(net.resolve("tcp"));
    if (Files.exists(net.resolve("tcp6"))) {
      sockets += Files.readString(net.resolve("tcp6"));
    }
    return sockets
        .lines()
        .map(line -> line.strip().split(" +"))
        .filter(field -> field[3].equals("0A") && open.contains("socket:[" + field[9] + "]"))
        .map(field -> Integer.parseInt(field[1].replaceAll(".*:", ""), 16))
        .findFirst()
        .orElseThrow();
  }

  private static String target(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor).toString();
    } catch (IOException _) {
      return "closed meanwhile";
    }
  }

  /** With ranks that spin, each of the 40,000 steps would wait out another's time slice. */
  @ParameterizedTest
  @ValueSource(strings = {"shm", "tcp"})
  void eightRanksOnTwoCoresKeepMakingProgress(String fabric) throws Exception {
    terminal.export("MUSTER_FABRICS", fabric).export("MUSTER_IFACE", "lo");
    assertThat(terminal.run("taskset -c $1 mpiexec -n 8 java Ring 5000", Built.twoCpus()))
        .isEqualTo(new Result(0, "counted 40000\n", ""));
  }

  @Test
  void aKilledRankLeavesNoProcessOrSharedMemory() throws Exception {
    Running job = terminal.start("mpiexec -n 3 java Ring 1 proceed");
    String[] waiting = job.awaitLines(3).getFirst().split(" ", -1);
    ProcessHandle.of(Long.parseLong(waiting[5])).orElseThrow().destroyForcibly();
    Result result = job.finish();
    assertThat(result.code()).isEqualTo(137);
    assertThat(diagnosis(result)).contains("rank " + waiting[1] + " on ", "SIGKILL");
  }

  @Test
  void runsAcrossTwoHostsOverSsh() throws Exception {
    Built.assumeRoot("for the test hosts");
    Result result =
        terminal.run(
            """
            "$1" install >&2 || exit
            MUSTER_SHM_DIR= MUSTER_DEBUG=1 "$1" 2 mpiexec -hosts host1,host2 -ppn 2 -n 4 java Ring 100
            """,
            Built.CHECKOUT.resolve("e2e/testbed/hosts.sh"));
    assertThat(result.succeeded().out()).isEqualTo("counted 400\n");
    assertThat(result.err())
        .containsPattern("rank 0 of 4 on host1, .*shm to 1, tcp to 2-3")
        .containsPattern("rank 3 of 4 on host2, .*shm to 2, tcp to 0-1");
  }
}
