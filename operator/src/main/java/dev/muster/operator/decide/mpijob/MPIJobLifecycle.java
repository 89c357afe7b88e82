package dev.muster.operator.decide.mpijob;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.api.v1.RestartState;
import dev.muster.operator.decide.JobKind;
import dev.muster.operator.decide.JobLifecycle;
import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.Blocker;
import dev.muster.operator.decide.decision.Decision;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.decision.ReconcileStep;
import dev.muster.operator.decide.decision.Transitions;
import dev.muster.operator.decide.policy.HostNetworkPolicy;
import dev.muster.operator.state.ObservedState;
import dev.muster.plan.Attempt;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.JobPlan;
import dev.muster.plan.RuntimeImage;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Decides the next step of a muster.dev job, by taking it through the {@link JobLifecycle}.
 *
 * @param runtime the operator's runtime image, for jobs that have not yet been given one
 */
public record MPIJobLifecycle(
    RuntimeImage runtime, HostNetworkPolicy hostNetworkPolicy, ClusterSettings settings) {
  /** The phase of a job. One that the operator has not yet seen is Pending. */
  public static Phase phase(@Nullable MPIJobStatus status) {
    return status == null ? Phase.PENDING : requireNonNullElse(status.phase(), Phase.PENDING);
  }

  public ReconcileStep<MPIJobStatus> next(JobPlan plan, ObservedState observed) {
    MPIJobKind common = new MPIJobKind(plan, observed, hostNetworkPolicy, settings);
    JobKind kind =
        plan.restartsInPlace() && !hasOlderRuntime(observed.status())
            ? new InPlaceKind(plan, observed, settings, common)
            : common;
    Decision decision =
        new JobLifecycle(runtime.name(), hostNetworkPolicy, settings).next(plan, observed, kind);
    MPIJobStatus status = decision.status();
    RuntimeImage jobsRuntime =
        new RuntimeImage(
            requireNonNullElse(status.runtimeImage(), runtime.name()), runtime.pullPolicy());
    int podsAttempt =
        Optional.ofNullable(status.restartState())
            .map(RestartState::podsAttempt)
            .orElse(status.attempt());
    return step(observed.status(), decision, new Attempt(plan, podsAttempt, jobsRuntime, settings));
  }

  /** Whether an earlier release started the job, whose launcher exits after one attempt. */
  private static boolean hasOlderRuntime(@Nullable MPIJobStatus status) {
    return status != null && status.attempt() > 0 && status.restartState() == null;
  }

  /**
   * Returns the step to take after the API server has refused an action: the job waits, or fails.
   */
  public static ReconcileStep<MPIJobStatus> afterBlocked(
      ReconcileStep<MPIJobStatus> step, Blocker blocker, Instant now) {
    DecisionBuilder decision =
        new DecisionBuilder(requireNonNull(step.status().observedGeneration()), step.status(), now);
    if (step.decision().actions().stream().anyMatch(Action.CreateWorker.class::isInstance)) {
      Transitions.blockCreation(step.attempt().plan(), decision, blocker);
    } else {
      Transitions.block(decision, blocker);
    }
    return step(step.status(), decision.build(), step.attempt());
  }

  private static ReconcileStep<MPIJobStatus> step(
      @Nullable MPIJobStatus before, Decision decision, Attempt attempt) {
    return new ReconcileStep<>(
        decision.status(),
        MPIJobEvents.between(before, decision.status()),
        List.of(),
        before,
        decision,
        attempt);
  }
}
