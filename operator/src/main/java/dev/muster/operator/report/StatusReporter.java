package dev.muster.operator.report;

import dev.muster.api.v1.Phase;
import dev.muster.operator.client.ApiErrors;
import dev.muster.operator.decide.decision.JobEvent;
import dev.muster.operator.decide.decision.ReconcileStep;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reports a decision: it stores the job's status, and then updates the metrics and records the
 * events.
 */
@Singleton
public final class StatusReporter {
  private final KubernetesClient client;
  private final EventRecorder events;
  private final JobMetrics metrics;
  private final RecentWarnings recentWarnings = new RecentWarnings();

  StatusReporter(KubernetesClient client, EventRecorder events, JobMetrics metrics) {
    this.client = client;
    this.events = events;
    this.metrics = metrics;
  }

  /**
   * Stores a job's new status, which the caller has set to the step's.
   *
   * @param source the component that the events name
   * @return the stored job; empty if it has changed or gone since it was read, in which case
   *     nothing is reported
   */
  public <J extends HasMetadata> Optional<J> storeStatus(
      J job, ReconcileStep<?> step, String source) {
    J stored;
    try {
      stored = client.resource(job).updateStatus();
    } catch (KubernetesClientException e) {
      ApiErrors.rethrowUnlessConflictOrGone(e);
      return Optional.empty();
    }
    metrics.record(step.before(), step.decision().status());
    step.events().forEach(event -> events.record(job, event, source));
    return Optional.of(stored);
  }

  /** Records a warning that no status holds, unless it was recorded a short while ago. */
  public void warn(HasMetadata job, JobEvent warning, String source) {
    if (recentWarnings.add(job.getMetadata().getUid(), warning, Instant.now())) {
      events.record(job, warning, source);
    }
  }

  /** Adds the phases of one kind's jobs to the gauges. */
  public void countJobs(Supplier<Stream<Phase>> phases) {
    metrics.countJobs(phases);
  }
}
