package dev.muster.operator.decide.mpijob;

import static dev.muster.operator.decide.SimulatedJob.LAUNCHER;
import static dev.muster.operator.decide.SimulatedJob.WORKER_0;
import static dev.muster.operator.decide.SimulatedJob.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.SimulatedJob;
import dev.muster.operator.decide.decision.Action;
import dev.muster.plan.ClusterSettings;
import dev.muster.pods.scheduling.Kueue;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SpecCorrectionTest {
  private SimulatedJob job = new SimulatedJob("{}", "image: wrong");

  @Test
  void aPendingJobGetsNewPodsAndIsStillOnItsFirstAttempt() {
    job.settings = new ClusterSettings(Optional.of("volcano"), false, List.of());
    job.settle();

    job.setFields("workers: 2, image: also-wrong");
    job.settle();
    assertThat(job.deleting()).hasSize(3);
    assertThat(job.status.phase()).isEqualTo(Phase.PENDING);
    job.setFields("workers: 2, image: right, resources: {requests: {a.b/gpu: 3}}");
    job.finishDeletions();
    job.runAttempt();

    assertThat(image(WORKER_1)).isEqualTo("right");
    assertThat(job.auxiliaryObjects.get("PodGroup").<Object>get("spec", "minResources", "a.b/gpu"))
        .hasToString("6");
    assertThat(job.status.attempt()).isEqualTo(1);
    assertThat(job.status.restarts()).isZero();
    assertThat(job.status.failure()).isNull();
  }

  @Test
  void aCorrectionOutranksTheFailureOfAPodThatItReplaces() {
    job.settle();
    job.exit(WORKER_0, 1, "Error", "");
    job.setFields("workers: 2, image: right");

    assertThat(job.settle().status().phase()).isEqualTo(Phase.PENDING);
  }

  @Test
  void podsThatCameUpAsTheSpecChangedGetNoHostfile() {
    job.settle();
    job.pods.keySet().forEach(job::start);
    job.setFields("workers: 2, image: right");

    assertThat(job.decide().actions()).noneMatch(Action.PublishHostfile.class::isInstance);
    assertThat(job.status.startedAttempt()).isNull();
  }

  @Test
  void theStartIsStoredWithTheDecisionToPublishAndNotWhileTheLauncherWaits() {
    job.settle();
    job.start(WORKER_0);
    job.start(WORKER_1);
    assertThat(job.settle().status().startedAttempt()).isNull();

    job.start(LAUNCHER);
    assertThat(job.decide().actions()).singleElement().isInstanceOf(Action.PublishHostfile.class);
    assertThat(job.status.startedAttempt()).isEqualTo(1);
  }

  @Test
  void aJobThatWasSuspendedAndResumedUnseenRunsAgainWithItsNewSpec() {
    job.runAttempt();
    job.setFields("workers: 2, image: right");
    job.settle();
    job.finishDeletions();
    job.runAttempt();

    assertThat(image(WORKER_0)).isEqualTo("right");
    assertThat(job.status.attempt()).isEqualTo(2);
  }

  @Test
  void aJobThatWasChangedUnseenBetweenAttemptsInPlaceKeepsNoOldPod() {
    job = SimulatedJob.running("{restartStrategy: InPlace, backoffLimit: 1}");
    job.endAttempt(3, "RankFailed", WORKER_1);
    job.settle();

    job.setFields("workers: 2, image: right");
    job.pass(1);
    job.settle();
    job.finishDeletions();
    job.runAttempt();

    assertThat(List.of(image(WORKER_0), image(WORKER_1))).containsOnly("right");
    assertThat(job.status.attempt()).isEqualTo(2);
  }

  @Test
  void kueueGetsAWorkloadOfAnotherName() {
    job = SimulatedJob.inKueue("{}");
    job.settle();
    String before = job.pods.get(LAUNCHER).getMetadata().getLabels().get(Kueue.GROUP);
    job.setFields("workers: 2, image: right");
    job.settle();
    job.finishDeletions();
    job.settle();

    assertThat(job.pods.get(LAUNCHER).getMetadata().getLabels().get(Kueue.GROUP))
        .isNotEqualTo(before);
  }

  @Test
  void aChangeOfTheRunPolicyKeepsThePods() {
    job.settle();
    job.setPolicy("{backoffLimit: 3}");
    job.setFields("workers: 2, image: wrong");
    job.settle();

    assertThat(job.deleting()).isEmpty();
  }

  private String image(String pod) {
    return job.pods.get(pod).getSpec().getContainers().getFirst().getImage();
  }
}
