package dev.muster.operator.kubeflow;

import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.JobCondition;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.kubeflow.KubeflowObjects;
import dev.muster.kubeflow.KubeflowPlan;
import dev.muster.kubeflow.api.KubeflowJob;
import dev.muster.kubeflow.api.KubeflowStatus;
import dev.muster.operator.lifecycle.Fence;
import dev.muster.operator.lifecycle.Lifecycle;
import dev.muster.operator.lifecycle.Notice;
import dev.muster.operator.lifecycle.Observed;
import dev.muster.operator.lifecycle.Refusal;
import dev.muster.operator.lifecycle.Surroundings;
import dev.muster.operator.lifecycle.Verdict;
import dev.muster.plan.Attempt;
import dev.muster.plan.ClusterSettings;
import dev.muster.plan.RuntimeImage;
import dev.muster.validation.InvalidJobException;
import io.fabric8.kubernetes.api.model.ConfigMap;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Takes a Kubeflow job through the one {@link Lifecycle}. */
public record KubeflowLifecycle(
    Lifecycle lifecycle,
    RuntimeImage runtime,
    ClusterSettings settings,
    Optional<String> clusterDomain) {

  /**
   * What to do next.
   *
   * @param before what the lifecycle was given, in place of the stored status
   * @param status what to store, in place of the verdict's
   * @param news the events that go with that status
   * @param standing warnings that are true for as long as they recur
   */
  public record Step(
      MPIJobStatus before,
      Verdict verdict,
      Attempt attempt,
      KubeflowStatus status,
      List<Notice> news,
      List<Notice> standing) {}

  /**
   * Decides.
   *
   * @param config reads the ConfigMap of the job's name
   */
  public Step next(
      KubeflowJob job,
      Children children,
      Supplier<Optional<ConfigMap>> config,
      Surroundings surroundings,
      Instant now)
      throws InvalidJobException {
    KubeflowPlan plan = KubeflowPlan.of(job, settings, children.somePod());
    KubeflowObjects objects = new KubeflowObjects(plan, runtime, settings, clusterDomain);
    KubeflowStatus stored = requireNonNullElse(job.getStatus(), KubeflowStatus.NEW);
    KubeflowStatuses statuses = new KubeflowStatuses(plan, stored, children, now);
    MPIJobStatus before = statuses.forLifecycle();
    Verdict verdict =
        lifecycle.next(
            plan.jobPlan(),
            new Observed(0, before, children.workers(), surroundings, now),
            new KubeflowCourse(plan, objects, children, config, stored.completionTime() != null));
    KubeflowStatus status = statuses.of(verdict.status());
    return new Step(
        before,
        verdict,
        objects.attempt(),
        status,
        KubeflowNotices.between(plan, stored, status),
        standing(verdict.status(), children));
  }

  /** The lifecycle puts a refusal in the condition Running, and mpiexec says why a try failed. */
  private static List<Notice> standing(MPIJobStatus decided, Children children) {
    List<Notice> notices = new ArrayList<>();
    if (decided.completionTime() != null) {
      return notices;
    }
    for (JobCondition condition :
        requireNonNullElse(decided.conditions(), List.<JobCondition>of())) {
      if (condition.type().equals(JobCondition.RUNNING)
          && (decided.phase() != Phase.SUSPENDED || condition.reason().equals(Fence.REASON))) {
        KubeflowNotices.refused(new Refusal(condition.reason(), condition.message(), false))
            .ifPresent(notices::add);
      }
    }
    Diagnoses.latest(children)
        .ifPresent(cause -> notices.add(KubeflowNotices.warning(cause.reason(), cause.message())));
    return notices;
  }
}
