package dev.muster.operator.decide.mpijob;

import static dev.muster.api.v1.JobCondition.CREATED;
import static dev.muster.api.v1.JobCondition.RESTARTING;
import static java.util.function.Predicate.not;

import dev.muster.api.v1.Failure;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.decision.Transitions;
import dev.muster.operator.decide.fencing.PodFencing;
import dev.muster.operator.decide.fencing.TrackingFinalizer;
import dev.muster.operator.decide.policy.BackoffPolicy;
import dev.muster.operator.decide.policy.SuccessPolicy;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.JobPods;
import dev.muster.operator.state.PodFailures;
import dev.muster.operator.state.TerminationMessage;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Role;
import dev.muster.pods.LauncherInstruction;
import dev.muster.pods.scheduling.Kueue;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Takes a job from an attempt that has ended to the next one in the same pods. It has the ranks
 * stopped, waits for proof that they are gone, and deletes the pods that are lost. It stores that
 * proof by turning the condition Created False, since the launcher that gave it may not stay.
 */
record InPlaceRestart(
    JobPlan plan, JobPods pods, ClusterQueries cluster, DecisionBuilder decision) {
  /** The exit code of a launcher that got SIGTERM and has seen all of its ranks end. */
  private static final int STOPPED_IN_ORDER = 143;

  /**
   * How long after the grace period a launcher's report is waited for. Its log may be unreadable.
   */
  private static final Duration REPORT_TIMEOUT = Duration.ofMinutes(2);

  /** What is known of the last attempt's ranks. */
  private enum Ranks {
    GONE,
    GOING,
    /** Only the end of every pod can prove that they are gone. */
    UNKNOWN
  }

  /** The failure of a pod that Kueue has stopped together with its whole group. */
  static Optional<Failure> lossOfWorkload(JobPods pods) {
    return pods.all()
        .filter(pod -> Kueue.isInGroup(pod.pod()))
        .filter(pod -> pod.condition("TerminationTarget", "True").isPresent())
        .flatMap(pod -> PodFailures.removed(pod).stream())
        .findFirst();
  }

  /** Takes the next step. Returns false if the job has succeeded after all, or needs new pods. */
  boolean next() {
    // A launcher exits with 0 only if its attempt was complete before the instruction to stop.
    if (SuccessPolicy.isMet(pods)) {
      Transitions.succeed(decision);
      return false;
    }
    List<JobPod> lost = pods.all().filter(this::isLost).toList();
    boolean nothingToKeep = lost.size() == pods.list().size() || lossOfWorkload(pods).isPresent();
    Ranks ranks = nothingToKeep ? Ranks.UNKNOWN : stopRanks();
    if (ranks == Ranks.UNKNOWN) {
      decision.giveUpPods();
      return false;
    }
    if (ranks == Ranks.GOING) {
      TrackingFinalizer.remove(
          lost.stream().filter(pod -> pod.role() == Role.WORKER && pod.deleting()).map(JobPod::pod),
          decision);
      return true;
    }
    decision.clearCondition(
        CREATED, "RanksStopped", "The ranks of attempt " + decision.attempt() + " are gone.");
    boolean answered = answerLauncher(lost);
    if (BackoffPolicy.elapsed(decision) && answered && lost.stream().allMatch(JobPod::deleting)) {
      Transitions.beginAttemptInPlace(decision);
    } else {
      IdlePods.remove(lost, decision);
    }
    return true;
  }

  /**
   * Tells a launcher that stays that its attempt's end has been seen, as it would otherwise exit.
   * Returns whether it has been told before.
   */
  private boolean answerLauncher(List<JobPod> lost) {
    Optional<InPlaceLauncher> unanswered =
        pods.launcher()
            .filter(not(lost::contains))
            .filter(
                pod ->
                    LauncherInstruction.of(pod.pod())
                        .equals(
                            Optional.of(
                                new LauncherInstruction(
                                    LauncherInstruction.Verb.RUN, decision.attempt()))))
            .map(pod -> new InPlaceLauncher(pod, cluster, decision));
    unanswered.ifPresent(launcher -> launcher.instruct(LauncherInstruction.Verb.STOP));
    return unanswered.isEmpty();
  }

  /** A pod's status lags its node's death by a minute, and does not show an agent that hangs. */
  private boolean isLost(JobPod pod) {
    Failure failure = decision.failure();
    if (!WorkerSet.isUsable(pod)) {
      return true;
    }
    if (failure == null || Transitions.isResizing(decision)) {
      return false;
    }
    return failure.reason().equals(PodFailures.NODE_LOST)
        ? pod.scheduled() && pod.pod().getSpec().getNodeName().equals(failure.node())
        : TerminationMessage.isLossOfAgent(failure.reason())
            && pod.role() == Role.WORKER
            && pod.name().equals(failure.pod());
  }

  private Ranks stopRanks() {
    JobPod pod = pods.launcher().orElse(null);
    if (!decision.holds(CREATED)) {
      return Ranks.GONE;
    }
    if (pod == null) {
      return Ranks.UNKNOWN;
    }
    InPlaceLauncher launcher = new InPlaceLauncher(pod, cluster, decision);
    if (!launcher.hasAttempt()
        || launcher.end().isPresent()
        || pod.exit().filter(exit -> exit.getExitCode() == STOPPED_IN_ORDER).isPresent()) {
      return Ranks.GONE;
    }
    if (PodFencing.isFenced(pod.pod(), decision)) {
      return Ranks.GONE;
    }
    if (pod.exit().isPresent() || PodFencing.hasEnded(pod.pod(), decision)) {
      return afterLeases(pod);
    }
    if (pod.unreachable()) {
      return fence(launcher);
    }
    launcher.instruct(LauncherInstruction.Verb.STOP);
    // A kubelet that dies while it deletes a pod never reports the pod's end.
    Instant overdue =
        decision.since(RESTARTING).plusSeconds(plan.gracePeriodSeconds()).plus(REPORT_TIMEOUT);
    return PodFencing.isSilent(pod.pod(), decision) || decision.reached(overdue)
        ? Ranks.UNKNOWN
        : Ranks.GOING;
  }

  /** The agents of a launcher that was killed end their ranks when their leases run out. */
  private Ranks afterLeases(JobPod launcher) {
    Instant ended =
        launcher
            .exit()
            .map(ContainerStateTerminated::getFinishedAt)
            .or(() -> Optional.ofNullable(launcher.pod().getMetadata().getDeletionTimestamp()))
            .map(Instant::parse)
            .filter(decision.since(RESTARTING)::isBefore)
            .orElse(decision.since(RESTARTING));
    return PodFencing.boundAfterMpiexecEnds(plan, launcher.pod())
        .map(bound -> decision.reached(ended.plus(bound)) ? Ranks.GONE : Ranks.GOING)
        .orElse(Ranks.UNKNOWN);
  }

  /** A launcher that has lost an agent ends its attempt, whether or not it can report that. */
  private Ranks fence(InPlaceLauncher launcher) {
    Pod pod = launcher.pod().pod();
    Optional<Duration> bound = PodFencing.boundAfterAgentEnds(plan, pod);
    if (bound.isEmpty() || !(PodFencing.hasBound(pod) || launcher.isLost(pods))) {
      return Ranks.UNKNOWN;
    }
    PodFencing.remove(List.of(pod), _ -> bound, decision);
    return Ranks.GOING;
  }
}
