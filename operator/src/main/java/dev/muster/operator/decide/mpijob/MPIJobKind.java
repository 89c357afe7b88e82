package dev.muster.operator.decide.mpijob;

import static dev.muster.api.v1.JobCondition.CREATED;
import static dev.muster.api.v1.JobCondition.RUNNING;
import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.JobKind;
import dev.muster.operator.decide.decision.Action;
import dev.muster.operator.decide.decision.AttemptOutcome;
import dev.muster.operator.decide.decision.Blocker;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.decision.Reasons;
import dev.muster.operator.decide.decision.Transitions;
import dev.muster.operator.decide.fencing.PodFencing;
import dev.muster.operator.decide.fencing.TerminationBound;
import dev.muster.operator.decide.fencing.TrackingFinalizer;
import dev.muster.operator.decide.policy.FailurePolicy;
import dev.muster.operator.decide.policy.HostNetworkPolicy;
import dev.muster.operator.decide.policy.PodCleanupPolicy;
import dev.muster.operator.decide.policy.PreemptionPolicy;
import dev.muster.operator.decide.policy.SuccessPolicy;
import dev.muster.operator.decide.policy.TtlAfterFinishedPolicy;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.JobPods;
import dev.muster.operator.state.ObservedState;
import dev.muster.operator.state.PodStatuses;
import dev.muster.plan.Attempt;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.EffectiveRunPolicy;
import dev.muster.plan.JobPlan;
import dev.muster.plan.RuntimeImage;
import dev.muster.pods.AuxiliaryObjects;
import dev.muster.pods.WorkerAllocation;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;

/** The muster.dev kind of job: a launcher pod, and workers that run agents. */
final class MPIJobKind implements JobKind {
  private final JobPlan plan;
  private final ObservedState observed;
  private final HostNetworkPolicy hostNetworkPolicy;
  private final ClusterSettings settings;
  private final JobPods all;

  MPIJobKind(
      JobPlan plan,
      ObservedState observed,
      HostNetworkPolicy hostNetworkPolicy,
      ClusterSettings settings) {
    this.plan = plan;
    this.observed = observed;
    this.hostNetworkPolicy = hostNetworkPolicy;
    this.settings = settings;
    all = new JobPods(plan, observed.pods());
  }

  @Override
  public void observeSpec(DecisionBuilder decision) {
    decision.describeWorkers(plan);
    SpecCorrection.apply(plan, decision);
  }

  @Override
  public AttemptOutcome outcome(DecisionBuilder decision) {
    if (!decision.holds(CREATED)) {
      return new AttemptOutcome.InProgress();
    }
    JobPods pods = all.ofAttempt(decision.attempt());
    RunReportStatus.update(plan, pods, observed.cluster(), decision);
    QueueStatus.update(plan, settings, pods, decision);
    if (SuccessPolicy.isMet(pods)) {
      return new AttemptOutcome.Succeeded();
    }
    return PreemptionPolicy.review(
        FailurePolicy.outcome(pods, plan.identity(), observed.cluster(), decision),
        plan.identity(),
        pods,
        observed.cluster(),
        decision);
  }

  @Override
  public void advance(DecisionBuilder decision) {
    JobPods pods = all.ofAttempt(decision.attempt());
    if (decision.phase() == Phase.RUNNING) {
      keepRunning(pods, decision);
    } else if (pods.complete()) {
      AttemptStartup.advance(plan, pods, observed.cluster(), decision);
    } else {
      TrackingFinalizer.remove(pods.list().stream().filter(Pod::isMarkedForDeletion), decision);
      createMissing(pods, decision);
    }
    TrackingFinalizer.add(pods.list().stream(), decision);
  }

  /**
   * Shows that the job runs in these pods. If all remaining pods are unreachable, the operator
   * cannot tell whether the job still runs. It goes on if the nodes return.
   */
  void keepRunning(JobPods pods, DecisionBuilder decision) {
    List<Pod> left = pods.all().filter(pod -> pod.exit().isEmpty()).map(JobPod::pod).toList();
    if (!left.isEmpty() && left.stream().allMatch(PodStatuses::isUnreachable)) {
      String consequence = "Whether the job runs or has ended cannot be told.";
      decision.setCondition(
          RUNNING,
          false,
          Reasons.NODE_UNREACHABLE,
          PodFencing.unreachableMessage(left, consequence));
    } else {
      Transitions.run(
          plan.minWorkers().isPresent() ? plan.withWorkers(pods.workerNames().size()) : plan,
          decision);
    }
  }

  private void createMissing(JobPods pods, DecisionBuilder decision) {
    allocations(decision)
        .ifPresent(allocations -> AttemptStartup.createMissing(plan, pods, allocations, decision));
  }

  /** Gives each new worker its port and devices. It is empty if no pod may be created now. */
  Optional<IntFunction<WorkerAllocation>> allocations(DecisionBuilder decision) {
    // An attempt that has begun may need more pods, after its namespace has lost the permission.
    CreationCheck check =
        hostNetworkPolicy
            .check(plan)
            .<CreationCheck>map(CreationCheck.Blocked::new)
            .orElseGet(() -> CreationCheck.of(plan, observed, decision));
    return switch (check) {
      case CreationCheck.Blocked(Blocker blocker) -> {
        Transitions.blockCreation(plan, decision, blocker);
        yield Optional.empty();
      }
      case CreationCheck.Allowed allowed -> {
        IntSupplier ports = hostNetworkPolicy.ports(plan, decision.attempt(), observed);
        yield Optional.of(index -> allowed.allocate(plan.groupOf(index), ports));
      }
    };
  }

  @Override
  public void afterFinish(DecisionBuilder decision) {
    RunReportStatus.update(
        plan, all.ofAttempt(decision.podsAttempt()), observed.cluster(), decision);
    EffectiveRunPolicy policy = plan.policy();
    if (!TtlAfterFinishedPolicy.isOver(policy.timeToLive(), decision)) {
      PodCleanupPolicy.afterFinish(
          policy.cleanPodPolicy(), all, terminationBound(decision), decision);
    } else if (policy.trackedByGitOps()) {
      PodFencing.remove(all.list(), terminationBound(decision), decision);
    } else {
      decision.addAction(new Action.DeleteJob());
    }
  }

  @Override
  public TerminationBound terminationBound(DecisionBuilder decision) {
    return new MPIJobTerminationBound(plan, all, decision);
  }

  @Override
  public List<GenericKubernetesResource> auxiliaryObjects(DecisionBuilder decision) {
    RuntimeImage runtime = new RuntimeImage(requireNonNullElse(decision.runtimeImage(), ""), "");
    return AuxiliaryObjects.of(new Attempt(plan, decision.podsAttempt(), runtime, settings));
  }
}
