package dev.muster.operator.decide.policy;

import dev.muster.api.v1.Failure;
import dev.muster.operator.decide.decision.AttemptOutcome;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.operator.state.Disruptions;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.JobPods;
import dev.muster.operator.state.PodFailures;
import dev.muster.operator.state.TerminationMessage;
import dev.muster.plan.JobIdentity;
import dev.muster.pods.LauncherInstruction;
import dev.muster.pods.LauncherPod;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Decides whether an attempt has failed, and finds the first cause. It is for an attempt whose pods
 * were all created, and that has not met the {@link SuccessPolicy}.
 */
public final class FailurePolicy {
  /** How long a worker's kubelet may take to report what mpiexec has already noticed. */
  private static final Duration KUBELET_REPORT_DELAY = Duration.ofSeconds(30);

  /** The age at which a node's Lease is overdue. A kubelet renews it every 10 s. */
  private static final Duration SILENT_NODE = Duration.ofSeconds(25);

  private FailurePolicy() {}

  public static AttemptOutcome outcome(
      JobPods pods, JobIdentity identity, ClusterQueries cluster, DecisionBuilder decision) {
    JobPod launcher = pods.launcher().orElse(null);
    if (launcher == null) {
      return new AttemptOutcome.Failed(PodFailures.gone(identity.launcherName()));
    }
    ContainerStateTerminated exit = launcher.exit().orElse(null);
    Optional<TerminationMessage> diagnosis =
        TerminationMessage.parse(launcher.terminationMessage());

    // A pod may have been deleted after it ended, while the operator was down.
    boolean endedByItself =
        exit != null
            && (diagnosis.filter(message -> !message.mayFollowFromDeletion()).isPresent()
                || (launcher.deleting() && !Disruptions.stoppedByDeletion(launcher)));
    Optional<Failure> byCluster =
        PodFailures.causedByCluster(launcher).filter(unlessDeletion(endedByItself));
    if (byCluster.isPresent()) {
      return new AttemptOutcome.Failed(
          // A deletion may be a reaction to another failure, so any other cause comes before it.
          byCluster
              .filter(unlessDeletion(/* cameLater= */ true))
              .or(() -> workerFailure(pods, /* deletedLater= */ true))
              .orElse(byCluster.get()));
    }
    if (exit != null && diagnosis.isPresent()) {
      return fromTerminationMessage(diagnosis.get(), exit, launcher, pods, cluster, decision);
    }
    if (holdsResults(launcher, pods)) {
      return new AttemptOutcome.InProgress();
    }
    return workerFailure(pods, endedByItself)
        .or(() -> PodFailures.of(launcher))
        .or(() -> exitedEarly(launcher, pods))
        .or(() -> launcherLost(launcher, pods))
        .or(
            () ->
                pods.workers().stream()
                    .flatMap(pod -> PodFailures.removed(pod).stream())
                    .findFirst())
        .<AttemptOutcome>map(AttemptOutcome.Failed::new)
        .orElseGet(AttemptOutcome.InProgress::new);
  }

  /**
   * Whether the attempt must go on until {@code muster submit} has fetched its results. The pods
   * hold the only copy of them, so a worker's own failure is left to mpiexec, and named once the
   * launcher has been released. A pod that is being evicted or deleted cannot wait for that.
   */
  private static boolean holdsResults(JobPod launcher, JobPods pods) {
    return LauncherPod.waitsForSubmit(launcher.pod())
        && launcher.running()
        && launcher.hasHostfile()
        && pods.complete()
        && pods.workers().stream().noneMatch(pod -> pod.deleting() || Disruptions.stopped(pod))
        && launcherLost(launcher, pods).isEmpty();
  }

  /** Accepts every failure, except the deletion of a pod if that came after the true cause. */
  private static Predicate<Failure> unlessDeletion(boolean cameLater) {
    return failure -> !(cameLater && failure.reason().equals(PodFailures.POD_DELETED));
  }

