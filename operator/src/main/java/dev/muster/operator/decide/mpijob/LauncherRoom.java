package dev.muster.operator.decide.mpijob;

import static dev.muster.api.v1.JobCondition.RUNNING;
import static java.util.function.Predicate.not;

import dev.muster.api.v1.JobCondition;
import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.decision.Reasons;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.PodStatuses;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes room for the new launcher of an elastic job, whose workers may have taken all that there
 * is. It gives up workers that are not required, one at a time. They come back if there is room to
 * spare.
 */
record LauncherRoom(WorkerSet workers) {
  /** The annotation of a launcher that holds when a worker was last given up for it. */
  private static final String MADE_AT = "muster.dev/room-made-at";

  /** The longest that kube-scheduler waits before it tries a pod again, and a little more. */
  private static final Duration SCHEDULER_RETRY = Duration.ofSeconds(12);

  private static final String REASON = "MakingRoom";

  /** Returns whether no pod should be created until a worker has gone. */
  boolean make() {
    DecisionBuilder decision = workers.decision();
    JobPod launcher = workers.pods().launcher().orElse(null);
    if (launcher != null) {
      if (isUnschedulable(launcher) && isDue(launcher) && !anyIsGoing() && giveUpWorkers()) {
        decision.addAction(
            new Action.AnnotatePod(launcher.pod(), MADE_AT, decision.now().toString()));
      }
      return false;
    }
    JobCondition running = decision.condition(RUNNING).orElse(null);
    if (running == null) {
      return false;
    }
    if (running.reason().equals(Reasons.POD_REFUSED)
        && running.message().contains("exceeded quota")
        && running.message().contains('"' + workers.plan().identity().launcherName() + '"')
        && giveUpWorkers()) {
      decision.setCondition(
          RUNNING, false, REASON, "A worker is given up, so that the launcher fits the quota.");
      return true;
    }
    return running.reason().equals(REASON) && anyIsGoing();
  }

  private static boolean isUnschedulable(JobPod launcher) {
    return WorkerSet.isUsable(launcher)
        && launcher
            .condition("PodScheduled", "False")
            .filter(condition -> "Unschedulable".equals(condition.getReason()))
            .isPresent();
  }

  private boolean isDue(JobPod launcher) {
    Instant last = PodStatuses.timeIn(launcher.pod(), MADE_AT).orElse(launcher.created());
    return workers.decision().reached(last.plus(SCHEDULER_RETRY));
  }

  private boolean anyIsGoing() {
    return workers.pods().workers().stream().anyMatch(pod -> pod.deleting() && !pod.unreachable());
  }

  /**
   * Deletes the last worker that has a node, and those that would take its place. Returns false if
   * only required workers are left.
   */
  private boolean giveUpWorkers() {
    List<String> names = workers.pods().workerNames();
    Set<String> optional = Set.copyOf(names.subList(workers.required(), names.size()));
    List<JobPod> candidates =
        workers.usable().stream().filter(worker -> optional.contains(worker.name())).toList();
    IdlePods.remove(
        Stream.concat(
                candidates.stream().filter(not(JobPod::scheduled)),
                candidates.reversed().stream().filter(JobPod::scheduled).limit(1))
            .toList(),
        workers.decision());
    return !candidates.isEmpty();
  }
}
