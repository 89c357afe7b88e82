package dev.muster.operator.act;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.groupingBy;

import dev.muster.operator.client.ClientResources;
import dev.muster.plan.Labels;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.Cache;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import org.jboss.logging.Logger;

/**
 * Removes Muster's finalizer from the pods or launcher Jobs of jobs that are gone or being deleted,
 * which are no longer reconciled. It is an event source only so that it starts and stops with the
 * caches that it reads.
 */
public final class OrphanFinalizerRemover<R extends HasMetadata, J extends HasMetadata>
    extends AbstractEventSource<Void, J> {
  private static final Logger LOG = Logger.getLogger(OrphanFinalizerRemover.class);

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Thread.ofVirtual().factory());
  private final Cache<R> dependents;
  private final String jobLabel;
  private final Cache<J> jobs;
  private final Function<ResourceID, Optional<J>> uncached;
  private final ActionExecutor executor;

  /**
   * Makes a remover for one kind of job and one kind of its dependents.
   *
   * @param jobLabel the label that holds the name of a dependent's job
   * @param uncached reads a job from the API server, since the cache may not yet have a new one
   */
  public OrphanFinalizerRemover(
      Class<R> kind,
      Cache<R> dependents,
      String jobLabel,
      Cache<J> jobs,
      Function<ResourceID, Optional<J>> uncached,
      ActionExecutor executor) {
    super(Void.class, "orphaned-" + HasMetadata.getPlural(kind));
    this.dependents = dependents;
    this.jobLabel = jobLabel;
    this.jobs = jobs;
    this.uncached = uncached;
    this.executor = executor;
  }

  @Override
  public void start() {
    super.start();
    var _ = timer.scheduleWithFixedDelay(this::sweep, 1, 1, SECONDS);
  }

  @Override
  public void stop() {
    timer.shutdownNow();
    super.stop();
  }

  @Override
  public Set<Void> getSecondaryResources(J job) {
    return Set.of();
  }

  private void sweep() {
    try {
      dependents
          .list(dependent -> dependent.hasFinalizer(Labels.FINALIZER))
          .collect(groupingBy(dependent -> ClientResources.jobOf(dependent, jobLabel)))
          .forEach(this::releaseIfOrphaned);
    } catch (RuntimeException e) {
      LOG.warn("Could not look for the children of deleted jobs.", e);
    }
  }

  private void releaseIfOrphaned(ResourceID job, List<R> held) {
    try {
      if (!exists(jobs.get(job)) && !exists(uncached.apply(job))) {
        executor.removeFinalizers(held);
      }
    } catch (KubernetesClientException e) {
      LOG.warnf("%s: could not release its children: %s", job, e.getMessage());
    }
  }

  private boolean exists(Optional<J> job) {
    return job.filter(found -> !found.isMarkedForDeletion()).isPresent();
  }
}