  /**
   * Combines mpiexec's diagnosis with the workers' statuses. mpiexec sees only a kill or a silence,
   * and the worker's kubelet knows the reason for it.
   */
  private static AttemptOutcome fromTerminationMessage(
      TerminationMessage diagnosis,
      ContainerStateTerminated exit,
      JobPod launcher,
      JobPods pods,
      ClusterQueries cluster,
      DecisionBuilder decision) {
    Optional<String> host = diagnosis.host().filter(pods.workerNames()::contains);
    Optional<JobPod> worker = host.flatMap(pods::named);
    // Under muster submit, a worker's failure is held back until the launcher has ended.
    Optional<Failure> cause =
        host.flatMap(name -> workerFailure(pods, name))
            .filter(unlessDeletion(!diagnosis.mayFollowFromDeletion()))
            .or(
                () ->
                    worker
                        .filter(_ -> diagnosis.mayFollowFromWorkerFailure())
                        .flatMap(PodFailures::outOfMemory))
            .map(diagnosis::withRank)
            .or(
                () ->
                    workerFailure(pods, /* deletedLater= */ true)
                        .filter(_ -> LauncherPod.waitsForSubmit(launcher.pod())));
    if (cause.isEmpty() && diagnosis.mayFollowFromWorkerFailure()) {
      Optional<JobPod> running = worker.filter(JobPod::running);
      cause =
          workerFailure(pods, false)
              .or(
                  () ->
                      running
                          .filter(pod -> nodeIsSilent(pod, cluster, decision))
                          .map(PodFailures::lostWithNode));
      // An agent that stays has no exit to report, and notices an OOM kill itself.
      boolean agentStays =
          LauncherInstruction.isTakenBy(launcher.pod()) && !diagnosis.isLossOfContact();
      if (cause.isEmpty()
          && running.isPresent()
          && !agentStays
          && exit.getFinishedAt() != null
          && !decision.reached(Instant.parse(exit.getFinishedAt()).plus(KUBELET_REPORT_DELAY))) {
        return new AttemptOutcome.AwaitingCause();
      }
    }
    return new AttemptOutcome.Failed(
        cause.orElseGet(() -> diagnosis.failureIn(worker.orElse(launcher))));
  }

  private static Optional<Failure> workerFailure(JobPods pods, boolean deletedLater) {
    return pods.workerNames().stream()
        .flatMap(name -> workerFailure(pods, name).stream())
        .filter(unlessDeletion(deletedLater))
        .findFirst();
  }

  private static Optional<Failure> workerFailure(JobPods pods, String name) {
    return pods.named(name)
        .map(PodFailures::of)
        .orElseGet(() -> Optional.of(PodFailures.gone(name)));
  }

  /**
   * Finds a worker that exited before there was a hostfile. An agent exits with 0 when its job
   * ends, but this one cannot have had a job yet.
   */
  private static Optional<Failure> exitedEarly(JobPod launcher, JobPods pods) {
    return pods.workers().stream()
        .filter(_ -> !launcher.hasHostfile())
        .flatMap(worker -> PodFailures.exitedEarly(worker).stream())
        .findFirst();
  }

  /**
   * An agent that has lost mpiexec proves that the launcher is lost, and not only unreachable for
   * the control plane. If mpiexec closed the connection after its job, or no agent says how it
   * ended, the result may be on the launcher's node, which is waited for.
   */
  private static Optional<Failure> launcherLost(JobPod launcher, JobPods pods) {
    return pods.workers().stream()
        .filter(_ -> launcher.unreachable())
        .flatMap(worker -> TerminationMessage.parse(worker.terminationMessage()).stream())
        .filter(diagnosis -> diagnosis.reason().equals(TerminationMessage.MPIEXEC_LOST))
        .findFirst()
        .map(_ -> PodFailures.lostWithNode(launcher));
  }

  /**
   * Kubernetes takes about 50 s to mark a node as lost. Once mpiexec has lost the worker too, an
   * overdue Lease is enough.
   */
  private static boolean nodeIsSilent(
      JobPod worker, ClusterQueries cluster, DecisionBuilder decision) {
    return worker.unreachable()
        || cluster
            .nodeHeartbeat(worker.pod().getSpec().getNodeName())
            .filter(last -> decision.reached(last.plus(SILENT_NODE)))
            .isPresent();
  }
}
