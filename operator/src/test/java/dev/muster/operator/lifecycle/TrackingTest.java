package dev.muster.operator.lifecycle;

import static dev.muster.operator.lifecycle.Scene.LAUNCHER;
import static dev.muster.operator.lifecycle.Scene.WORKER_0;
import static dev.muster.operator.lifecycle.Scene.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.plan.Labels;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrackingTest {
  private final Scene scene = Scene.running("{}");

  /** All pods are deleted, with no operator there. */
  private void deleteUnseen() {
    List.copyOf(scene.pods.keySet()).forEach(scene::finishDeletion);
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
    scene.exit(WORKER_0, 0, "Completed", null);
    scene.exit(WORKER_1, 0, "Completed", null);
    scene.exit(LAUNCHER, code, "Error", said == null ? null : message);
    scene.pass(secondsLater);
    deleteUnseen();
    scene.settle();
    assertThat(scene.condition("Running").reason()).isEqualTo(reason);
    assertThat(scene.pods).isEmpty();
  }

  @Test
  void aDeletedWorkerStillTellsOfItsLackOfMemory() {
    scene.exit(WORKER_1, 137, "OOMKilled", null);
    scene.report("AgentLost", 1);
    deleteUnseen();
    assertThat(scene.settle().status().failure().reason()).isEqualTo("OOMKilled");
  }

  @Test
  void podsAreHeldWhileTheirJobRunsAndNoLonger() {
    scene.pods.values().forEach(pod -> pod.removeFinalizer(Labels.FINALIZER));
    scene.settle();
    assertThat(scene.pods.values()).allMatch(pod -> pod.hasFinalizer(Labels.FINALIZER));
    scene.exit(LAUNCHER, 0, "Completed", null);
    scene.settle();
    assertThat(scene.pods.values()).hasSize(3).flatMap(Pod::getFinalizers).isEmpty();
  }

  @Test
  void aPodThatIsDeletedBeforeAllExistIsMadeAgain() {
    Scene early = new Scene("{}");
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
