package dev.muster.operator.decide;

import static dev.muster.api.v1.JobCondition.CREATED;

import dev.muster.api.v1.Failure;
import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.decision.AttemptOutcome;
import dev.muster.operator.decide.decision.Decision;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.decision.Transitions;
import dev.muster.operator.decide.fencing.PodFencing;
import dev.muster.operator.decide.fencing.TrackingFinalizer;
import dev.muster.operator.decide.policy.BackoffPolicy;
import dev.muster.operator.decide.policy.DeadlinePolicy;
import dev.muster.operator.decide.policy.HostNetworkPolicy;
import dev.muster.operator.decide.policy.RetryPolicy;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.JobPods;
import dev.muster.operator.state.ObservedState;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.JobPlan;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import java.util.List;

/**
 * The state machine of a job of either kind. It applies the policies in their order, and leaves the
 * rest to a {@link JobKind}.
 */
public final class JobLifecycle {

  private final String runtimeImage;
  private final HostNetworkPolicy hostNetworkPolicy;
  private final ClusterSettings settings;

  /** A lifecycle in which jobs that have not yet started get the given runtime image. */
  public JobLifecycle(
      String runtimeImage, HostNetworkPolicy hostNetworkPolicy, ClusterSettings settings) {
    this.hostNetworkPolicy = hostNetworkPolicy;
    this.runtimeImage = runtimeImage;
    this.settings = settings;
  }

  public Decision next(JobPlan plan, ObservedState observed, JobKind kind) {
    DecisionBuilder decision =
        new DecisionBuilder(observed.generation(), observed.status(), observed.now());
    JobPods pods = new JobPods(plan, observed.pods());
    ClusterQueries cluster = observed.cluster();

    PodFencing.clearUnreachable(decision);
    kind.observeSpec(decision);

    // An attempt's end outranks a suspension or a deadline that is seen at the same time.
    if (decision.inAttempt()) {
      switch (kind.outcome(decision)) {
        case AttemptOutcome.Succeeded _ -> Transitions.succeed(decision);
        case AttemptOutcome.Failed(Failure failure) -> {
          decision.setLastOutput(LastOutput.of(pods, cluster));
          RetryPolicy.apply(plan, failure, /* preempted= */ false, pods, decision);
        }
        case AttemptOutcome.Preempted(Failure cause) -> {
          decision.setLastOutput(LastOutput.of(pods, cluster));
          RetryPolicy.apply(plan, cause, /* preempted= */ true, pods, decision);
        }
        case AttemptOutcome.Resized(String message) -> Transitions.resize(decision, message);
        case AttemptOutcome.AwaitingCause _ -> {
          return decision.build();
        }
        case AttemptOutcome.InProgress _ -> {}
      }
    }
    if (!decision.phase().finished()) {
      if (plan.policy().suspend()) {
        Transitions.suspend(decision);
        kind.whileSuspended(decision);
      } else {
        DeadlinePolicy.exceeded(plan.policy(), decision)
            .ifPresent(
                failure -> {
                  if (decision.inAttempt()) {
                    decision.setLastOutput(LastOutput.of(pods, cluster));
                  }
                  Transitions.fail(decision, failure);
                });
      }
    }

    boolean inPlace = decision.phase() == Phase.RESTARTING && kind.restartInPlace(decision);

    // Only the pods that an attempt has, or will have, have a result that is yet to be stored.
    boolean needsPods = inPlace || decision.inAttempt();
    TrackingFinalizer.remove(
        observed.pods().stream()
            .filter(pod -> !needsPods || !pod.hasOwnerReferenceFor(plan.identity().uid())),
        decision);
    if (decision.phase().finished()) {
      kind.afterFinish(decision);
      if (pods.all().noneMatch(JobPod::running)) {
        deleteAuxiliaryObjects(plan, kind, cluster, decision);
      }
    } else if (decision.inAttempt()) {
      advance(plan, kind, decision);
    } else if (inPlace) {
      return decision.build();
    } else if (!pods.isEmpty()) {
      // The last attempt's pods are deleted, and kept until their ranks are known to be gone.
      PodFencing.remove(pods.list(), kind.terminationBound(decision), decision);
    } else {
      // The job is new, or between two attempts.
      boolean nothingLeft = deleteAuxiliaryObjects(plan, kind, cluster, decision);
      if (nothingLeft && !plan.policy().suspend() && BackoffPolicy.elapsed(decision)) {
        Transitions.beginAttempt(plan, runtimeImage, decision);
        advance(plan, kind, decision);
      }
    }
    return decision.build();
  }

  private void advance(JobPlan plan, JobKind kind, DecisionBuilder decision) {
    hostNetworkPolicy
        .check(plan)
        .filter(_ -> !decision.holds(CREATED))
        .ifPresentOrElse(
            blocker -> Transitions.block(decision, blocker), () -> kind.advance(decision));
    decision.beforeCreating(() -> auxiliaryObjects(kind, decision));
  }

  private boolean deleteAuxiliaryObjects(
      JobPlan plan, JobKind kind, ClusterQueries cluster, DecisionBuilder decision) {
    return decision.attempt() == 0
        || AuxiliaryObjectCleanup.delete(
            auxiliaryObjects(kind, decision), plan.identity(), cluster, decision);
  }

  private List<GenericKubernetesResource> auxiliaryObjects(JobKind kind, DecisionBuilder decision) {
    return settings.gangScheduler().isPresent() || settings.networkPolicies()
        ? kind.auxiliaryObjects(decision)
        : List.of();
  }
}
