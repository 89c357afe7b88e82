package dev.muster.operator.decide.mpijob;

import static dev.muster.operator.decide.SimulatedJob.LAUNCHER;
import static dev.muster.operator.decide.SimulatedJob.WORKER_0;
import static dev.muster.operator.decide.SimulatedJob.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.muster.api.v1.JobCondition;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.SimulatedJob;
import dev.muster.operator.decide.decision.JobEvent;
import dev.muster.pods.LauncherInstruction;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A job that wants four workers, needs two, and has no backoffLimit to spend. */
class ElasticSizeTest {
  private static final String FIELDS = "workers: 4, minWorkers: 2";
  private static final String WORKER_2 = "job-worker-2";
  private static final String WORKER_3 = "job-worker-3";

  private SimulatedJob job = new SimulatedJob("{}", FIELDS);

  @Test
  void optionalWorkersAreCreatedOnlyOnceTheLauncherAndTheRequiredOnesHaveNodes() {
    assertThat(job.decide().actions())
        .extracting(action -> action.getClass().getSimpleName())
        .containsExactly("CreateSecret", "CreateLauncher", "CreateWorker", "CreateWorker");
    job.settle();
    start(WORKER_0, WORKER_1);
    assertThat(job.pods).hasSize(3);
    start(LAUNCHER);
    assertThat(job.pods).hasSize(5);
  }

  @Test
  void itDoesNotStartSmallWhileTheOthersAreStarting() {
    startRequired();
    job.pods.get(WORKER_2).getSpec().setNodeName("a");
    job.pods.get(WORKER_3).getSpec().setNodeName("b");
    job.pass(40);
    start(WORKER_2);
    assertThat(job.instruction()).isNull();
    start(WORKER_3);
    assertRuns(1, 4);
    assertThat(job.condition("Scaled").holds()).isTrue();
  }

  @Test
  void itStartsWithWhatFitsAndSaysWhy() {
    runSmall();
    assertRuns(1, 2);
    assertThat(job.condition("Scaled"))
        .extracting(JobCondition::status, JobCondition::reason)
        .containsExactly("False", "Unschedulable");
    assertThat(job.condition("Scaled").message()).contains("2 of 4", WORKER_2, "no room");
  }

  @Test
  void workersThatComeUpOneByOneCauseOneRestart() {
    runSmall();
    job.pass(100);
    start(WORKER_2);
    job.pass(9);
    job.settle();
    assertRuns(1, 2);
    start(WORKER_3);
    stopForResize();
    assertRuns(2, 4);
  }

  @Test
  void itGrowsToLessThanItsFullSizeOnceNoMoreWorkersCome() {
    runSmall();
    Instant began = job.now;
    start(WORKER_3);
    job.now = job.settle().recheck().orElseThrow();
    assertThat(job.now).isEqualTo(began.plusSeconds(30));
    job.settle();
    stopForResize();
    assertRuns(2, 3);
    assertThat(job.hosts()).containsExactly(WORKER_0, WORKER_1, WORKER_3);
  }

  @Test
  void aWorkerIsDeletedForAScaleDownOnlyAfterItsRanksHaveStopped() {
    runFull();
    MPIJobStatus before = job.status;
    job.scale(3);
    job.settle();
    assertThat(MPIJobEvents.between(before, job.status))
        .extracting(JobEvent::warning, JobEvent::reason)
        .containsExactly(tuple(false, "Resizing"));
    assertThat(job.deleting()).isEmpty();
    stopForResize();
    assertRuns(2, 3);
    assertThat(job.deleting()).containsExactly(WORKER_3);
    assertThat(job.status.failure()).isNull();

    job.finishDeletions();
    job.scale(4);
    job.settle();
    assertRuns(2, 3);
    start(WORKER_3);
    stopForResize();
    assertRuns(3, 4);
  }

  @Test
  void aScaleDownThatRemovesOnlyWaitingWorkersRestartsNothing() {
    runSmall();
    job.scale(2);
    job.settle();
    assertRuns(1, 2);
    assertThat(job.deleting()).containsExactly(WORKER_2, WORKER_3);
  }

  @Test
  void aJobThatCompletesAsItIsResizedHasSucceeded() {
    runFull();
    job.scale(3);
    job.settle();
    job.exit(LAUNCHER, 0, "Completed", null);
    assertThat(job.settle().status().phase()).isEqualTo(Phase.SUCCEEDED);
  }

  @Test
  void itGoesOnWithFewerAfterALossAndWaitsBelowItsMinimum() {
    runFull();
    lose(WORKER_0);
    assertRuns(2, 3);
    lose(WORKER_2);
    assertRuns(3, 2);
    lose(WORKER_3);
    assertThat(job.status)
        .extracting(MPIJobStatus::phase, MPIJobStatus::workers)
        .containsExactly(Phase.PENDING, 0);
    assertThat(job.condition("Running").reason()).isEqualTo("Unschedulable");
    assertThat(job.condition("Running").message())
        .contains("1 worker(s) are up", "minWorkers is 2");
    start(WORKER_2);
    job.pass(5);
    job.settle();
    assertRuns(4, 2);
  }

