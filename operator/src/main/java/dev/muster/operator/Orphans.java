package dev.muster.operator;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.groupingBy;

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
 * Takes Muster's finalizer off the pods or launcher Jobs of jobs that are gone or going, for which
 * nothing is reconciled. It is an event source only to start and stop with the caches that it
 * reads.
 */
final class Orphans<R extends HasMetadata, J extends HasMetadata>
    extends AbstractEventSource<Void, J> {
  private static final Logger LOG = Logger.getLogger(Orphans.class);

  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Thread.ofVirtual().factory());
  private final Cache<R> children;
  private final String jobLabel;
  private final Cache<J> jobs;
  private final Function<ResourceID, Optional<J>> uncached;
  private final Writes writes;

  /**
   * Makes one for a kind of job and a kind of its children.
   *
   * @param jobLabel the label that holds the name of a child's job
   * @param uncached reads a job, as the cache may not yet have a new one
   */
  Orphans(
      Class<R> kind,
      Cache<R> children,
      String jobLabel,
      Cache<J> jobs,
      Function<ResourceID, Optional<J>> uncached,
      Writes writes) {
    super(Void.class, "orphaned-" + HasMetadata.getPlural(kind));
    this.children = children;
    this.jobLabel = jobLabel;
    this.jobs = jobs;
    this.uncached = uncached;
    this.writes = writes;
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
      children
          .list(child -> child.hasFinalizer(Labels.FINALIZER))
          .collect(groupingBy(this::jobOf))
          .forEach(this::releaseIfOrphaned);
    } catch (RuntimeException e) {
      LOG.warn("Could not look for the children of deleted jobs.", e);
    }
  }

  private ResourceID jobOf(R child) {
    return new ResourceID(
        child.getMetadata().getLabels().get(jobLabel), child.getMetadata().getNamespace());
  }

  private void releaseIfOrphaned(ResourceID job, List<R> held) {
    try {
      if (!lives(jobs.get(job)) && !lives(uncached.apply(job))) {
        writes.release(held);
      }
    } catch (KubernetesClientException e) {
      LOG.warnf("%s: could not release its children: %s", job, e.getMessage());
    }
  }

  private boolean lives(Optional<J> job) {
    return job.filter(found -> !found.isMarkedForDeletion()).isPresent();
  }
}
