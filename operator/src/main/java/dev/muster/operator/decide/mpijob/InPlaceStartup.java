package dev.muster.operator.decide.mpijob;

import static dev.muster.api.v1.JobCondition.CREATED;
import static dev.muster.api.v1.JobCondition.RUNNING;
import static java.util.Comparator.comparing;
import static java.util.function.Predicate.not;

import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.AttemptOutcome;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.decision.Reasons;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.JobPods;
import dev.muster.operator.state.PodFailures;
import dev.muster.plan.JobPlan;
import dev.muster.pods.Hostfile;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes an attempt in place from the pods that are left to running ranks. No rank runs meanwhile,
 * so a pod that is evicted or lost is simply replaced.
 *
 * <p>The condition Created is stored as True before the launcher gets its instruction, and as False
 * before the launcher is let go. So a launcher that is missing while it is True may have run ranks.
 */
final class InPlaceStartup {
  private final WorkerSet workers;
  private final MPIJobKind common;
  private final ClusterQueries cluster;
  private final JobPlan plan;
  private final JobPods pods;
  private final DecisionBuilder decision;

  InPlaceStartup(WorkerSet workers, MPIJobKind common, ClusterQueries cluster) {
    this.workers = workers;
    this.common = common;
    this.cluster = cluster;
    plan = workers.plan();
    pods = workers.pods();
    decision = workers.decision();
  }

  /** The attempt fails if a pod that it needs has failed, or if Kueue has taken its place away. */
  AttemptOutcome outcome() {
    if (pods.launcher().isEmpty() && decision.holds(CREATED)) {
      return new AttemptOutcome.Failed(PodFailures.gone(plan.identity().launcherName()));
    }
    Stream<JobPod> needed =
        Stream.concat(
            pods.workers().stream().filter(_ -> workers.usable().size() < workers.minimum()),
            pods.launcher().stream());
    return needed
        .filter(pod -> !pod.deleting())
        .flatMap(pod -> PodFailures.of(pod).or(() -> PodFailures.exitedEarly(pod)).stream())
        .findFirst()
        .or(() -> InPlaceRestart.lossOfWorkload(pods))
        .<AttemptOutcome>map(AttemptOutcome.Failed::new)
        .orElseGet(AttemptOutcome.InProgress::new);
  }

  void advance() {
    workers.removeUnusable(Set.of());
    IdlePods.remove(pods.launcher().filter(not(WorkerSet::isUsable)).stream().toList(), decision);
    JobPod launcher = pods.launcher().filter(WorkerSet::isUsable).orElse(null);
    boolean waitsForRoom = new LauncherRoom(workers).make();

    if (launcher != null && workers.usable().size() >= workers.minimum()) {
      String message =
          "Attempt %d has its launcher and enough workers.".formatted(decision.attempt());
      decision.setCondition(CREATED, true, "Created", message);
      startOrWait(launcher);
    } else {
      decision.clearCondition(CREATED, Reasons.STARTING, "A pod is being replaced.");
      // If there are pods to create, the API server's answer to that is the reason to give.
      if (workers.missing().isEmpty() && pods.launcher().isPresent()) {
        await(whyTooFewPods());
      }
    }
    if (!waitsForRoom) {
      workers.createMissing(common);
    }
  }

  private void startOrWait(JobPod launcher) {
    List<JobPod> ready = workers.ready();
    if (ready.size() < workers.minimum()) {
      PendingReason pending = PendingReason.of(plan, workers.waiting(), cluster, decision);
      await(new PendingReason(pending.reason(), tooFewReady() + pending.message()));
    } else if (!launcher.up()) {
      await(PendingReason.among(List.of(launcher), cluster, decision));
    } else if (new ElasticSize(workers).moreAreComing()) {
      await(
          new PendingReason(
              Reasons.STARTING,
              "%d of %d workers are up, and more are about to be."
                  .formatted(ready.size(), plan.workers())));
    } else {
      decision.markStarted();
      String hostfile = Hostfile.text(plan, ready.stream().map(JobPod::pod).toList());
      decision.addAction(new Action.StartAttempt(launcher.pod(), hostfile, decision.attempt()));
    }
  }

  private PendingReason whyTooFewPods() {
    if (workers.waiting().stream().anyMatch(not(JobPod::scheduled))) {
      PendingReason pending = PendingReason.of(plan, workers.waiting(), cluster, decision);
      return new PendingReason(pending.reason(), tooFewReady() + pending.message());
    }
    return pods.all()
        .filter(not(WorkerSet::isUsable))
        .min(comparing(JobPod::name))
        .map(
            pod ->
                new PendingReason(
                    pod.unreachable() ? Reasons.NODE_UNREACHABLE : Reasons.STARTING,
                    tooFewReady() + pod.subject() + " is replaced once it has gone."))
        .orElse(new PendingReason(Reasons.STARTING, "The job waits for its pods."));
  }

  private String tooFewReady() {
    int ready = workers.ready().size();
    return plan.minWorkers().isPresent() && ready < workers.minimum()
        ? "%d worker(s) are up, and spec.minWorkers is %d. ".formatted(ready, workers.minimum())
        : "";
  }

  private void await(PendingReason pending) {
    decision.setCondition(RUNNING, false, pending.reason(), pending.message());
  }
}
