package dev.muster.operator.lifecycle;

import dev.muster.api.v1.Failure;
import dev.muster.plan.JobIdentity;
import dev.muster.pods.LauncherPod;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;

/** Decides whether an attempt whose pods were all created has ended, and finds the first cause. */
final class Judge {
  /** How long a worker's kubelet may take to report what mpiexec has already noticed. */
  private static final Duration SETTLE = Duration.ofSeconds(30);

  /** A kubelet renews its Lease every 10 s. */
  private static final Duration SILENT_NODE = Duration.ofSeconds(25);

  /** The reason in the termination message of an agent that mpiexec did not hang up on. */
  private static final String MPIEXEC_LOST = "MpiexecLost";

  private Judge() {}

  static Outcome outcome(JobPods pods, JobIdentity names, Surroundings surroundings, Decision job) {
    JobPod launcher = pods.launcher().orElse(null);
    if (launcher == null) {
      return new Outcome.Failed(Faults.gone(names.launcherName()));
    }
    ContainerStateTerminated exit = launcher.exit().orElse(null);
    Optional<LauncherReport> report = LauncherReport.parse(launcher.terminationMessage());
    if (exit != null && exit.getExitCode() == 0 && !wasInterrupted(launcher, report, pods)) {
      return new Outcome.Succeeded();
    }
    // A pod may have been deleted after it ended, while no operator looked.
    boolean byItself =
        exit != null
            && (report.filter(said -> !said.mayFollowFromDeletion()).isPresent()
                || (launcher.deleting() && !Disruptions.stoppedByDeletion(launcher)));
    Optional<Failure> outside = Faults.fromOutside(launcher).filter(unlessDeletion(byItself));
    if (outside.isPresent()) {
      return new Outcome.Failed(
          outside
              .filter(unlessDeletion(true))
              .or(() -> workerFault(pods, true))
              .orElse(outside.get()));
    }
    if (exit != null && report.isPresent()) {
      return reported(report.get(), exit, launcher, pods, surroundings, job);
    }
    if (holdsResults(launcher, pods)) {
      return new Outcome.Open();
    }
    return workerFault(pods, byItself)
        .or(() -> Faults.of(launcher))
        .or(() -> exitedEarly(launcher, pods))
        .or(() -> launcherLost(launcher, pods))
        .or(() -> pods.workers().stream().flatMap(pod -> Faults.removed(pod).stream()).findFirst())
        .<Outcome>map(Outcome.Failed::new)
        .orElseGet(Outcome.Open::new);
  }

  /**
   * A launcher's own script may save its work on SIGTERM and exit with 0. That is no success, even
   * if mpiexec had completed, since the script may have had more to do.
   */
  private static boolean wasInterrupted(
      JobPod launcher, Optional<LauncherReport> report, JobPods pods) {
    if (LauncherPod.runsOnlyMpiexec(launcher.pod())
        && LauncherReport.isSuccess(launcher.terminationMessage())) {
      return false;
    }
    return Disruptions.stopped(launcher)
        || (report.filter(LauncherReport::mayFollowFromDeletion).isPresent()
            && (!pods.complete() || pods.workers().stream().anyMatch(Disruptions::stopped)));
  }

  /**
   * The pods of {@code muster submit} hold the only copy of their results. So a worker's own
   * failure is left to mpiexec, and named once the launcher has been released. A pod that the
   * cluster wants gone cannot wait for that.
   */
  private static boolean holdsResults(JobPod launcher, JobPods pods) {
    return LauncherPod.waitsForSubmit(launcher.pod())
        && launcher.running()
        && Startup.published(launcher)
        && pods.complete()
        && pods.workers().stream().noneMatch(pod -> pod.deleting() || Disruptions.stopped(pod))
        && launcherLost(launcher, pods).isEmpty();
  }

  private static Predicate<Failure> unlessDeletion(boolean cameLater) {
    return failure -> !(cameLater && failure.reason().equals(Faults.POD_DELETED));
  }

  /** mpiexec sees a kill or a silence; only the worker's kubelet knows the reason for it. */
  private static Outcome reported(
      LauncherReport report,
      ContainerStateTerminated exit,
      JobPod launcher,
      JobPods pods,
      Surroundings surroundings,
      Decision job) {
    Optional<String> host = report.host().filter(pods.workerNames()::contains);
    Optional<JobPod> worker = host.flatMap(pods::named);
    // Behind a gate, any worker's failure came while the launcher ran, and has waited for its end.
    Optional<Failure> cause =
        host.flatMap(name -> workerFault(pods, name))
            .filter(unlessDeletion(!report.mayFollowFromDeletion()))
            .or(() -> worker.filter(_ -> report.mayBeAnEffect()).flatMap(Faults::outOfMemory))
            .map(report::withRank)
            .or(
                () ->
                    workerFault(pods, true)
                        .filter(_ -> LauncherPod.waitsForSubmit(launcher.pod())));
    if (cause.isEmpty() && report.mayBeAnEffect()) {
      Optional<JobPod> running = worker.filter(JobPod::running);
      cause =
          workerFault(pods, false)
              .or(
                  () ->
                      running
                          .filter(pod -> nodeIsSilent(pod, surroundings, job))
                          .map(Faults::lostWithNode));
      if (cause.isEmpty()
          && running.isPresent()
          && exit.getFinishedAt() != null
          && !job.reached(Instant.parse(exit.getFinishedAt()).plus(SETTLE))) {
        return new Outcome.Settling();
      }
    }
    return new Outcome.Failed(cause.orElseGet(() -> report.failureIn(worker.orElse(launcher))));
  }

  private static Optional<Failure> workerFault(JobPods pods, boolean deletedLater) {
    return pods.workerNames().stream()
        .flatMap(name -> workerFault(pods, name).stream())
        .filter(unlessDeletion(deletedLater))
        .findFirst();
  }

  private static Optional<Failure> workerFault(JobPods pods, String name) {
    return pods.named(name).map(Faults::of).orElseGet(() -> Optional.of(Faults.gone(name)));
  }

  /** An agent exits with 0 when its job ends. Before there is a hostfile, it has had no job. */
  private static Optional<Failure> exitedEarly(JobPod launcher, JobPods pods) {
    return pods.workers().stream()
        .filter(worker -> !Startup.published(launcher) && worker.exit().isPresent())
        .findFirst()
        .map(
            worker ->
                worker.failure(
                    "WorkerFailed", 0, worker.subject() + " exited before the ranks started."));
  }

  /**
   * An agent that has lost mpiexec proves the launcher lost, and not just out of sight. If mpiexec
   * hung up after its job instead, the result is on the launcher's node, which is waited for. So it
   * is if no agent says how it ended.
   */
  private static Optional<Failure> launcherLost(JobPod launcher, JobPods pods) {
    return pods.workers().stream()
        .filter(_ -> launcher.cutOff())
        .flatMap(worker -> LauncherReport.parse(worker.terminationMessage()).stream())
        .filter(report -> report.reason().equals(MPIEXEC_LOST))
        .findFirst()
        .map(_ -> Faults.lostWithNode(launcher));
  }

  /** Kubernetes takes about 50 s to call a node lost. With mpiexec's word, its silence will do. */
  private static boolean nodeIsSilent(JobPod worker, Surroundings surroundings, Decision job) {
    return worker.cutOff()
        || surroundings
            .heartbeat(worker.pod().getSpec().getNodeName())
            .filter(last -> job.reached(last.plus(SILENT_NODE)))
            .isPresent();
  }
}
