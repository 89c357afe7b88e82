package dev.muster.operator.decide.policy;

import static dev.muster.operator.decide.SimulatedJob.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.SimulatedJob;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryPolicyTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          drain      |                                                                       | RESTARTING | 0
          pressure   |                                                                       | RESTARTING | 0
          lost node  |                                                                       | RESTARTING | 0
          deletion   |                                                                       | RESTARTING | 1
          storage    |                                                                       | RESTARTING | 1
          memory     |                                                                       | RESTARTING | 1
          exit       |                                                                       | RESTARTING | 1
          exit       | {action: FailJob, onExitCodes: {operator: In, values: [42]}}          | FAILED     | 0
          exit       | {action: Ignore, onExitCodes: {operator: NotIn, values: [1]}}         | RESTARTING | 0
          exit       | {action: Ignore, onExitCodes: {operator: NotIn, values: [42]}}        | RESTARTING | 1
          drain      | {action: FailJob, onExitCodes: {operator: NotIn, values: [42]}}       | RESTARTING | 0
          drain      | {action: Count, onPodConditions: [{type: DisruptionTarget}]}          | RESTARTING | 1
          lost node  | {action: FailJob, onPodConditions: [{type: DisruptionTarget}]}        | FAILED     | 0
          preemption | {action: FailJob, onPodConditions: [{type: DisruptionTarget}]}        | FAILED     | 0
          storage    | {action: Ignore, onPodConditions: [{type: DisruptionTarget}]}         | RESTARTING | 1
          memory     | {action: FailJob, onReasons: [OOMKilled]}                             | FAILED     | 0
          deletion   | {action: Ignore, onReasons: [PodDeleted]}, {action: FailJob, onReasons: [PodDeleted]} | RESTARTING | 0
          """)
  void theFirstRuleThatMatchesDecidesAndByDefaultOnlyADisruptionIsIgnored(
      String cause, String rules, Phase phase, int restarts) {
    SimulatedJob job =
        SimulatedJob.running(
            "{backoffLimit: 1, podFailurePolicy: {rules: [%s]}}"
                .formatted(rules == null ? "" : rules));
    fail(job, cause);
    assertThat(job.status)
        .extracting(MPIJobStatus::phase, MPIJobStatus::restarts)
        .containsExactly(phase, restarts);
  }

  @ParameterizedTest
  @CsvSource({"drain, FAILED", "lost node, FAILED", "preemption, RESTARTING"})
  void aJobThatAnEarlierReleaseStartedKeepsThatReleasesRules(String cause, Phase phase) {
    SimulatedJob job = SimulatedJob.running("{}");
    job.forgetRestartState();
    fail(job, cause);
    assertThat(job.status.phase()).isEqualTo(phase);
  }

  @ParameterizedTest
  @CsvSource({
    "Recreate, '[5, 10, 20, 40, 80, 160, 300, 300, 300, 300, 5]'",
    "InPlace, '[1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 1]'"
  })
  void anIgnoredFailureBacksOffUntilAnAttemptRunsForAMinute(String strategy, String expected) {
    SimulatedJob job =
        SimulatedJob.running(
            "{restartStrategy: %s, podFailurePolicy: {rules: [{action: Ignore, onReasons: [RankFailed]}]}}"
                .formatted(strategy));
    List<Long> pauses = new ArrayList<>();
    for (int failure = 1; failure <= 11; failure++) {
      job.pass(failure == 11 ? 60 : 59);
      if (strategy.equals("InPlace")) {
        job.endAttempt(42, "RankFailed", WORKER_1);
      } else {
        job.failWithDiagnosis("RankFailed", 42);
      }
      job.settle();
      job.finishDeletions();
      Instant next = job.settle().recheck().orElseThrow();
      pauses.add(Duration.between(job.now, next).toSeconds());
      job.now = next;
      job.runAttempt();
    }
    assertThat(pauses).hasToString(expected);
    assertThat(job.status.restarts()).isZero();
  }

  private static void fail(SimulatedJob job, String cause) {
    switch (cause) {
      case "drain" -> job.evict(WORKER_1, "EvictionByEvictionAPI");
      case "preemption" -> job.evict(WORKER_1, "PreemptionByScheduler");
      case "deletion" -> job.delete(WORKER_1, 30);
      case "pressure" ->
          job.setStatus(
              WORKER_1,
              "--- {phase: Failed, reason: Evicted, conditions: [{type: DisruptionTarget, status: 'True', reason: TerminationByKubelet}]}");
      case "storage" -> job.setStatus(WORKER_1, "--- {phase: Failed, reason: Evicted}");
      case "memory" -> job.exit(WORKER_1, 137, "OOMKilled", null);
      case "lost node" -> {
        job.cutOff(WORKER_1);
        job.failWithDiagnosis("AgentLost", 1);
      }
      default -> job.failWithDiagnosis("RankFailed", 42);
    }
    job.settle();
  }
}
