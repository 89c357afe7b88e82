package dev.muster.launcher.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.Agent;
import dev.muster.launcher.PodLauncher;
import dev.muster.launcher.testing.ProcessFixture;
import dev.muster.launcher.testing.StartedProcess;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ListeningAgentTest extends ProcessFixture {
  private static final String SLEEP = "echo $$; exec sleep 600";

  @BeforeEach
  void writeSecret() throws IOException {
    write("secret", "0123456789abcdef0123456789abcdef\n");
    environment.put("MUSTER_SECRET_FILE", "secret");
    environment.put("MUSTER_HOSTFILE", "hosts");
    environment.put("MUSTER_TERMINATION_LOG", "log");
  }

  private List<String> agentCommand(String scope) {
    List<String> words =
        new ArrayList<>(command(Agent.class, "--listen", "127.0.0.1:0", "--secret-file", "secret"));
    words.add(1, "-D" + Agent.TERMINATION_LOG + "=agent-log");
    return concat(words, List.of("--shm-scope", scope));
  }

  private static int port(StartedProcess agent) {
    return Integer.parseInt(agent.awaitLines(1).getFirst().replace("listening on 127.0.0.1:", ""));
  }

  /** Lists the agents in the hostfile, as w0, w1 and so on, with two slots each. */
  private void list(StartedProcess... agents) throws IOException {
    StringBuilder hosts = new StringBuilder();
    for (int i = 0; i < agents.length; i++) {
      hosts.append("127.0.0.1:2 port=" + port(agents[i]) + " name=w" + i + "\n");
    }
    write("hosts", hosts.toString());
  }

  @Test
  void jobRunsInTheAgentsEnvironmentAndClientsWithoutTheSecretChangeNothing() throws Exception {
    environment.put("WHOSE", "agent");
    StartedProcess first = start(agentCommand("0"));
    StartedProcess second = start(agentCommand("1"));
    list(first, second);

    // A kubelet's probe connects and hangs up, perhaps with a reset.
    for (boolean reset : List.of(false, true)) {
      try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port(second))) {
        probe.setSoLinger(reset, 0);
      }
    }
    try (Socket httpClient = new Socket(InetAddress.getLoopbackAddress(), port(first))) {
      httpClient.getOutputStream().write("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8));
      StartedProcess.await(() -> first.stderr().endsWith("\n"));
    }
    assertThat(first.stderr())
        .matches(
            "muster agent: Refused a connection from 127.0.0.1:\\d+: it does not speak TLS.\n");
    write("other", "x".repeat(32));
    environment.put("MUSTER_SECRET_FILE", "other");
    assertThat(mpiexec("-n", "1", "touch", "ran").failure(1)).contains("on w0", "another secret");
    assertThat(directory.resolve("ran")).doesNotExist();

    environment.putAll(
        Map.of("MUSTER_SECRET_FILE", "secret", "WHOSE", "launcher", "MUSTER_DEBUG", "2"));
    String rank =
        "read -r in; echo $PMI_RANK $MPI_LOCALRANKID $MUSTER_HOST $MUSTER_SHM_SCOPE"
            + " $WHOSE $MUSTER_DEBUG $G $in";
    StartedProcess job =
        within(
            "exec \"$@\" <<<typed",
            command(PodLauncher.class, "mpirun", "-genv", "G", "g", "sh", "-c", rank));
    assertThat(job.output())
        .containsExactlyInAnyOrder(
            "0 0 w0 0 agent 2 g typed",
            "1 1 w0 0 agent 2 g",
            "2 0 w1 1 agent 2 g",
            "3 1 w1 1 agent 2 g");
    assertThat(first.exitCode()).isZero();
    assertThat(second.output()).hasSize(1);
    assertThat(second.stderr()).isEmpty();
  }

  @Test
  void killedAgentIsNamedAndLeavesNoRank() throws Exception {
    StartedProcess first = start(agentCommand("0"));
    StartedProcess second = start(agentCommand("1"));
    list(first, second);
    StartedProcess job = ranks("-n 4", SLEEP);
    List<String> pids = job.awaitLines(4);
    second.signal("KILL");
    assertThat(job.failure(1)).startsWith("mpiexec: Lost the agent on w1: ");
    assertThat(directory.resolve("log"))
        .content()
        .contains("\"reason\":\"AgentLost\",\"host\":\"w1\"");
    assertThat(first.exitCode()).isZero();
    StartedProcess.await(() -> areGone(pids));
  }

  @Test
  void agentPassesSigtermOnAndIsTheCause() throws Exception {
    StartedProcess agent = start(agentCommand("0"));
    list(agent);
    StartedProcess job =
        ranks("-n 1", "trap 'echo saved; exit 3' TERM; echo ready; sleep 600 & wait");
    job.awaitLines(1);
    agent.signal("TERM");
    assertThat(job.failure(1)).isEqualTo("mpiexec: The agent on w0 was stopped by SIGTERM.\n");
    assertThat(job.lines()).containsExactly("ready", "saved");
    assertThat(agent.exitCode()).isZero();
  }

  @Test
  void agentEndsItsRanksWhenMpiexecGoesSilent() throws Exception {
    StartedProcess agent = start(agentCommand("0"));
    list(agent);
    StartedProcess job = ranks("-n 2 -genv MUSTER_HOST_TIMEOUT 10", "trap '' TERM; " + SLEEP);
    List<String> pids = job.awaitLines(2);
    job.signal("STOP");
    assertThat(agent.exitCode()).isZero();
    assertThat(agent.stderr()).contains("Lost mpiexec: nothing came from it for 8 s.");
    assertThat(directory.resolve("agent-log"))
        .content()
        .startsWith("{\"version\":1,\"reason\":\"MpiexecLost\"");
    assertGone(pids);
  }

  @Test
  void podsAgentRefusesALongerHostTimeoutThanTheOperatorKnowsOf() throws Exception {
    environment.putAll(Map.of("KUBERNETES_SERVICE_HOST", "127.0.0.1", "MUSTER_ATTEMPT", "1"));
    list(start(agentCommand("0")));
    assertThat(mpiexec("-genv", "MUSTER_HOST_TIMEOUT", "21", "touch", "ran").failure(1))
        .startsWith("mpiexec: MUSTER_HOST_TIMEOUT is 21 for mpiexec but 20 in the pod w0");
    assertThat(directory.resolve("ran")).doesNotExist();
    list(start(agentCommand("0")));
    assertThat(mpiexec("-n", "1", "echo", "ran").output()).containsExactly("ran");
  }

  @Test
  void agentHasNotLostAnMpiexecThatHangsUpAfterItsJob() throws Exception {
    StartedProcess agent = start(agentCommand("0"));
    list(agent);
    assertThat(mpiexec("-n", "1", "echo", "ran").output()).containsExactly("ran");
    assertThat(agent.exitCode()).isZero();
    assertThat(directory.resolve("agent-log")).doesNotExist();
  }

  @Test
  void absentAgentIsNamed() throws Exception {
    try (Socket notListening = new Socket()) {
      notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      write("hosts", "127.0.0.1 name=w0 port=" + notListening.getLocalPort());
      environment.put("MUSTER_CONNECT_TIMEOUT", "1");
      assertThat(mpiexec("true").failure(1))
          .startsWith("mpiexec: Cannot reach the agent on w0 (127.0.0.1:")
          .contains("after 1 s: Connection refused.");
    }
  }

  @Test
  void agentThatGetsNoCpuIsNamedAndServesTheNextMpiexec() throws Exception {
    StartedProcess agent = start(agentCommand("0"));
    list(agent);
    agent.signal("STOP");
    String longTimeout = environment.put("MUSTER_CONNECT_TIMEOUT", "1");
    assertThat(mpiexec("true").failure(1))
        .contains("on w0", "short of CPU", "raise MUSTER_CONNECT_TIMEOUT");
    agent.signal("CONT");
    environment.put("MUSTER_CONNECT_TIMEOUT", longTimeout);
    assertThat(mpiexec("-n", "1", "echo", "ran").output()).containsExactly("ran");
  }

  @Test
  @Tag("testbed")
  void agentAsFirstProcessNeedsNoShellOrWritableFileAndReapsOrphans() throws Exception {
    assumeRoot();
    // These mounts exist only in the agent's own namespace.
    String container =
        """
        exec unshare --mount --pid --fork --kill-child --mount-proc bash -c '
          mount --bind /dev/null "$(realpath /bin/sh)" && mount --bind -o ro /tmp /tmp &&
            mount -o remount,bind,ro / && exec "$@"
        ' bash "$@"
        """;
    StartedProcess agent = within(container, agentCommand("0"));
    list(agent);
    String orphan =
        "o=$(sleep 0.1 >/dev/null & echo $!); while [[ -e /proc/$o ]]; do sleep 0.05; done";
    assertThat(ranks("-n 1", orphan + "; echo $PPID").output()).containsExactly("1");
    assertThat(agent.output()).hasSize(1);
  }
}
