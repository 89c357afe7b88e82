package dev.muster.operator.decide.policy;

import dev.muster.api.v1.Failure;
import dev.muster.api.v1.PodFailurePolicy;
import dev.muster.api.v1.RestartStrategy;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.decision.Transitions;
import dev.muster.operator.state.JobPods;
import dev.muster.operator.state.PodFailures;
import dev.muster.plan.JobPlan;
import java.util.Optional;

/**
 * Applies {@code runPolicy.podFailurePolicy} and {@code restartStrategy} to an attempt that has
 * failed: whether the failure counts, and whether the next attempt keeps the pods.
 */
public final class RetryPolicy {

  private RetryPolicy() {}

  /** Restarts or fails the job. */
  public static void apply(
      JobPlan plan, Failure failure, boolean preempted, JobPods pods, DecisionBuilder decision) {

    boolean disrupted = preempted || isDisruption(failure, pods);
    boolean resizes =
        plan.minWorkers().isPresent()
            && (disrupted || failure.reason().equals(PodFailures.POD_DELETED));
    // A job that an earlier release started counts a disruption, as it did when it began.
    boolean ignored = preempted || resizes || (disrupted && decision.restartState().isPresent());
    PodFailurePolicy.Action action =
        plan.policy()
            .actionFor(failure.reason(), failure.exitCode(), disrupted)
            .orElse(ignored ? PodFailurePolicy.Action.IGNORE : PodFailurePolicy.Action.COUNT);
    boolean counts = action == PodFailurePolicy.Action.COUNT;
    if (action == PodFailurePolicy.Action.FAIL_JOB
        || failure.reason().equals(PodFailures.UNSUPPORTED_IMAGE)
        || (counts && decision.restarts() >= plan.policy().backoffLimit())) {
      Transitions.fail(decision, failure);
      return;
    }
    if (plan.policy().restartStrategy() != RestartStrategy.IN_PLACE && !resizes) {
      decision.giveUpPods();
    }
    BackoffPolicy.schedule(counts, preempted, decision);
    Transitions.restart(decision, failure, counts);
    // A job that goes back to its queue gets a new deadline, as does one that Kueue suspends.
    if (preempted && plan.queueing().kueue().isPresent()) {
      decision.setStartTime(null);
    }
  }

  /**
   * Whether the cluster ended the attempt for reasons of its own. A kubelet also evicts a pod that
   * exceeds its limit of ephemeral storage, and Kueue one whose Workload is switched off, but
   * neither sets the condition DisruptionTarget.
   */
  private static boolean isDisruption(Failure failure, JobPods pods) {
    return failure.reason().equals(PodFailures.NODE_LOST)
        || (failure.reason().equals(PodFailures.EVICTED)
            && Optional.ofNullable(failure.pod())
                .flatMap(pods::named)
                .flatMap(pod -> pod.condition("DisruptionTarget", "True"))
                .isPresent());
  }
}
