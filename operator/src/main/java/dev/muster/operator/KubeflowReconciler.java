package dev.muster.operator;

import dev.muster.kubeflow.KubeflowLabels;
import dev.muster.kubeflow.KubeflowNames;
import dev.muster.kubeflow.KubeflowPlan;
import dev.muster.kubeflow.api.KubeflowJob;
import dev.muster.operator.kubeflow.Children;
import dev.muster.operator.kubeflow.KubeflowLifecycle;
import dev.muster.operator.kubeflow.KubeflowLifecycle.Step;
import dev.muster.operator.kubeflow.KubeflowNotices;
import dev.muster.operator.kubeflow.KubeflowStatuses;
import dev.muster.operator.kubeflow.Overheard;
import dev.muster.operator.lifecycle.Lifecycle;
import dev.muster.operator.lifecycle.Notice;
import dev.muster.operator.lifecycle.Refusal;
import dev.muster.operator.lifecycle.Surroundings;
import dev.muster.plan.JobIdentity;
import dev.muster.plan.RuntimeImage;
import dev.muster.validation.InvalidJobException;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.rate.RateLimited;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** As {@link MPIJobReconciler}, for the jobs of kubeflow.org. */
@Singleton
@ControllerConfiguration(name = "kubeflow-mpijob", generationAwareEventProcessing = false)
@RateLimited(maxReconciliations = 20, within = 1)
final class KubeflowReconciler implements Reconciler<KubeflowJob> {
  private final Cluster cluster;
  private final Writes writes;
  private final JobEvents events;
  private final JobMetrics metrics;
  private final LauncherLogs logs;
  private final KubeflowLifecycle lifecycle;
  private final RecentWarnings recent = new RecentWarnings();
  private final Overheard overheard = new Overheard();

  KubeflowReconciler(
      Cluster cluster,
      Writes writes,
      JobEvents events,
      JobMetrics metrics,
      LauncherLogs logs,
      OperatorConfig config) {
    this.cluster = cluster;
    this.writes = writes;
    this.events = events;
    this.metrics = metrics;
    this.logs = logs;
    lifecycle =
        new KubeflowLifecycle(
            config.lifecycle(),
            new RuntimeImage(config.runtimeImage(), config.runtimeImagePullPolicy()),
            config.settings(),
            config.kubeflowClusterDomain());
  }

  @Override
  public List<EventSource<?, KubeflowJob>> prepareEventSources(
      EventSourceContext<KubeflowJob> context) {
    metrics.countJobs(
        () ->
            context
                .getPrimaryCache()
                .list(job -> !KubeflowPlan.isManagedElsewhere(job))
                .map(job -> KubeflowStatuses.phase(job.getStatus())));
    InformerEventSource<Pod, KubeflowJob> pods =
        watch(Pod.class, KubeflowLabels.ALL_PODS, KubeflowLabels.JOB, overheard::note, context);
    InformerEventSource<Job, KubeflowJob> launchers =
        watch(Job.class, KubeflowLabels.APP, KubeflowLabels.APP, _ -> {}, context);
    return List.of(
        pods,
        new Orphans<>(
            Pod.class,
            pods,
            KubeflowLabels.JOB,
            context.getPrimaryCache(),
            id -> cluster.named(KubeflowJob.class, id),
            writes),
        launchers,
        new Orphans<>(
            Job.class,
            launchers,
            KubeflowLabels.APP,
            context.getPrimaryCache(),
            id -> cluster.named(KubeflowJob.class, id),
            writes));
  }

  private static <R extends HasMetadata> InformerEventSource<R, KubeflowJob> watch(
      Class<R> kind,
      String selector,
      String jobLabel,
      Consumer<R> onChange,
      EventSourceContext<KubeflowJob> context) {
    return new InformerEventSource<R, KubeflowJob>(
        InformerEventSourceConfiguration.from(kind, KubeflowJob.class)
            .withLabelSelector(selector)
            .withSecondaryToPrimaryMapper(
                child ->
                    Set.of(
                        new ResourceID(
                            child.getMetadata().getLabels().get(jobLabel),
                            child.getMetadata().getNamespace())))
            .build(),
        context) {
      @Override
      public void onUpdate(R before, R after) {
        onChange.accept(after);
        super.onUpdate(before, after);
      }
    };
  }

  @Override
  public UpdateControl<KubeflowJob> reconcile(KubeflowJob job, Context<KubeflowJob> context) {
    UpdateControl<KubeflowJob> control = UpdateControl.noUpdate();
    try {
      if (!KubeflowPlan.isManagedElsewhere(job)) {
        step(job, context)
            .map(time -> Math.max(0, Duration.between(Instant.now(), time).toMillis()) + 1)
            .ifPresent(control::rescheduleAfter);
      }
    } catch (InvalidJobException invalid) {
      warn(job, KubeflowNotices.invalid(invalid));
    }
    return control;
  }

  /** Returns when to look again. */
  private Optional<Instant> step(KubeflowJob cached, Context<KubeflowJob> context)
      throws InvalidJobException {
    Surroundings surroundings =
        new LiveSurroundings(cluster, events, logs, MPIJobReconciler.podCache(context));
    JobIdentity names = JobIdentity.of(cached);
    Optional<Job> launcher =
        context
            .getSecondaryResourcesAsStream(Job.class)
            .filter(found -> found.getMetadata().getName().equals(names.launcherName()))
            .findFirst();
    Children children =
        new Children(names, launcher, context.getSecondaryResources(Pod.class), overheard);
    Step step = decide(cached, children, surroundings);
    if (step.verdict().actions().isEmpty() && step.news().isEmpty()) {
      return carryOut(cached, step);
    }
    // A cache may lag, so whatever cannot be taken back is decided again on what is there now.
    KubeflowJob job =
        cluster
            .current(cached)
            .filter(found -> !KubeflowPlan.isManagedElsewhere(found))
            .orElse(null);
    if (job == null) {
      return Optional.empty();
    }
    children =
        new Children(
            JobIdentity.of(job),
            cluster.named(Job.class, job, names.launcherName()),
            cluster.pods(job, KubeflowLabels.JOB),
            overheard);
    return carryOut(job, decide(job, children, surroundings));
  }

  private Step decide(KubeflowJob job, Children children, Surroundings surroundings)
      throws InvalidJobException {
    String config = KubeflowNames.configName(JobIdentity.of(job));
    return lifecycle.next(
        job,
        children,
        () -> cluster.named(ConfigMap.class, job, config),
        surroundings,
        Instant.now());
  }

  private Optional<Instant> carryOut(KubeflowJob job, Step step) {
    if (!step.status().equals(job.getStatus())) {
      job.setStatus(step.status());
      if (cluster.storeStatus(job).isEmpty()) {
        return Optional.empty();
      }
      metrics.record(step.before(), step.verdict().status());
      step.news().forEach(notice -> events.publish(job, notice, KubeflowNotices.SOURCE));
    }
    step.standing().forEach(notice -> warn(job, notice));
    Optional<Refusal> refusal = writes.perform(step.verdict().actions(), job, step.attempt());
    refusal.flatMap(KubeflowNotices::refused).ifPresent(notice -> warn(job, notice));
    // No refusal is final, since a Kubeflow job's spec may be corrected.
    return refusal
        .map(_ -> Instant.now().plus(Lifecycle.RETRY_REFUSED))
        .or(() -> step.verdict().recheck());
  }

  private void warn(KubeflowJob job, Notice warning) {
    if (recent.add(job.getMetadata().getUid(), warning, Instant.now())) {
      events.publish(job, warning, KubeflowNotices.SOURCE);
    }
  }
}
