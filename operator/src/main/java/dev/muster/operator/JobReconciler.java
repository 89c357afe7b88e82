package dev.muster.operator;

import dev.muster.api.v1.Phase;
import dev.muster.operator.act.ActionExecutor;
import dev.muster.operator.act.OrphanFinalizerRemover;
import dev.muster.operator.client.ClientResources;
import dev.muster.operator.decide.decision.Blocker;
import dev.muster.operator.decide.decision.JobEvent;
import dev.muster.operator.decide.decision.ReconcileStep;
import dev.muster.operator.observe.ClusterReader;
import dev.muster.operator.observe.LauncherLogs;
import dev.muster.operator.observe.LiveClusterQueries;
import dev.muster.operator.report.StatusReporter;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.validation.InvalidJobException;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.Cache;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The reconcile loop of both kinds of job. It observes a job's objects, decides the next step,
 * stores the status, and only then acts. So the operator may be killed at any point.
 *
 * @param <J> the custom resource, which the Operator SDK expects as the first type argument
 * @param <S> its status
 */
abstract class JobReconciler<J extends HasMetadata, S> implements Reconciler<J> {
  final ClusterReader reader;
  private final LauncherLogs logs;
  private final ActionExecutor executor;
  private final StatusReporter reporter;
  private final Class<J> type;
  private final String component;

  /**
   * Makes the reconciler of one kind.
   *
   * @param component the source that its Kubernetes events name
   */
  JobReconciler(
      Class<J> type,
      String component,
      ClusterReader reader,
      LauncherLogs logs,
      ActionExecutor executor,
      StatusReporter reporter) {
    this.type = type;
    this.component = component;
    this.reader = reader;
    this.logs = logs;
    this.executor = executor;
    this.reporter = reporter;
  }

  /** Whether {@code runPolicy.managedBy} names another controller. */
  abstract boolean isManagedElsewhere(J job);

  abstract Phase phase(J job);

  abstract @Nullable S status(J job);

  abstract void setStatus(J job, S status);

  /** What causes a reconciliation, other than a change of the job. One of them must watch pods. */
  abstract List<EventSource<?, J>> eventSources(EventSourceContext<J> context);

  /** Decides on the job's objects as the informers' caches have them. */
  abstract ReconcileStep<S> decideFromCache(J job, Context<J> context, ClusterQueries cluster)
      throws InvalidJobException;

  /** Decides on the job's objects as the API server has them now. */
  abstract ReconcileStep<S> decideFromApiServer(J job, ClusterQueries cluster)
      throws InvalidJobException;

  /** Whether a step's status could not be taken back if a cache turned out to be stale. */
  abstract boolean isStatusIrreversible(J job, ReconcileStep<S> step);

  /** Returns the step to take after the API server has refused an action. It has no actions. */
  abstract ReconcileStep<S> afterBlocked(ReconcileStep<S> step, Blocker blocker);

  @Override
  public final List<EventSource<?, J>> prepareEventSources(EventSourceContext<J> context) {
    reporter.countJobs(
        () -> context.getPrimaryCache().list(job -> !isManagedElsewhere(job)).map(this::phase));
    return eventSources(context);
  }

  @Override
  public UpdateControl<J> reconcile(J cached, Context<J> context) throws InvalidJobException {
    UpdateControl<J> control = UpdateControl.noUpdate();
    if (isManagedElsewhere(cached)) {
      return control;
    }
    ClusterQueries cluster = new LiveClusterQueries(reader, logs, podCache(context));
    J job = cached;
    ReconcileStep<S> step = decideFromCache(job, context, cluster);
    // A cache may lag, so whatever cannot be taken back is decided again on what is there now.
    if (!step.decision().actions().isEmpty() || isStatusIrreversible(job, step)) {
      job = reader.current(cached).orElse(null);
      if (job == null || isManagedElsewhere(job)) {
        return control;
      }
      step = decideFromApiServer(job, cluster);
    }
    reportAndAct(job, step)
        .map(time -> Math.max(0, Duration.between(Instant.now(), time).toMillis()) + 1)
        .ifPresent(control::rescheduleAfter);
    return control;
  }

  /**
   * Returns when to reconcile again. If the job has changed meanwhile, nothing is done, and that
   * change causes the next reconciliation.
   */
  private Optional<Instant> reportAndAct(J job, ReconcileStep<S> step) {
    J stored = storeStatus(job, step).orElse(null);
    if (stored == null) {
      return Optional.empty();
    }
    step.warnings().forEach(warning -> warn(stored, warning));
    Optional<Blocker> blocker =
        executor.executeAll(step.decision().actions(), stored, step.attempt());
    return blocker.isPresent()
        ? reportAndAct(stored, afterBlocked(step, blocker.get()))
        : step.decision().recheck();
  }

  private Optional<J> storeStatus(J job, ReconcileStep<S> step) {
    if (step.status().equals(status(job))) {
      return Optional.of(job);
    }
    setStatus(job, step.status());
    return reporter.storeStatus(job, step, component);
  }

  final void warn(J job, JobEvent warning) {
    reporter.warn(job, warning, component);
  }

  /**
   * The event sources for one kind of dependent object: an informer, and what removes Muster's
   * finalizer from those whose job is gone.
   *
   * @param jobLabel the label that holds the name of an object's job
   * @param onUpdate sees every version of an object, including those that no reconciliation sees
   */
  final <R extends HasMetadata> List<EventSource<?, J>> watch(
      Class<R> kind,
      String selector,
      String jobLabel,
      Consumer<R> onUpdate,
      EventSourceContext<J> context) {
    var configuration =
        InformerEventSourceConfiguration.from(kind, type)
            .withLabelSelector(selector)
            .withSecondaryToPrimaryMapper(
                dependent -> Set.of(ClientResources.jobOf(dependent, jobLabel)))
            .build();
    InformerEventSource<R, J> informer =
        new InformerEventSource<>(configuration, context) {
          @Override
          public void onUpdate(R before, R after) {
            onUpdate.accept(after);
            super.onUpdate(before, after);
          }
        };
    return List.of(
        informer,
        new OrphanFinalizerRemover<>(
            kind,
            informer,
            jobLabel,
            context.getPrimaryCache(),
            id -> reader.named(type, id),
            executor));
  }

  private Cache<Pod> podCache(Context<J> context) {
    return (InformerEventSource<Pod, J>)
        context.eventSourceRetriever().getEventSourceFor(Pod.class);
  }
}
