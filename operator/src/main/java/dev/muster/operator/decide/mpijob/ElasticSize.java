package dev.muster.operator.decide.mpijob;

import static dev.muster.api.v1.JobCondition.RESTARTING;
import static dev.muster.api.v1.JobCondition.RUNNING;
import static dev.muster.api.v1.JobCondition.SCALED;
import static java.util.function.Predicate.not;

import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.decision.Reasons;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.PodFailures;
import dev.muster.plan.JobPlan;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Decides when a job with {@code minWorkers} starts with fewer workers than it wants, and when it
 * changes its size. Each change costs the program a restart, so workers that come up close together
 * are taken in one step.
 */
record ElasticSize(WorkerSet workers) {
  /** How long a new pod is given to find a node, and a deleted one to make way for a new one. */
  private static final Duration TO_FIND_NODE = Duration.ofSeconds(5);

  /** How long a pod that has a node is given to start. */
  private static final Duration TO_START = Duration.ofSeconds(60);

  /**
   * How long no further worker must have come up, before a job grows to less than its full size.
   */
  private static final Duration QUIET = Duration.ofSeconds(10);

  /** How long an attempt runs at least, before it is ended for less than the full size. */
  private static final Duration SHORTEST_ATTEMPT = Duration.ofSeconds(30);

  /** The longest that a worker stands idle because others keep coming. */
  private static final Duration LONGEST_IDLE = Duration.ofMinutes(2);

  /** Whether a worker that is not ready is likely to be so within seconds. */
  boolean moreAreComing() {
    DecisionBuilder decision = workers.decision();
    return (!workers.missing().isEmpty() && !isRefused())
        || workers.pods().workers().stream()
            .flatMap(worker -> expectedBy(worker).stream())
            .anyMatch(not(decision::reached));
  }

  private Optional<Instant> expectedBy(JobPod worker) {
    if (worker.deleting() && !worker.unreachable()) {
      return workers
          .decision()
          .condition(RESTARTING)
          .map(_ -> workers.decision().since(RESTARTING).plus(TO_FIND_NODE));
    }
    if (!WorkerSet.isUsable(worker) || worker.up() || PendingReason.isBlocked(worker)) {
      return Optional.empty();
    }
    return Optional.of(
        worker.scheduled()
            ? worker.scheduledAt().plus(TO_START)
            : worker.created().plus(TO_FIND_NODE));
  }

  /** Why the attempt on these workers should make way for one of another size, if it should. */
  Optional<String> change(List<String> inUse) {
    JobPlan plan = workers.plan();
    if (plan.minWorkers().isEmpty()) {
      return Optional.empty();
    }
    if (!Set.copyOf(workers.pods().workerNames()).containsAll(inUse)) {
      return Optional.of(
          "The job ran on %d worker(s), and spec.workers is now %d."
              .formatted(inUse.size(), plan.workers()));
    }
    int ready = workers.ready().size();
    List<Instant> upSince = idle(inUse).stream().map(JobPod::runningSince).sorted().toList();
    return ready > inUse.size() && (ready == plan.workers() || hasSettled(upSince))
        ? Optional.of("The job grows from %d to %d workers.".formatted(inUse.size(), ready))
        : Optional.empty();
  }

  private boolean hasSettled(List<Instant> upSince) {
    DecisionBuilder decision = workers.decision();
    return decision.holds(RUNNING)
        && decision.reached(decision.since(RUNNING).plus(SHORTEST_ATTEMPT))
        && (decision.reached(upSince.getFirst().plus(LONGEST_IDLE))
            || (decision.reached(upSince.getLast().plus(QUIET)) && !moreAreComing()));
  }

  /** Sets the condition Scaled, which says why a running job has fewer workers than it wants. */
  void report(List<String> inUse, ClusterQueries cluster) {
    DecisionBuilder decision = workers.decision();
    int wanted = workers.plan().workers();
    if (inUse.size() == wanted) {
      decision.setCondition(SCALED, true, "AllWorkers", "The job has all of its workers.");
    } else if (workers.missing().isEmpty() || !isRefused()) {
      PendingReason why = whyFewer(cluster);
      decision.setCondition(
          SCALED,
          false,
          why.reason(),
          "The job runs on %d of %d workers. %s".formatted(inUse.size(), wanted, why.message()));
    }
  }

  private PendingReason whyFewer(ClusterQueries cluster) {
    if (!workers.waiting().isEmpty()) {
      return PendingReason.of(workers.plan(), workers.waiting(), cluster, workers.decision());
    }
    return workers.pods().workers().stream()
        .flatMap(worker -> PodFailures.of(worker).stream())
        .findFirst()
        .map(failure -> new PendingReason(failure.reason(), failure.message()))
        .orElse(new PendingReason(Reasons.STARTING, "More are about to join it."));
  }

  private List<JobPod> idle(List<String> inUse) {
    Set<String> names = Set.copyOf(inUse);
    return workers.ready().stream().filter(worker -> !names.contains(worker.name())).toList();
  }

  private boolean isRefused() {
    return workers
        .decision()
        .condition(SCALED)
        .filter(scaled -> scaled.reason().equals(Reasons.POD_REFUSED))
        .isPresent();
  }
}
