package dev.muster.operator;

import dev.muster.api.v1.Phase;
import dev.muster.kubeflow.KubeflowLabels;
import dev.muster.kubeflow.KubeflowNames;
import dev.muster.kubeflow.KubeflowPlan;
import dev.muster.kubeflow.api.KubeflowJob;
import dev.muster.kubeflow.api.KubeflowStatus;
import dev.muster.operator.act.ActionExecutor;
import dev.muster.operator.decide.decision.Blocker;
import dev.muster.operator.decide.decision.ReconcileStep;
import dev.muster.operator.decide.kubeflow.KubeflowDependents;
import dev.muster.operator.decide.kubeflow.KubeflowEvents;
import dev.muster.operator.decide.kubeflow.KubeflowLifecycle;
import dev.muster.operator.decide.kubeflow.KubeflowStatusMapper;
import dev.muster.operator.observe.ClusterReader;
import dev.muster.operator.observe.DiagnosisCache;
import dev.muster.operator.observe.LauncherLogs;
import dev.muster.operator.report.StatusReporter;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.plan.JobIdentity;
import dev.muster.validation.InvalidJobException;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.rate.RateLimited;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reconciles the MPIJobs of kubeflow.org. */
@Singleton
@ControllerConfiguration(name = "kubeflow-mpijob", generationAwareEventProcessing = false)
@RateLimited(maxReconciliations = 20, within = 1)
final class KubeflowReconciler extends JobReconciler<KubeflowJob, KubeflowStatus> {
  private final KubeflowLifecycle lifecycle;
  private final DiagnosisCache diagnoses = new DiagnosisCache();

  KubeflowReconciler(
      ClusterReader reader,
      LauncherLogs logs,
      ActionExecutor executor,
      StatusReporter reporter,
      OperatorConfig config) {
    super(KubeflowJob.class, KubeflowEvents.SOURCE, reader, logs, executor, reporter);
    lifecycle =
        new KubeflowLifecycle(
            config.runtime(),
            config.hostNetworkPolicy(),
            config.settings(),
            config.kubeflowClusterDomain());
  }

  /** Kubeflow's CRD admits invalid jobs. Such a job gets a warning, and waits to be corrected. */
  @Override
  public UpdateControl<KubeflowJob> reconcile(KubeflowJob job, Context<KubeflowJob> context) {
    try {
      return super.reconcile(job, context);
    } catch (InvalidJobException invalid) {
      warn(job, KubeflowEvents.invalid(invalid));
      return UpdateControl.noUpdate();
    }
  }

  @Override
  boolean isManagedElsewhere(KubeflowJob job) {
    return KubeflowPlan.isManagedElsewhere(job);
  }

  @Override
  Phase phase(KubeflowJob job) {
    return KubeflowStatusMapper.phase(job.getStatus());
  }

  @Override
  @Nullable KubeflowStatus status(KubeflowJob job) {
    return job.getStatus();
  }

  @Override
  void setStatus(KubeflowJob job, KubeflowStatus status) {
    job.setStatus(status);
  }

  @Override
  List<EventSource<?, KubeflowJob>> eventSources(EventSourceContext<KubeflowJob> context) {
    List<EventSource<?, KubeflowJob>> sources = new ArrayList<>();
    sources.addAll(
        watch(Pod.class, KubeflowLabels.ALL_PODS, KubeflowLabels.JOB, diagnoses::record, context));
    sources.addAll(watch(Job.class, KubeflowLabels.APP, KubeflowLabels.APP, _ -> {}, context));
    return sources;
  }

  @Override
  ReconcileStep<KubeflowStatus> decideFromCache(
      KubeflowJob job, Context<KubeflowJob> context, ClusterQueries cluster)
      throws InvalidJobException {
    String name = JobIdentity.of(job).launcherName();
    Optional<Job> launcher =
        context
            .getSecondaryResourcesAsStream(Job.class)
            .filter(found -> found.getMetadata().getName().equals(name))
            .findFirst();
    return decide(job, launcher, context.getSecondaryResources(Pod.class), cluster);
  }

  @Override
  ReconcileStep<KubeflowStatus> decideFromApiServer(KubeflowJob job, ClusterQueries cluster)
      throws InvalidJobException {
    return decide(
        job,
        reader.named(Job.class, job, JobIdentity.of(job).launcherName()),
        reader.pods(job, KubeflowLabels.JOB),
        cluster);
  }

  @Override
  boolean isStatusIrreversible(KubeflowJob job, ReconcileStep<KubeflowStatus> step) {
    return !step.events().isEmpty();
  }

  @Override
  ReconcileStep<KubeflowStatus> afterBlocked(ReconcileStep<KubeflowStatus> step, Blocker blocker) {
    return KubeflowLifecycle.afterBlocked(step, blocker, Instant.now());
  }

  private ReconcileStep<KubeflowStatus> decide(
      KubeflowJob job, Optional<Job> launcher, Collection<Pod> pods, ClusterQueries cluster)
      throws InvalidJobException {
    JobIdentity identity = JobIdentity.of(job);
    return lifecycle.next(
        job,
        new KubeflowDependents(identity, launcher, pods, diagnoses::get),
        () -> reader.named(ConfigMap.class, job, KubeflowNames.configName(identity)),
        cluster,
        Instant.now());
  }
}