  @Test
  void aQuotaHoldsBackOnlyTheOptionalWorkers() {
    job.podQuota = 4;
    startRequired();
    start(WORKER_2);
    assertRuns(1, 3);
    assertThat(job.condition("Running").holds()).isTrue();
    assertThat(job.condition("Scaled").message()).contains("exceeded quota");

    job.podQuota = 5;
    job.now = job.settle().recheck().orElse(job.now);
    start(WORKER_3);
    stopForResize();
    assertRuns(2, 4);
  }

  @Test
  void anOptionalWorkerThatFailsIsReplacedAtASlowPaceWhileTheJobRuns() {
    runSmall();
    job.setStatus(WORKER_2, "--- {phase: Failed, reason: OutOfcpu}");
    job.now = job.settle().recheck().orElseThrow();
    assertThat(job.deleting()).isEmpty();
    job.settle();
    assertThat(job.deleting()).containsExactly(WORKER_2);
    assertRuns(1, 2);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void oneWorkerMakesRoomForANewLauncher(boolean quota) {
    runFull();
    job.podQuota = quota ? 4 : 5;
    job.evict(LAUNCHER, "EvictionByEvictionAPI");
    job.exit(LAUNCHER, 143, "Error", null);
    job.finishDeletions();
    job.settle();
    job.pass(1);
    job.settle();
    if (!quota) {
      job.findNoNode(LAUNCHER);
      job.pass(12);
      job.settle();
    }
    assertThat(job.deleting()).containsExactly(WORKER_3);
    job.finishDeletions();
    job.settle();
    assertThat(job.pods).containsOnlyKeys(LAUNCHER, WORKER_0, WORKER_1, WORKER_2);
    assertThat(job.deleting()).isEmpty();
    start(LAUNCHER);
    job.pass(5);
    job.settle();
    assertRuns(2, 3);
  }

  @ParameterizedTest
  @CsvSource({"Recreate, 5", "InPlace, 0"})
  void aCrashFollowsTheRestartStrategy(String strategy, int deleted) {
    job.setPolicy("{backoffLimit: 1, restartStrategy: " + strategy + "}");
    runFull();
    job.endAttempt(3, "RankFailed", WORKER_1);
    assertThat(job.settle().status().restarts()).isOne();
    assertThat(job.deleting()).hasSize(deleted);
  }

  @Test
  void kueueAdmitsTheRequiredPodsTogetherAndEachOtherWorkerByItself() {
    job = SimulatedJob.with("labels: {kueue.x-k8s.io/queue-name: fast}", "{}", FIELDS);
    runFull();
    assertThat(job.pods.values())
        .allMatch(pod -> pod.getMetadata().getLabels().containsKey("kueue.x-k8s.io/queue-name"))
        .extracting(
            pod -> pod.getMetadata().getAnnotations().get("kueue.x-k8s.io/pod-group-total-count"))
        .containsExactly("3", "3", "3", null, null);

    job.addDisruption(WORKER_3, "WorkloadEvictedDueToPreempted");
    job.pods.get(WORKER_3).getStatus().getConditions().getLast().setType("TerminationTarget");
    lose(WORKER_3);
    assertThat(job.status.failure().reason()).isEqualTo("Preempted");
    assertRuns(2, 3);
  }

  private void start(String... pods) {
    Stream.of(pods).forEach(job::start);
    job.settle();
  }

  private void startRequired() {
    job.settle();
    start(LAUNCHER, WORKER_0, WORKER_1);
  }

  private void runFull() {
    startRequired();
    start(WORKER_2, WORKER_3);
    assertRuns(1, 4);
  }

  private void runSmall() {
    startRequired();
    job.findNoNode(WORKER_2);
    job.findNoNode(WORKER_3);
    job.now = job.settle().recheck().orElseThrow();
    job.settle();
  }

  /** Deletes a worker, whose replacement finds no node. */
  private void lose(String worker) {
    job.delete(worker, 30);
    job.settle();
    job.endAttempt(1, "AgentLost", worker);
    job.finishDeletions();
    job.settle();
    job.pass(10);
    job.settle();
    if (job.pods.containsKey(worker)) {
      job.findNoNode(worker);
    }
    job.pass(5);
    job.settle();
  }

  private void stopForResize() {
    assertThat(job.condition("Restarting"))
        .extracting(JobCondition::status, JobCondition::reason)
        .containsExactly("True", "Resizing");
    assertThat(job.instruction().verb()).isEqualTo(LauncherInstruction.Verb.STOP);
    job.endAttempt(143, "Interrupted", "");
    job.settle();
  }

  private void assertRuns(int attempt, int workers) {
    assertThat(job.status)
        .extracting(
            MPIJobStatus::phase,
            MPIJobStatus::attempt,
            MPIJobStatus::workers,
            MPIJobStatus::restarts)
        .containsExactly(Phase.RUNNING, attempt, workers, 0);
    assertThat(job.instruction().text()).isEqualTo("run " + attempt);
    assertThat(job.hosts()).hasSize(workers);
  }
}
