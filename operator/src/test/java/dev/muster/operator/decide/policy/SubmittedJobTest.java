package dev.muster.operator.decide.policy;

import static dev.muster.operator.decide.SimulatedJob.LAUNCHER;
import static dev.muster.operator.decide.SimulatedJob.WORKER_0;
import static dev.muster.operator.decide.SimulatedJob.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.Failure;
import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.SimulatedJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A job of {@code muster submit}, one of whose workers has run out of memory. */
class SubmittedJobTest {
  private static final String WAITS_FOR_SUBMIT =
      "launcherTemplate: {spec: {containers: [{name: launcher, env: [{name: MUSTER_SUBMIT_GATE, value: /g}]}]}}";

  private static SimulatedJob held() {
    SimulatedJob simulation = new SimulatedJob("{activeDeadlineSeconds: 9000}", WAITS_FOR_SUBMIT);
    simulation.runAttempt();
    simulation.exit(WORKER_1, 137, "OOMKilled", null);
    simulation.pass(8000);
    assertThat(simulation.settle().status().phase()).isEqualTo(Phase.RUNNING);
    assertThat(simulation.deleting()).isEmpty();
    return simulation;
  }

  @ParameterizedTest
  @CsvSource({
    "'{\"version\":1,\"reason\":\"AgentLost\",\"host\":\"job-worker-1\"}'",
    "'{\"version\":1,\"reason\":\"NoUpload\"}'",
    "'{\"version\":1,\"reason\":\"RankFailed\",\"host\":\"job-worker-0\"}'",
    "the last line of a script"
  })
  void theWorkerIsNamedOnceTheLauncherIsReleased(String message) {
    SimulatedJob simulation = held();
    simulation.exit(LAUNCHER, 1, "Error", message);
    assertThat(simulation.settle().status().failure())
        .extracting(Failure::reason, Failure::pod)
        .containsExactly("OOMKilled", WORKER_1);
  }

  @ParameterizedTest
  @CsvSource({
    "preemption, RESTARTING",
    "drain, FAILED",
    "suspension, SUSPENDED",
    "deadline, FAILED"
  })
  void aDisruptionOrTheRunPolicyStillEndsTheAttempt(String cause, Phase phase) {
    SimulatedJob simulation = held();
    switch (cause) {
      case "preemption" -> simulation.evict(WORKER_0, "PreemptionByScheduler");
      case "drain" -> simulation.evict(WORKER_1, "EvictionByEvictionAPI");
      case "suspension" -> simulation.setPolicy("{suspend: true}");
      default -> simulation.pass(1000);
    }
    assertThat(simulation.settle().status().phase()).isEqualTo(phase);
    assertThat(simulation.deleting()).contains(WORKER_0);
  }

  @Test
  void aWorkerThatFailsBeforeTheHostfileEndsTheAttemptAtOnce() {
    SimulatedJob simulation = new SimulatedJob("{}", WAITS_FOR_SUBMIT);
    simulation.settle();
    simulation.start(LAUNCHER);
    simulation.exit(WORKER_1, 137, "OOMKilled", null);
    assertThat(simulation.settle().status().phase()).isEqualTo(Phase.FAILED);
  }
}
