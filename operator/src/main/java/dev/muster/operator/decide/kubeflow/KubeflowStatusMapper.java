package dev.muster.operator.decide.kubeflow;

import static dev.muster.api.v1.JobCondition.CREATED;
import static dev.muster.api.v1.JobCondition.FAILED;
import static dev.muster.api.v1.JobCondition.RUNNING;
import static dev.muster.api.v1.JobCondition.SUCCEEDED;
import static dev.muster.api.v1.JobCondition.SUSPENDED;
import static dev.muster.operator.decide.kubeflow.KubeflowDependents.inPhase;
import static java.time.temporal.ChronoUnit.SECONDS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.Failure;
import dev.muster.api.v1.JobCondition;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.kubeflow.KubeflowPlan;
import dev.muster.kubeflow.api.KubeflowSpec;
import dev.muster.kubeflow.api.KubeflowStatus;
import dev.muster.kubeflow.api.KubeflowStatus.Condition;
import dev.muster.kubeflow.api.KubeflowStatus.ReplicaStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Translates a Kubeflow job's status into the form that the lifecycle uses, and back. An instance
 * serves one decision.
 */
public final class KubeflowStatusMapper {
  private static final String WAS_SUSPENDED = "MPIJobSuspended";

  private final KubeflowPlan plan;
  private final KubeflowStatus stored;
  private final KubeflowDependents dependents;
  private final String now;
  private final List<Condition> conditions;

  KubeflowStatusMapper(
      KubeflowPlan plan, KubeflowStatus stored, KubeflowDependents dependents, Instant now) {
    this.plan = plan;
    this.stored = stored;
    this.dependents = dependents;
    this.now = now.truncatedTo(SECONDS).toString();
    conditions = new ArrayList<>(requireNonNullElse(stored.conditions(), List.of()));
  }

  public static Phase phase(@Nullable KubeflowStatus status) {
    KubeflowStatus known = requireNonNullElse(status, KubeflowStatus.NEW);
    if (known.holds(SUCCEEDED)) {
      return Phase.SUCCEEDED;
    } else if (known.holds(FAILED)) {
      return Phase.FAILED;
    } else if (known.holds(SUSPENDED)) {
      return Phase.SUSPENDED;
    }
    return known.holds(RUNNING) ? Phase.RUNNING : Phase.PENDING;
  }

  static String subject(KubeflowPlan plan) {
    return "MPIJob " + plan.identity().namespace() + "/" + plan.identity().name();
  }

  /**
   * Returns the stored status in the lifecycle's form. The job is in its only attempt from the
   * start, so pods that another operator made count as its own. Created holds only while no object
   * is missing, so that a spec that has changed is checked again.
   */
  MPIJobStatus toLifecycleStatus() {
    Phase phase = phase(stored);
    if (phase == Phase.SUSPENDED && dependents.finalCondition().isPresent()) {
      phase = Phase.PENDING; // It ended as it was being suspended.
    }
    boolean allCreated =
        dependents.startedLauncher().isPresent()
            && dependents.missingWorkers(plan.jobPlan().workers()).isEmpty();
    return new MPIJobStatus(
        null,
        phase,
        allCreated ? List.of(new JobCondition(CREATED, "True", CREATED, "", now)) : List.of(),
        null,
        null,
        null,
        null,
        1,
        0,
        null,
        phase == Phase.SUSPENDED ? null : requireNonNullElse(stored.startTime(), now),
        stored.completionTime(),
        null,
        null,
        null,
        null,
        null,
        null);
  }

  KubeflowStatus toKubeflowStatus(MPIJobStatus decided) {
    if (phase(stored).finished() && stored.completionTime() != null) {
      return stored;
    }
    if (!phase(stored).finished()) {
      updateConditions(decided);
    }
    return new KubeflowStatus(
        List.copyOf(conditions),
        counts(),
        decided.startTime(),
        dependents.finalCondition().isEmpty()
            ? null
            : dependents
                .launcher()
                .map(Job::getStatus)
                .map(JobStatus::getCompletionTime)
                .orElse(now),
        stored.lastReconcileTime());
  }

  private void updateConditions(MPIJobStatus decided) {
    Phase phase = requireNonNull(decided.phase());
    if (conditions.isEmpty()) {
      set(CREATED, true, "MPIJobCreated", subject(plan) + " is created.");
    }
    if (phase == Phase.SUSPENDED) {
      set(SUSPENDED, true, WAS_SUSPENDED, "MPIJob suspended");
      set(RUNNING, false, WAS_SUSPENDED, subject(plan) + " is suspended.");
    } else if (stored.holds(SUSPENDED) && !plan.jobPlan().policy().suspend()) {
      set(SUSPENDED, false, "MPIJobResumed", "MPIJob resumed");
    }
    if (phase == Phase.RUNNING) {
      set(RUNNING, true, "MPIJobRunning", subject(plan) + " is running.");
    } else if (phase == Phase.PENDING && stored.holds(RUNNING)) {
      set(RUNNING, false, "MPIJobRestarting", subject(plan) + " waits for its old pods to go.");
    } else if (phase == Phase.SUCCEEDED) {
      finish(SUCCEEDED, "MPIJobSucceeded", subject(plan) + " successfully completed.");
    } else if (phase == Phase.FAILED) {
      Failure failure = requireNonNull(decided.failure());
      finish(FAILED, failure.reason(), failure.message());
    }
  }

  private void finish(String type, String reason, String message) {
    conditions.replaceAll(
        old ->
            old.type().equals(RUNNING)
                ? new Condition(
                    RUNNING,
                    "False",
                    old.reason(),
                    old.message(),
                    old.lastUpdateTime(),
                    old.holds() ? now : old.lastTransitionTime())
                : old);
    set(type, true, reason, KubeflowEvents.truncate(message));
  }

  /** A condition that changes moves to the end, where Kubeflow's clients look for the state. */
  private void set(String type, boolean holds, String reason, String message) {
    Optional<Condition> same = stored.condition(type).filter(old -> old.holds() == holds);
    if (same.filter(old -> reason.equals(old.reason())).isEmpty()) {
      conditions.removeIf(old -> old.type().equals(type));
      String since = same.map(Condition::lastTransitionTime).orElse(now);
      conditions.add(new Condition(type, holds ? "True" : "False", reason, message, now, since));
    }
  }

  /**
   * Counts the pods of each role. Kueue holds a job's quota while any pod counts as active, so none
   * does once the launcher has ended.
   */
  private Map<String, ReplicaStatus> counts() {
    boolean ended = dependents.finalCondition().isPresent();
    Map<String, ReplicaStatus> counts = new TreeMap<>();
    counts.put(
        KubeflowSpec.LAUNCHER,
        ReplicaStatus.of(
            ended ? 0 : inPhase(KubeflowDependents.RUNNING, dependents.launcherPods()).size(),
            dependents.launcherSucceeded() ? 1 : 0,
            dependents.launcher().map(Job::getStatus).map(JobStatus::getFailed).orElse(0)));
    List<Pod> workers = ended ? List.of() : List.copyOf(dependents.workers());
    counts.put(
        KubeflowSpec.WORKER,
        ReplicaStatus.of(
            inPhase(KubeflowDependents.RUNNING, workers).size(),
            inPhase(KubeflowDependents.SUCCEEDED, workers).size(),
            inPhase(KubeflowDependents.FAILED, workers).size()));
    return counts;
  }
}
