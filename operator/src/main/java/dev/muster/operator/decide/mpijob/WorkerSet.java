package dev.muster.operator.decide.mpijob;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;

import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.JobPods;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Role;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The workers of a job that restarts in place: which can take part in an attempt, which must go,
 * and which are to be created.
 *
 * <p>An elastic job first gets its launcher and its <em>required</em> workers, and the others only
 * once those have nodes. So the others never take the room or the quota that the job needs to
 * start.
 */
record WorkerSet(JobPlan plan, JobPods pods, DecisionBuilder decision) {
  /** The least time between two pods of one worker, if each fails while the job does without it. */
  private static final Duration REPLACEMENT_INTERVAL = Duration.ofSeconds(30);

  /** Whether a pod runs or may yet run. */
  static boolean isUsable(JobPod pod) {
    return !pod.deleting() && !pod.unreachable() && !pod.failed() && pod.exit().isEmpty();
  }

  /** How many workers an attempt needs. */
  int minimum() {
    return plan.minWorkers().orElse(plan.workers());
  }

  /** How many workers are created with the launcher. A gang scheduler places none of fewer. */
  int required() {
    int gang = requireNonNullElse(plan.queueing().policy().minAvailable(), 0) - 1;
    return Math.clamp(gang, Math.min(minimum(), plan.workers()), plan.workers());
  }

  List<JobPod> usable() {
    return pods.workers().stream().filter(WorkerSet::isUsable).toList();
  }

  /** The workers on which ranks could start now. */
  List<JobPod> ready() {
    return usable().stream().filter(this::isReady).toList();
  }

  /** The workers that exist, and on which ranks cannot start yet. */
  List<JobPod> waiting() {
    return usable().stream().filter(not(this::isReady)).toList();
  }

  private boolean isReady(JobPod worker) {
    return worker.up() && PendingReason.unattached(plan, List.of(worker)).isEmpty();
  }

  /** The indexes of the workers to create now. */
  List<Integer> missing() {
    boolean placed =
        pods.launcher().filter(WorkerSet::isUsable).filter(JobPod::scheduled).isPresent()
            && usable().stream().filter(JobPod::scheduled).count() >= minimum();
    return IntStream.range(0, placed ? plan.workers() : required())
        .filter(index -> pods.named(plan.identity().workerName(index)).isEmpty())
        .boxed()
        .toList();
  }

  /** Asks for the missing workers, and first for the launcher and its Secret if that is missing. */
  void createMissing(MPIJobKind common) {
    List<Integer> missing = missing();
    if (missing.isEmpty() && pods.launcher().isPresent()) {
      return;
    }
    common
        .allocations(decision)
        .ifPresent(
            allocations -> {
              if (pods.launcher().isEmpty()) {
                decision.addAction(new Action.CreateSecret());
                decision.addAction(new Action.CreateLauncher());
              }
              missing.forEach(
                  index ->
                      decision.addAction(new Action.CreateWorker(index, allocations.apply(index))));
            });
  }

  /** Removes the workers that are lost, or beyond {@code spec.workers}, except those in use. */
  void removeUnusable(Set<String> inUse) {
    Set<String> wanted = Set.copyOf(pods.workerNames());
    IdlePods.remove(
        pods.all()
            .filter(pod -> pod.role() == Role.WORKER && !inUse.contains(pod.name()))
            .filter(pod -> !wanted.contains(pod.name()) || isDueForReplacement(pod))
            .toList(),
        decision);
  }

  private boolean isDueForReplacement(JobPod worker) {
    return worker.deleting()
        || worker.unreachable()
        || (!isUsable(worker) && decision.reached(worker.created().plus(REPLACEMENT_INTERVAL)));
  }
}
