package dev.muster.operator.decide.kubeflow;

import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.JobCondition;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.kubeflow.KubeflowObjects;
import dev.muster.kubeflow.KubeflowPlan;
import dev.muster.kubeflow.api.KubeflowJob;
import dev.muster.kubeflow.api.KubeflowStatus;
import dev.muster.operator.decide.JobLifecycle;
import dev.muster.operator.decide.decision.Blocker;
import dev.muster.operator.decide.decision.Decision;
import dev.muster.operator.decide.decision.JobEvent;
import dev.muster.operator.decide.decision.Reasons;
import dev.muster.operator.decide.decision.ReconcileStep;
import dev.muster.operator.decide.decision.Transitions;
import dev.muster.operator.decide.policy.HostNetworkPolicy;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.operator.state.ObservedState;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.RuntimeImage;
import dev.muster.validation.InvalidJobException;
import io.fabric8.kubernetes.api.model.ConfigMap;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Decides the next step of a Kubeflow job, by taking it through the {@link JobLifecycle}. */
public record KubeflowLifecycle(
    RuntimeImage runtime,
    HostNetworkPolicy hostNetworkPolicy,
    ClusterSettings settings,
    Optional<String> clusterDomain) {

  /**
   * Returns the next step, with the status in Kubeflow's form.
   *
   * @param config reads the ConfigMap of the job's name
   */
  public ReconcileStep<KubeflowStatus> next(
      KubeflowJob job,
      KubeflowDependents dependents,
      Supplier<Optional<ConfigMap>> config,
      ClusterQueries cluster,
      Instant now)
      throws InvalidJobException {
    KubeflowPlan plan = KubeflowPlan.of(job, settings, dependents.currentPodSpec());
    KubeflowObjects objects =
        new KubeflowObjects(
            plan,
            KubeflowObjects.runtimeFor(dependents.currentPodSpec(), runtime),
            settings,
            clusterDomain);
    KubeflowStatus stored = requireNonNullElse(job.getStatus(), KubeflowStatus.NEW);
    KubeflowStatusMapper mapper = new KubeflowStatusMapper(plan, stored, dependents, now);
    MPIJobStatus before = mapper.toLifecycleStatus();
    Decision decision =
        new JobLifecycle(runtime.name(), hostNetworkPolicy, settings)
            .next(
                plan.jobPlan(),
                new ObservedState(0, before, dependents.workers(), cluster, now),
                new KubeflowJobKind(
                    plan, objects, dependents, config, stored.completionTime() != null));
    KubeflowStatus status = mapper.toKubeflowStatus(decision.status());
    return new ReconcileStep<>(
        status,
        KubeflowEvents.between(plan, stored, status),
        warnings(decision.status(), dependents),
        before,
        decision,
        objects.attempt());
  }

  /**
   * Returns the step to take after the API server has refused an action. The job never fails for
   * that, since a Kubeflow job's spec may be corrected.
   */
  public static ReconcileStep<KubeflowStatus> afterBlocked(
      ReconcileStep<KubeflowStatus> step, Blocker blocker, Instant now) {
    MPIJobStatus unchanged = step.decision().status();
    return new ReconcileStep<>(
        step.status(),
        List.of(),
        KubeflowEvents.blocked(blocker).stream().toList(),
        unchanged,
        new Decision(unchanged, List.of(), Optional.of(now.plus(Transitions.RETRY_BLOCKED))),
        step.attempt());
  }

  /**
   * Kubeflow's status has no place for why a job waits or why a try failed, so these become
   * warnings.
   */
  private static List<JobEvent> warnings(MPIJobStatus decided, KubeflowDependents dependents) {
    List<JobEvent> events = new ArrayList<>();
    if (decided.completionTime() != null) {
      return events;
    }
    for (JobCondition condition :
        requireNonNullElse(decided.conditions(), List.<JobCondition>of())) {
      if (condition.type().equals(JobCondition.RUNNING)
          && (decided.phase() != Phase.SUSPENDED
              || condition.reason().equals(Reasons.NODE_UNREACHABLE))) {
        KubeflowEvents.blocked(new Blocker(condition.reason(), condition.message(), false))
            .ifPresent(events::add);
      }
    }
    LauncherDiagnoses.latest(dependents)
        .ifPresent(cause -> events.add(KubeflowEvents.warning(cause.reason(), cause.message())));
    return events;
  }
}
