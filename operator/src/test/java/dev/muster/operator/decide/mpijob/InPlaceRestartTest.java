package dev.muster.operator.decide.mpijob;

import static dev.muster.operator.decide.SimulatedJob.LAUNCHER;
import static dev.muster.operator.decide.SimulatedJob.WORKER_0;
import static dev.muster.operator.decide.SimulatedJob.WORKER_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.api.v1.Failure;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.SimulatedJob;
import dev.muster.operator.decide.decision.Action;
import dev.muster.plan.ClusterSettings;
import dev.muster.pods.scheduling.Kueue;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InPlaceRestartTest {
  private static final String IN_PLACE = "{restartStrategy: InPlace, backoffLimit: 20}";
  private static final String DRAIN = "EvictionByEvictionAPI";

  private SimulatedJob job = SimulatedJob.running(IN_PLACE);
  private Map<String, String> uids = uids();

  @ParameterizedTest
  @CsvSource({"RankFailed, 3", "RankKilled, 137", "OOMKilled, 137"})
  void everyCrashIsFollowedByAnAttemptInTheSamePodsAfterAShortPause(String reason, int code) {
    List<Long> pauses = new ArrayList<>();
    for (int attempt = 1; attempt <= 6; attempt++) {
      job.endAttempt(code, reason, WORKER_1);
      Instant ended = job.now;
      job.now = job.settle().recheck().orElseThrow();
      assertThat(job.status.phase()).isEqualTo(Phase.RESTARTING);
      assertThat(job.instruction().text()).isEqualTo("stop " + attempt);
      pauses.add(Duration.between(ended, job.now).toSeconds());
      job.settle();
      assertThat(job.status)
          .extracting(MPIJobStatus::phase, MPIJobStatus::attempt, MPIJobStatus::restarts)
          .containsExactly(Phase.RUNNING, attempt + 1, attempt);
      assertThat(job.instruction().text()).isEqualTo("run " + (attempt + 1));
    }
    assertThat(pauses).containsExactly(1L, 2L, 2L, 2L, 2L, 2L);
    assertThat(job.status.failure())
        .isEqualTo(new Failure(reason, 1, WORKER_1, "node-of-job-worker-1", code, "why"));
    assertThat(replaced()).isEmpty();
  }

  @Test
  void theLastFailureEndsTheJobAndItsPods() {
    job.setPolicy("{restartStrategy: InPlace}");
    job.output = Optional.of("the script's last line");
    job.endAttempt(7, "", "");
    job.settle();
    assertThat(job.status.phase()).isEqualTo(Phase.FAILED);
    assertThat(job.status.failure())
        .extracting(Failure::reason, Failure::exitCode)
        .containsExactly("LauncherFailed", 7);
    assertThat(job.status.lastOutput()).isEqualTo("the script's last line");
    assertThat(job.instruction().text()).isEqualTo("exit 1");
    assertThat(job.deleting()).containsExactly(WORKER_0, WORKER_1);
  }

  @Test
  void onlyADrainedWorkerIsReplacedAndOnlyOnceTheRanksAreGone() {
    job.evict(WORKER_1, DRAIN);
    job.settle();
    assertThat(job.instruction().text()).isEqualTo("stop 1");
    job.finishDeletions();
    job.pass(100);
    job.settle();
    assertThat(job.pods).containsOnlyKeys(LAUNCHER, WORKER_0);

    job.endAttempt(1, "AgentLost", WORKER_1);
    job.runAttempt();
    assertThat(replaced()).containsExactly(WORKER_1);
    assertThat(job.status)
        .extracting(MPIJobStatus::attempt, MPIJobStatus::restarts)
        .containsExactly(2, 0);
    assertThat(job.pods.get(WORKER_1).getSpec().getVolumes())
        .as("the same Secret")
        .isEqualTo(job.pods.get(WORKER_0).getSpec().getVolumes());
  }

  @ParameterizedTest
  @CsvSource({"143, 1", "137, 30"})
  void onlyALostLauncherIsReplacedAndOneThatWasKilledOnlyAfterTheLeases(int code, int seconds) {
    job.evict(LAUNCHER, DRAIN);
    job.exit(LAUNCHER, code, "Error", null);
    job.finishDeletions();
    job.settle();
    job.pass(seconds - 1);
    job.settle();
    assertThat(job.status.attempt()).isOne();
    job.pass(1);
    job.runAttempt();
    assertThat(replaced()).containsExactly(LAUNCHER);
    assertThat(job.instruction().text()).isEqualTo("run 2");
  }

  @Test
  void everyWorkerOnALostNodeIsReplacedThoughItsStatusLags() {
    job = new SimulatedJob(IN_PLACE, "workers: 3");
    job.runAttempt();
    uids = uids();
    job.pods.get(WORKER_0).getSpec().setNodeName("node-of-" + WORKER_1);
    job.heartbeat = Optional.of(job.now.minusSeconds(25));
    job.endAttempt(1, "AgentLost", WORKER_1);
    job.settle();
    assertThat(job.status.failure().reason()).isEqualTo("NodeLost");
    assertThat(job.deleting()).containsExactly(WORKER_0, WORKER_1);

    job.cutOff(WORKER_0, WORKER_1);
    job.pass(25);
    job.settle();
    assertThat(job.condition("Running").reason()).isEqualTo("NodeUnreachable");
    job.pass(6);
    job.runAttempt();
    assertThat(replaced()).containsExactly(WORKER_0, WORKER_1);
    assertThat(job.status.restarts()).isZero();
  }

  @Test
  void aLauncherOnALostNodeIsReplacedOnceAnAgentHasLostItAndItsAttemptMustBeOver() {
    job.cutOff(LAUNCHER);
    job.agentLogs.put(WORKER_0, "{\"version\":1,\"reason\":\"MpiexecLost\",\"attempt\":7}");
    assertThat(job.settle().recheck()).isPresent();
    assertThat(job.status.phase()).isEqualTo(Phase.RUNNING);

    job.agentLogs.put(WORKER_1, "{\"version\":1,\"reason\":\"MpiexecLost\",\"attempt\":1}");
    job.settle();
    assertThat(job.status.failure().reason()).isEqualTo("NodeLost");
    job.pass(89);
    job.settle();
    assertThat(job.status.attempt()).isOne();
    job.pass(2);
    job.runAttempt();
    assertThat(replaced()).containsExactly(LAUNCHER);
  }

  @Test
  void allPodsGoIfNothingElseProvesThatTheRanksAreGone() {
    job.cutOff(LAUNCHER);
    job.evict(WORKER_0, DRAIN);
    job.settle();
    assertThat(job.deleting()).containsExactly(LAUNCHER, WORKER_0, WORKER_1);
  }

  @Test
  void allPodsGoIfTheLaunchersReportsCannotBeRead() {
    job.evict(WORKER_0, DRAIN);
    job.settle();
    job.pass(149);
    job.settle();
    assertThat(job.deleting()).containsExactly(WORKER_0);
    job.pass(1);
    job.settle();
    assertThat(job.deleting()).containsExactly(LAUNCHER, WORKER_0, WORKER_1);
  }

  @Test
  void aLauncherThatVanishesTakesTheWorkersWithIt() {
    job.pods.remove(LAUNCHER);
    job.settle();
    assertThat(job.deleting()).containsExactly(WORKER_0, WORKER_1);
  }

  @Test
  void aSuspensionDeletesAllPodsAndTheNextSetRestartsInPlaceAgain() {
    job.setPolicy("{restartStrategy: InPlace, suspend: true}");
    job.settle();
    job.setPolicy(IN_PLACE);
    job.settle();
    job.finishDeletions();
    job.runAttempt();
    assertThat(replaced()).containsExactly(LAUNCHER, WORKER_0, WORKER_1);
    assertThat(job.status.restartState().podsAttempt()).isEqualTo(2);
  }

  @Test
  void aWorkerThatCannotStartFailsTheAttemptAndOneThatIsEvictedBeforeItIsJustReplaced() {
    job = new SimulatedJob("{restartStrategy: InPlace}");
    job.settle();
    job.evict(WORKER_0, DRAIN);
    job.finishDeletions();
    job.settle();
    assertThat(job.pods).containsKey(WORKER_0);
    assertThat(job.status)
        .extracting(MPIJobStatus::attempt, MPIJobStatus::failure)
        .containsExactly(1, null);
    job.exit(WORKER_1, 128, "StartError", "no such directory");
    assertThat(job.settle().status().phase()).isEqualTo(Phase.FAILED);
  }

  @Test
  void aReplacementJoinsTheSameWorkloadAndPodGroup() {
    runInKueue();
    GenericKubernetesResource podGroup = job.auxiliaryObjects.get("PodGroup");
    job.evict(WORKER_1, "PreemptionByScheduler");
    job.finishDeletions();
    job.endAttempt(1, "AgentLost", WORKER_1);
    job.settle();
    job.pass(1);
    job.runAttempt();
    assertThat(replaced()).containsExactly(WORKER_1);
    assertThat(job.pods.values())
        .extracting(pod -> pod.getMetadata().getLabels().get(Kueue.GROUP))
        .containsOnly("job-ours-1");
    assertThat(job.auxiliaryObjects.get("PodGroup")).isNotNull().isSameAs(podGroup);
  }

  @Test
  void aJobThatKueuePreemptsQueuesAgainWithNewPods() {
    runInKueue();
    job.addDisruption(WORKER_1, "WorkloadEvictedDueToPreempted");
    job.pods.get(WORKER_1).getStatus().getConditions().getLast().setType("TerminationTarget");
    job.delete(WORKER_1, 30);
    job.settle();
    assertThat(job.status.failure().reason()).isEqualTo("Preempted");
    assertThat(job.deleting()).containsExactly(LAUNCHER, WORKER_0, WORKER_1);
  }

  @Test
  void aNewAttemptShowsNoneOfTheLastOnesReports() {
    job.log(
        "{'kind':'AttemptStarted','attempt':1}",
        "{'kind':'Stalled','message':'in barrier'}",
        "{'kind':'Warning','reason':'Slow','message':'m'}",
        "{'kind':'AttemptEnded','attempt':1,'exitCode':1,'time':0}");
    job.settle();
    job.pass(1);
    job.settle();
    assertThat(job.status)
        .extracting(MPIJobStatus::phase, MPIJobStatus::attempt, MPIJobStatus::warnings)
        .containsExactly(Phase.RUNNING, 2, null);
  }

  @Test
  void aLauncherThatHasNotSeenItsInstructionIsTouchedSoThatItsKubeletLooksAgain() {
    job.endAttempt(3, "RankFailed", WORKER_1);
    job.settle();
    job.pass(1);
    job.now = job.settle().recheck().orElseThrow();
    assertThat(job.decide().actions()).singleElement().isInstanceOf(Action.AnnotatePod.class);
    job.log("{'kind':'AttemptStarted','attempt':2}");
    assertThat(job.decide().actions()).isEmpty();
  }

  @Test
  void aJobThatAnEarlierReleaseStartedGetsNewPods() {
    job.forgetRestartState();
    job.failWithDiagnosis("RankFailed", 3);
    job.settle();
    assertThat(job.deleting()).containsExactly(LAUNCHER, WORKER_0, WORKER_1);
  }

  private void runInKueue() {
    job = SimulatedJob.inKueue(IN_PLACE);
    job.settings = new ClusterSettings(Optional.of("volcano"), false, List.of());
    job.runAttempt();
    job.pods.values().forEach(pod -> pod.addFinalizer(Kueue.MANAGED));
    uids = uids();
  }

  private Map<String, String> uids() {
    return job.pods.keySet().stream().collect(Collectors.toMap(name -> name, job::uid));
  }

  private List<String> replaced() {
    return job.pods.keySet().stream()
        .filter(name -> !job.uid(name).equals(uids.get(name)))
        .toList();
  }
}
