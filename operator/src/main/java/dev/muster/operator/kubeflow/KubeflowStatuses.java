package dev.muster.operator.kubeflow;

import static dev.muster.api.v1.JobCondition.CREATED;
import static dev.muster.api.v1.JobCondition.FAILED;
import static dev.muster.api.v1.JobCondition.RUNNING;
import static dev.muster.api.v1.JobCondition.SUCCEEDED;
import static dev.muster.api.v1.JobCondition.SUSPENDED;
import static dev.muster.operator.kubeflow.Children.inPhase;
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

/** Turns a Kubeflow job's status into the lifecycle's, and back. One serves one decision. */
public final class KubeflowStatuses {
  private static final String WAS_SUSPENDED = "MPIJobSuspended";

  private final KubeflowPlan plan;
  private final KubeflowStatus stored;
  private final Children children;
  private final String now;
  private final List<Condition> conditions;

  KubeflowStatuses(KubeflowPlan plan, KubeflowStatus stored, Children children, Instant now) {
    this.plan = plan;
    this.stored = stored;
    this.children = children;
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
   * The job is in its one attempt from the start, so pods that another operator made are its own.
   * Created holds only while nothing is left to make: the spec may change, and is admitted again.
   */
  MPIJobStatus forLifecycle() {
    Phase phase = phase(stored);
    if (phase == Phase.SUSPENDED && children.ending().isPresent()) {
      phase = Phase.PENDING; // It ended as it was being suspended.
    }
    boolean whole =
        children.startedLauncher().isPresent()
            && children.missingWorkers(plan.jobPlan().workers()).isEmpty();
    return new MPIJobStatus(
        null,
        phase,
        whole ? List.of(new JobCondition(CREATED, "True", CREATED, "", now)) : List.of(),
        null,
        null,
        null,
        null,
        1,
        0,
        null,
        phase == Phase.SUSPENDED ? null : requireNonNullElse(stored.startTime(), now),
        stored.completionTime());
  }

  KubeflowStatus of(MPIJobStatus decided) {
    if (phase(stored).finished() && stored.completionTime() != null) {
      return stored;
    }
    if (!phase(stored).finished()) {
      note(decided);
    }
    return new KubeflowStatus(
        List.copyOf(conditions),
        counts(),
        decided.startTime(),
        children.ending().isEmpty()
            ? null
            : children.launcher().map(Job::getStatus).map(JobStatus::getCompletionTime).orElse(now),
        stored.lastReconcileTime());
  }

  private void note(MPIJobStatus decided) {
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
    set(type, true, reason, KubeflowNotices.shortened(message));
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

  /** Kueue holds a job's quota while any count is active. None is once the launcher has ended. */
  private Map<String, ReplicaStatus> counts() {
    boolean ended = children.ending().isPresent();
    Map<String, ReplicaStatus> counts = new TreeMap<>();
    counts.put(
        KubeflowSpec.LAUNCHER,
        ReplicaStatus.of(
            ended ? 0 : inPhase(Children.RUNNING, children.launcherPods()).size(),
            children.launcherSucceeded() ? 1 : 0,
            children.launcher().map(Job::getStatus).map(JobStatus::getFailed).orElse(0)));
    List<Pod> workers = ended ? List.of() : List.copyOf(children.workers());
    counts.put(
        KubeflowSpec.WORKER,
        ReplicaStatus.of(
            inPhase(Children.RUNNING, workers).size(),
            inPhase(Children.SUCCEEDED, workers).size(),
            inPhase(Children.FAILED, workers).size()));
    return counts;
  }
}
