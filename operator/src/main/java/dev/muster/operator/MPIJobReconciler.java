package dev.muster.operator;

import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.MPIJob;
import dev.muster.api.v1.MPIJobStatus;
import dev.muster.operator.lifecycle.Lifecycle;
import dev.muster.operator.lifecycle.Notice;
import dev.muster.operator.lifecycle.Observed;
import dev.muster.operator.lifecycle.Surroundings;
import dev.muster.operator.lifecycle.Verdict;
import dev.muster.plan.Attempt;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Labels;
import dev.muster.plan.RuntimeImage;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.rate.RateLimited;
import io.javaoperatorsdk.operator.processing.event.source.Cache;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Observes a job, asks the {@link Lifecycle}, stores the status and then acts. */
@Singleton
// A change of status is an event too: it is what takes a job on to its next step.
@ControllerConfiguration(name = "mpijob", generationAwareEventProcessing = false)
@RateLimited(maxReconciliations = 20, within = 1)
final class MPIJobReconciler implements Reconciler<MPIJob> {
  private final Cluster cluster;
  private final Writes writes;
  private final JobEvents events;
  private final JobMetrics metrics;
  private final OperatorConfig config;
  private final LauncherLogs logs;
  private final Lifecycle lifecycle;

  MPIJobReconciler(
      Cluster cluster,
      Writes writes,
      JobEvents events,
      JobMetrics metrics,
      LauncherLogs logs,
      OperatorConfig config) {
    this.cluster = cluster;
    this.events = events;
    this.metrics = metrics;
    this.config = config;
    this.logs = logs;
    this.writes = writes;
    lifecycle = config.lifecycle();
  }

  @Override
  public List<EventSource<?, MPIJob>> prepareEventSources(EventSourceContext<MPIJob> context) {
    metrics.countJobs(
        () ->
            context
                .getPrimaryCache()
                .list(job -> !isAnothers(job))
                .map(job -> JobMetrics.phase(job.getStatus())));
    var pods =
        InformerEventSourceConfiguration.from(Pod.class, MPIJob.class)
            .withLabelSelector(Labels.JOB)
            .withSecondaryToPrimaryMapper(
                pod ->
                    Set.of(
                        new ResourceID(
                            pod.getMetadata().getLabels().get(Labels.JOB),
                            pod.getMetadata().getNamespace())))
            .build();
    InformerEventSource<Pod, MPIJob> watch = new InformerEventSource<>(pods, context);
    return List.of(
        watch,
        logs,
        new Orphans<>(
            Pod.class,
            watch,
            Labels.JOB,
            context.getPrimaryCache(),
            id -> cluster.named(MPIJob.class, id),
            writes));
  }

  @Override
  public UpdateControl<MPIJob> reconcile(MPIJob cached, Context<MPIJob> context) {
    if (isAnothers(cached)) {
      return UpdateControl.noUpdate();
    }
    MPIJob job = cached;
    Surroundings surroundings = new LiveSurroundings(cluster, events, logs, podCache(context));
    Verdict verdict = decide(job, context.getSecondaryResources(Pod.class), surroundings);
    // A cache may lag, so whatever cannot be taken back is decided again on what is there now.
    if (!verdict.actions().isEmpty() || changesPhase(job, verdict)) {
      job = cluster.current(cached).orElse(null);
      if (job == null || isAnothers(job)) {
        return UpdateControl.noUpdate();
      }
      verdict = decide(job, cluster.pods(job, Labels.JOB), surroundings);
    }
    UpdateControl<MPIJob> control = UpdateControl.noUpdate();
    carryOut(job, verdict)
        .map(time -> Math.max(0, Duration.between(Instant.now(), time).toMillis()) + 1)
        .ifPresent(control::rescheduleAfter);
    return control;
  }

  private Verdict decide(MPIJob job, Collection<Pod> pods, Surroundings surroundings) {
    return lifecycle.next(
        JobPlan.of(job),
        new Observed(generation(job), job.getStatus(), pods, surroundings, Instant.now()));
  }

  /** Returns when to look again. If the job has changed meanwhile, that change is an event. */
  private Optional<Instant> carryOut(MPIJob job, Verdict verdict) {
    MPIJobStatus status = verdict.status();
    MPIJob stored = store(job, status).orElse(null);
    if (stored == null) {
      return Optional.empty();
    }
    RuntimeImage runtime =
        new RuntimeImage(
            requireNonNullElse(status.runtimeImage(), config.runtimeImage()),
            config.runtimeImagePullPolicy());
    return writes
        .perform(
            verdict.actions(),
            stored,
            new Attempt(JobPlan.of(job), status.attempt(), runtime, config.settings()))
        .map(refusal -> Lifecycle.refused(generation(job), status, refusal, Instant.now()))
        .map(refused -> carryOut(stored, refused))
        .orElse(verdict.recheck());
  }

  private Optional<MPIJob> store(MPIJob job, MPIJobStatus status) {
    MPIJobStatus before = job.getStatus();
    if (status.equals(before)) {
      return Optional.of(job);
    }
    job.setStatus(status);
    Optional<MPIJob> stored = cluster.storeStatus(job);
    if (stored.isPresent()) {
      metrics.record(before, status);
      Notice.between(before, status).forEach(notice -> events.publish(job, notice));
    }
    return stored;
  }

  static <J extends HasMetadata> Cache<Pod> podCache(Context<J> context) {
    return (InformerEventSource<Pod, J>)
        context.eventSourceRetriever().getEventSourceFor(Pod.class);
  }

  private static boolean isAnothers(MPIJob job) {
    return JobPlan.of(job).policy().managedElsewhere();
  }

  private static boolean changesPhase(MPIJob job, Verdict verdict) {
    MPIJobStatus stored = job.getStatus();
    return stored == null || stored.phase() != verdict.status().phase();
  }

  private static long generation(MPIJob job) {
    return job.getMetadata().getGeneration();
  }
}
