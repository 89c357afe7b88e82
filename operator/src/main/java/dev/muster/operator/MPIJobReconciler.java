package dev.muster.operator;

import dev.muster.api.v1.JobCondition;
import dev.muster.api.v1.MPIJob;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.api.v1.Phase;
import dev.muster.operator.act.ActionExecutor;
import dev.muster.operator.decide.decision.Blocker;
import dev.muster.operator.decide.decision.ReconcileStep;
import dev.muster.operator.decide.mpijob.MPIJobLifecycle;
import dev.muster.operator.observe.ClusterReader;
import dev.muster.operator.observe.LauncherLogs;
import dev.muster.operator.report.StatusReporter;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.operator.state.ObservedState;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Labels;
import io.fabric8.kubernetes.api.model.Pod;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.event.rate.RateLimited;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reconciles the MPIJobs of muster.dev. */
@Singleton
// A change of status must cause a reconciliation too, since that takes a job to its next step.
@ControllerConfiguration(name = "mpijob", generationAwareEventProcessing = false)
@RateLimited(maxReconciliations = 20, within = 1)
final class MPIJobReconciler extends JobReconciler<MPIJob, MPIJobStatus> {
  private final LauncherLogs logs;
  private final MPIJobLifecycle lifecycle;

  MPIJobReconciler(
      ClusterReader reader,
      LauncherLogs logs,
      ActionExecutor executor,
      StatusReporter reporter,
      OperatorConfig config) {
    super(MPIJob.class, "muster-operator", reader, logs, executor, reporter);
    this.logs = logs;
    lifecycle =
        new MPIJobLifecycle(config.runtime(), config.hostNetworkPolicy(), config.settings());
  }

  @Override
  boolean isManagedElsewhere(MPIJob job) {
    return JobPlan.of(job).policy().managedElsewhere();
  }

  @Override
  Phase phase(MPIJob job) {
    return MPIJobLifecycle.phase(job.getStatus());
  }

  @Override
  @Nullable MPIJobStatus status(MPIJob job) {
    return job.getStatus();
  }

  @Override
  void setStatus(MPIJob job, MPIJobStatus status) {
    job.setStatus(status);
  }

  @Override
  List<EventSource<?, MPIJob>> eventSources(EventSourceContext<MPIJob> context) {
    List<EventSource<?, MPIJob>> sources =
        new ArrayList<>(watch(Pod.class, Labels.JOB, Labels.JOB, _ -> {}, context));
    sources.add(logs);
    return sources;
  }

  @Override
  ReconcileStep<MPIJobStatus> decideFromCache(
      MPIJob job, Context<MPIJob> context, ClusterQueries cluster) {
    return decide(job, context.getSecondaryResources(Pod.class), cluster);
  }

  @Override
  ReconcileStep<MPIJobStatus> decideFromApiServer(MPIJob job, ClusterQueries cluster) {
    return decide(job, reader.pods(job, Labels.JOB), cluster);
  }

  @Override
  boolean isStatusIrreversible(MPIJob job, ReconcileStep<MPIJobStatus> step) {
    MPIJobStatus stored = job.getStatus();
    return stored == null
        || stored.phase() != step.status().phase()
        // In a job that restarts in place, the end of Created says that no rank runs.
        || (isCreated(stored) && !isCreated(step.status()))
        // After a correction, a cache may still show the replaced pods under the same attempt.
        || (job.getMetadata().getGeneration() > 1
            && isCreated(step.status())
            && !isCreated(stored));
  }

  private static boolean isCreated(MPIJobStatus status) {
    return status.conditions() != null
        && status.conditions().stream()
            .anyMatch(
                condition -> condition.type().equals(JobCondition.CREATED) && condition.holds());
  }

  @Override
  ReconcileStep<MPIJobStatus> afterBlocked(ReconcileStep<MPIJobStatus> step, Blocker blocker) {
    return MPIJobLifecycle.afterBlocked(step, blocker, Instant.now());
  }

  private ReconcileStep<MPIJobStatus> decide(
      MPIJob job, Collection<Pod> pods, ClusterQueries cluster) {
    return lifecycle.next(
        JobPlan.of(job),
        new ObservedState(
            job.getMetadata().getGeneration(), job.getStatus(), pods, cluster, Instant.now()));
  }
}
