package dev.muster.operator.decide.policy;

import static dev.muster.operator.decide.SimulatedJob.LAUNCHER;
import static dev.muster.operator.decide.SimulatedJob.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.SimulatedJob;
import dev.muster.operator.decide.decision.Action;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RunPoliciesTest {
  @Test
  void restartsPauseLongerEachTimeAndEndAtTheLimit() {
    SimulatedJob simulation = SimulatedJob.running("{backoffLimit: 2}");
    for (int pause : new int[] {5, 10}) {
      simulation.failWithDiagnosis("RankFailed", 3);
      simulation.settle();
      assertThat(simulation.condition("Restarting").holds()).isTrue();
      simulation.finishDeletions();
      assertThat(simulation.settle().recheck()).contains(simulation.now.plusSeconds(pause));
      assertThat(simulation.pods).isEmpty();
      simulation.pass(pause);
      simulation.runAttempt();
    }
    simulation.failWithDiagnosis("RankFailed", 3);

    assertThat(simulation.settle().status())
        .extracting(MPIJobStatus::phase, MPIJobStatus::attempt, MPIJobStatus::restarts)
        .containsExactly(Phase.FAILED, 3, 2);
    assertThat(simulation.condition("Restarting").holds()).isFalse();
  }

  @Test
  void theEndOfAFailedAttemptsOutputOutlivesItsPodsUntilTheJobSucceeds() {
    SimulatedJob simulation = SimulatedJob.running("{backoffLimit: 1}");
    simulation.output = Optional.of("x".repeat(9000) + "\ndiverged\n");
    simulation.failWithDiagnosis("RankFailed", 3);
    simulation.settle();
    simulation.output = Optional.empty();
    simulation.finishDeletions();
    simulation.pass(5);
    simulation.runAttempt();
    assertThat(simulation.status.lastOutput()).hasSize(4096).endsWith("x\ndiverged");

    simulation.exit(LAUNCHER, 0, "Completed", null);
    assertThat(simulation.settle().status().lastOutput()).isNull();
  }

  @Test
  void theDeadlineSpansAttempts() {
    SimulatedJob simulation = SimulatedJob.running("{backoffLimit: 9, activeDeadlineSeconds: 100}");
    simulation.pass(98);
    simulation.failWithDiagnosis("RankFailed", 3);
    simulation.settle();
    simulation.finishDeletions();
    assertThat(simulation.settle().recheck()).contains(simulation.now.plusSeconds(2));

    simulation.pass(2);
    assertThat(simulation.settle().status().failure().reason()).isEqualTo("DeadlineExceeded");
    assertThat(simulation.pods).isEmpty();
  }

  @Test
  void aSuspensionSpendsNoRestartAndRenewsTheDeadline() {
    SimulatedJob simulation = SimulatedJob.running("{activeDeadlineSeconds: 100}");
    simulation.setPolicy("{activeDeadlineSeconds: 100, suspend: true}");
    simulation.settle();
    simulation.exit(LAUNCHER, 143, "Error", null);
    assertThat(simulation.settle().status().phase()).isEqualTo(Phase.SUSPENDED);
    simulation.finishDeletions();

    simulation.pass(1000);
    simulation.setPolicy("{activeDeadlineSeconds: 100}");
    simulation.runAttempt();
    assertThat(simulation.status.restarts()).isZero();
    assertThat(simulation.condition("Suspended").holds()).isFalse();
    assertThat(simulation.settle().recheck()).contains(simulation.now.plusSeconds(100));
  }

  @Test
  void aSuspendedJobNeverGetsPods() {
    SimulatedJob simulation = new SimulatedJob("{suspend: true}");
    assertThat(simulation.settle().status().phase()).isEqualTo(Phase.SUSPENDED);
    assertThat(simulation.pods).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"0, SUCCEEDED", "3, FAILED"})
  void aFinishedJobNeverRunsAgain(int code, Phase phase) {
    SimulatedJob simulation = SimulatedJob.running("{}");
    simulation.exit(LAUNCHER, code, "Any", null);
    simulation.setPolicy("{suspend: true}");
    MPIJobStatus finished = simulation.settle().status();
    assertThat(finished.phase()).isEqualTo(phase);

    simulation.pods.clear();
    simulation.pass(1000);
    simulation.setPolicy("{backoffLimit: 9, activeDeadlineSeconds: 1}");
    assertThat(simulation.settle().status()).isEqualTo(finished);
    assertThat(simulation.pods).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"None, ''", "Running, job-worker-0", "All, job-worker-0 job-worker-1"})
  void cleanPodPolicyChoosesAmongWorkers(String policy, String deleted) {
    SimulatedJob simulation = SimulatedJob.running("{cleanPodPolicy: " + policy + "}");
    simulation.exit(WORKER_1, 137, "OOMKilled", null);
    simulation.settle();
    assertThat(String.join(" ", simulation.deleting())).isEqualTo(deleted);
  }

  @Test
  void aLauncherThatOutlivesItsJobIsStoppedButKept() {
    SimulatedJob simulation = SimulatedJob.running("{}");
    simulation.exit(WORKER_1, 137, "OOMKilled", null);
    simulation.now = simulation.settle().recheck().orElseThrow();
    assertThat(simulation.decide().actions())
        .containsExactly(new Action.StopPod(simulation.pods.get(LAUNCHER)));
  }

  @Test
  void theJobIsDeletedWhenItsTimeToLiveEnds() {
    SimulatedJob simulation = SimulatedJob.running("{ttlSecondsAfterFinished: 60}");
    simulation.pass(1000);
    simulation.exit(LAUNCHER, 0, "Completed", null);
    simulation.settle();
    simulation.finishDeletions();

    simulation.pass(59);
    assertThat(simulation.decide().actions()).isEmpty();
    simulation.pass(1);
    assertThat(simulation.decide().actions()).containsExactly(new Action.DeleteJob());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "labels: {kustomize.toolkit.fluxcd.io/name: apps}",
        "labels: {helm.toolkit.fluxcd.io/name: a}, annotations: {meta.helm.sh/release-name: a}",
        "annotations: {argocd.argoproj.io/tracking-id: 'a:muster.dev/MPIJob:ns/job'}",
        "labels: {app.kubernetes.io/instance: a}",
        "labels: {argocd.argoproj.io/instance: a}",
        "managedFields: [{manager: argocd-controller}]"
      })
  void aJobThatWouldBeRestoredLosesOnlyItsPodsToItsTimeToLive(String metadata) {
    SimulatedJob simulation = expiring(metadata);
    assertThat(simulation.deleting()).isEmpty();
    simulation.pass(60);
    simulation.settle();
    simulation.finishDeletions();
    assertThat(simulation.settle().status().phase()).isEqualTo(Phase.SUCCEEDED);
    assertThat(simulation.pods).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "labels: {app.kubernetes.io/instance: a}, annotations: {meta.helm.sh/release-name: a}",
        "labels: {app.kubernetes.io/instance: a}, generateName: job-",
        "annotations: {argocd.argoproj.io/tracking-id: a, argocd.argoproj.io/hook: Sync}",
        "managedFields: [{manager: kubectl}]"
      })
  void aJobThatNothingWouldRestoreIsDeleted(String metadata) {
    SimulatedJob simulation = expiring(metadata);
    simulation.pass(60);
    assertThat(simulation.decide().actions()).containsExactly(new Action.DeleteJob());
  }

  private static SimulatedJob expiring(String metadata) {
    SimulatedJob simulation =
        SimulatedJob.with(metadata, "{ttlSecondsAfterFinished: 60, cleanPodPolicy: None}");
    simulation.runAttempt();
    simulation.pods.keySet().forEach(pod -> simulation.exit(pod, 0, "Completed", null));
    simulation.settle();
    return simulation;
  }
}
