package dev.muster.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Isolated;

/**
 * Tests workers that are short of CPU. Two steps of such a worker's agent can outlast
 * MUSTER_CONNECT_TIMEOUT, and both end in AgentUnreachable.
 *
 * <p>The first is the start of its JVM, until it listens. A startup probe covers that step, but a
 * worker that requests 100m of CPU has none. That is how a job of {@link NetworkIT} fails on a busy
 * test bed, unless {@link Namespace#forBusyNodes} raises the timeout.
 *
 * <p>The second is its first TLS handshake, which no probe covers. With a hundredth of a CPU it
 * takes more than ten seconds. Only MUSTER_CONNECT_TIMEOUT may limit that time.
 */
@Tag("long")
@ExtendWith(OnCluster.class)
@Isolated("It takes all of the nodes' CPU.")
class StarvedAgentIT {
  private static final int ROUNDS = Integer.getInteger("e2e.rounds", 20);

  /** The host timeout is long, since such a worker's heartbeats are late too. */
  private static final String STARVED =
      """
      command: [echo, the program ran]
      workers: 1
      resources: {requests: {cpu: 10m}, limits: {cpu: 10m}}
      env: [{name: MUSTER_CONNECT_TIMEOUT, value: '%d'}, {name: MUSTER_HOST_TIMEOUT, value: '600'}]
      """;

  @Test
  void anAgentThatHasYetToListenIsBlamedOnItsSlowStart(Namespace namespace) {
    // A probe that always passes takes the place of Muster's, which would wait for the agent.
    namespace.submit(
        STARVED.formatted(2)
            + "workerTemplate: {spec: {containers: [{name: worker, startupProbe: {exec: {command: ['true']}, periodSeconds: 1, timeoutSeconds: 60}}]}}");
    JsonNode failure = namespace.awaitJob("Failed").path("failure");

    assertThat(failure.path("reason").asText()).as("%s", failure).isEqualTo("AgentUnreachable");
    assertThat(failure.path("message").asText())
        .contains("Connection refused", "longer to start", "MUSTER_CONNECT_TIMEOUT");
  }

  @Test
  void aHandshakeThatOutlastsTheTimeoutIsBlamedOnTheLackOfCpu(Namespace namespace) {
    namespace.submit(STARVED.formatted(2));
    JsonNode failure = namespace.awaitJob("Failed").path("failure");

    assertThat(failure.path("reason").asText()).as("%s", failure).isEqualTo("AgentUnreachable");
    assertThat(failure.path("message").asText())
        .contains("did not finish the TLS handshake in time", "short of CPU");
  }

  @Test
  void theSameWorkerRunsItsRankIfMpiexecWaitsLongEnough(Namespace namespace) {
    namespace.submit(STARVED.formatted(240));
    namespace.awaitJob("Succeeded");

    assertThat(namespace.launcherLog()).contains("the program ran");
  }

  /**
   * Repeats {@link NetworkIT}'s job that must fail its check of verbs, and prints how long it took.
   */
  @Test
  void everyJobReachesItsAgentsBesideWorkersThatSpin(TestCluster cluster, Namespace namespace)
      throws IOException {
    new SimulatedNetworkPlugins(cluster, namespace).offer("rdma/hca");
    String spin = "{command: [sh, -c, 'while :; do :; done'], workers: 4}";
    namespace.apply(Namespace.job("name: load", Namespace.forBusyNodes(spin))).succeeded();
    namespace.await("mj/load", "condition=Running");

    List<Duration> times = new ArrayList<>();
    for (int round = 1; round <= ROUNDS; round++) {
      // With -v, mpiexec prints its plan just before it connects to the agents.
      namespace.submitExample(
          "network/pod.yaml",
          "launcherTemplate: {spec: {containers: [{name: launcher, command: [mpiexec, -v, echo]}]}}");
      JsonNode failure = namespace.awaitJob("Failed").path("failure");

      assertThat(failure.path("reason").asText())
          .as("round %d: %s", round, failure)
          .startsWith("Verbs");
      times.add(timeFromFirstToLastLine(namespace));
      namespace.kubectl("delete", "mj/job").succeeded();
    }
    assertThat(namespace.get("mj/load").at("/status/phase").asText()).isEqualTo("Running");
    Collections.sort(times);
    System.out.printf(
        "%d jobs, from the first connection to the diagnosis: median %d ms, worst %d ms%n",
        ROUNDS, times.get(ROUNDS / 2).toMillis(), times.getLast().toMillis());
  }

  /**
   * The time is more than the handshakes took, since the ranks of the check start and fail in it
   * too.
   */
  private static Duration timeFromFirstToLastLine(Namespace namespace) {
    List<Instant> times =
        namespace
            .kubectl("logs", "job-launcher", "--timestamps")
            .succeeded()
            .lines()
            .map(line -> Instant.parse(line.split(" ", 2)[0]))
            .toList();
    return Duration.between(times.getFirst(), times.getLast());
  }
}
