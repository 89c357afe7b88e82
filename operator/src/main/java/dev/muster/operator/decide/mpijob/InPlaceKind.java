package dev.muster.operator.decide.mpijob;

import static dev.muster.api.v1.JobCondition.CREATED;

import dev.muster.api.v1.Phase;
import dev.muster.operator.decide.JobKind;
import dev.muster.operator.decide.decision.AttemptOutcome;
import dev.muster.operator.decide.decision.DecisionBuilder;
import dev.muster.operator.decide.fencing.TerminationBound;
import dev.muster.operator.decide.fencing.TrackingFinalizer;
import dev.muster.operator.decide.policy.FailurePolicy;
import dev.muster.operator.decide.policy.PreemptionPolicy;
import dev.muster.operator.decide.policy.SuccessPolicy;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.operator.state.JobPods;
import dev.muster.operator.state.ObservedState;
import dev.muster.operator.state.PodFailures;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.JobPlan;
import dev.muster.pods.LauncherInstruction;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A muster.dev job whose pods outlast its attempts: one with {@code restartStrategy: InPlace} or
 * {@code minWorkers}. A restart and a change of size are the same step. {@link InPlaceRestart}
 * stops the ranks, and {@link InPlaceStartup} mends the set of pods and starts the next attempt.
 */
final class InPlaceKind implements JobKind {
  private final JobPlan plan;
  private final ObservedState observed;
  private final ClusterSettings settings;
  private final MPIJobKind common;
  private final ClusterQueries cluster;

  /** Makes the kind of one job, which leaves to the common kind what all muster.dev jobs share. */
  InPlaceKind(JobPlan plan, ObservedState observed, ClusterSettings settings, MPIJobKind common) {
    this.plan = plan;
    this.observed = observed;
    this.settings = settings;
    this.common = common;
    cluster = observed.cluster();
  }

  @Override
  public void observeSpec(DecisionBuilder decision) {
    common.observeSpec(decision);
    if (plan.minWorkers().isPresent()
        && decision.phase() != Phase.RUNNING
        && !decision.phase().finished()) {
      decision.setWorkers(0);
    }
  }

  @Override
  public AttemptOutcome outcome(DecisionBuilder decision) {
    JobPods all = pods(decision);
    if (decision.holds(CREATED)) {
      QueueStatus.update(plan, settings, all, decision);
    }
    InPlaceLauncher launcher = startedLauncher(all, decision).orElse(null);
    if (launcher == null) {
      return review(startup(all, decision).outcome(), all, decision);
    }
    JobPods pods = launcher.attemptPods(all);
    RunReportStatus.update(plan, pods, cluster, decision);
    if (SuccessPolicy.isMet(pods)) {
      return new AttemptOutcome.Succeeded();
    }
    AttemptOutcome outcome = FailurePolicy.outcome(pods, plan.identity(), cluster, decision);
    if (!(outcome instanceof AttemptOutcome.InProgress)) {
      return review(outcome, pods, decision);
    }
    if (launcher.isLost(all)) {
      return new AttemptOutcome.Failed(PodFailures.lostWithNode(launcher.pod()));
    }
    return new ElasticSize(workers(all, decision))
        .change(pods.workerNames())
        .filter(_ -> !launcher.pod().unreachable())
        .<AttemptOutcome>map(AttemptOutcome.Resized::new)
        .orElse(outcome);
  }

  private AttemptOutcome review(AttemptOutcome outcome, JobPods pods, DecisionBuilder decision) {
    return PreemptionPolicy.review(outcome, plan.identity(), pods, cluster, decision);
  }

  @Override
  public void advance(DecisionBuilder decision) {
    JobPods all = pods(decision);
    TrackingFinalizer.add(all.list().stream(), decision);
    InPlaceLauncher launcher = startedLauncher(all, decision).orElse(null);
    if (launcher == null) {
      startup(all, decision).advance();
      return;
    }
    JobPods pods = launcher.attemptPods(all);
    common.keepRunning(pods, decision);
    launcher.remind();
    if (plan.minWorkers().isPresent()) {
      decision.setWorkers(pods.workerNames().size());
      WorkerSet workers = workers(all, decision);
      workers.removeUnusable(Set.copyOf(pods.workerNames()));
      new ElasticSize(workers).report(pods.workerNames(), cluster);
      workers.createMissing(common);
    }
  }

  @Override
  public boolean restartInPlace(DecisionBuilder decision) {
    return decision.keepsPods()
        && new InPlaceRestart(plan, pods(decision), cluster, decision).next();
  }

  @Override
  public void afterFinish(DecisionBuilder decision) {
    pods(decision)
        .launcher()
        .filter(launcher -> launcher.running() && !launcher.deleting())
        .map(launcher -> new InPlaceLauncher(launcher, cluster, decision))
        .ifPresent(launcher -> launcher.instruct(LauncherInstruction.Verb.EXIT));
    common.afterFinish(decision);
  }

  @Override
  public TerminationBound terminationBound(DecisionBuilder decision) {
    JobPods all = new JobPods(plan, observed.pods());
    return new MPIJobTerminationBound(
        plan,
        all.launcher().map(InPlaceLauncher::hosts).map(all::withWorkers).orElse(all),
        decision);
  }

  @Override
  public List<GenericKubernetesResource> auxiliaryObjects(DecisionBuilder decision) {
    return common.auxiliaryObjects(decision);
  }

  private JobPods pods(DecisionBuilder decision) {
    return new JobPods(plan, observed.pods()).ofAttempt(decision.podsAttempt());
  }

  /** A cache may show a running job's launcher as it was before its instruction. */
  private Optional<InPlaceLauncher> startedLauncher(JobPods all, DecisionBuilder decision) {
    return all.launcher()
        .map(launcher -> new InPlaceLauncher(launcher, cluster, decision))
        .filter(launcher -> launcher.hasAttempt() || decision.phase() == Phase.RUNNING);
  }

  private WorkerSet workers(JobPods all, DecisionBuilder decision) {
    return new WorkerSet(plan, all, decision);
  }

  private InPlaceStartup startup(JobPods all, DecisionBuilder decision) {
    return new InPlaceStartup(workers(all, decision), common, cluster);
  }
}
