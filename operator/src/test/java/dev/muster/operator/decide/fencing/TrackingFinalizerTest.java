package dev.muster.operator.decide.fencing;

import static dev.muster.operator.decide.SimulatedJob.LAUNCHER;
import static dev.muster.operator.decide.SimulatedJob.WORKER_0;
import static dev.muster.operator.decide.SimulatedJob.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.operator.decide.SimulatedJob;
import dev.muster.operator.decide.decision.Action;
import dev.muster.plan.Labels;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrackingFinalizerTest {
  private final SimulatedJob simulation = SimulatedJob.running("{}");

  /** Deletes all pods while no operator runs. */
  private void deleteUnseen() {
    List.copyOf(simulation.pods.keySet()).forEach(simulation::finishDeletion);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0   | Completed   | 0  | Succeeded
          0   |             | 60 | Succeeded
          0   | RankFailed  | 60 | Succeeded
          0   | RankFailed  | 0  | RankFailed
          3   | RankFailed  | 0  | RankFailed
          7   | Completed   | 60 | LauncherFailed
          0   |             | 1  | PodDeleted
          0   | Interrupted | 1  | PodDeleted
          143 | Interrupted | 1  | PodDeleted
          1   | AgentLost   | 1  | PodDeleted
          1   | AgentLost   | 60 | AgentLost
          """)
  void aDeletionIsTheCauseOnlyIfItEndedTheJob(
      int code, String said, int secondsLater, String reason) {
    String message = "{\"version\":1,\"reason\":\"%s\",\"host\":\"job-worker-1\"}".formatted(said);
    simulation.exit(WORKER_0, 0, "Completed", null);
    simulation.exit(WORKER_1, 0, "Completed", null);
    simulation.exit(LAUNCHER, code, "Error", said == null ? null : message);
    simulation.pass(secondsLater);
    deleteUnseen();
    simulation.settle();
    assertThat(simulation.condition("Running").reason()).isEqualTo(reason);
    assertThat(simulation.pods).isEmpty();
  }

  @Test
  void aDeletedWorkerIsStillKnownToHaveRunOutOfMemory() {
    simulation.exit(WORKER_1, 137, "OOMKilled", null);
    simulation.failWithDiagnosis("AgentLost", 1);
    deleteUnseen();
    assertThat(simulation.settle().status().failure().reason()).isEqualTo("OOMKilled");
  }

  @Test
  void podsAreHeldWhileTheirJobRunsAndNoLonger() {
    simulation.pods.values().forEach(pod -> pod.removeFinalizer(Labels.FINALIZER));
    simulation.settle();
    assertThat(simulation.pods.values()).allMatch(pod -> pod.hasFinalizer(Labels.FINALIZER));
    simulation.exit(LAUNCHER, 0, "Completed", null);
    simulation.settle();
    assertThat(simulation.pods.values()).hasSize(3).flatMap(Pod::getFinalizers).isEmpty();
  }

  @Test
  void aPodThatIsDeletedBeforeAllExistIsMadeAgain() {
    SimulatedJob early = new SimulatedJob("{}");
    early.decide().actions().stream()
        .filter(action -> !(action instanceof Action.CreateLauncher))
        .forEach(early::perform);
    early.finishDeletion(WORKER_0);
    early.decide().actions().stream()
        .filter(action -> !(action instanceof Action.CreateLauncher))
        .forEach(early::perform);
    early.runAttempt();
    assertThat(early.status.attempt()).isOne();
  }
}
