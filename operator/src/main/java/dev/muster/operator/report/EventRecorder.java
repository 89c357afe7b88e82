package dev.muster.operator.report;

import dev.muster.operator.decide.decision.JobEvent;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jboss.logging.Logger;

/** Records Kubernetes events about jobs. */
@Singleton
final class EventRecorder {
  private static final Logger LOG = Logger.getLogger(EventRecorder.class);

  private final KubernetesClient client;

  EventRecorder(KubernetesClient client) {
    this.client = client;
  }

  /**
   * Logs an event and records it in the cluster. A failure to record it is only logged, since no
   * decision depends on events.
   */
  void record(HasMetadata job, JobEvent event, String source) {
    ObjectMeta metadata = job.getMetadata();
    String subject = metadata.getNamespace() + "/" + metadata.getName();
    LOG.infof("%s %s: %s", subject, event.reason(), event.message().replaceAll("\\p{Cntrl}+", " "));
    String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
    Event object =
        new EventBuilder()
            .withNewMetadata()
            .withGenerateName(metadata.getName() + "-")
            .withNamespace(metadata.getNamespace())
            .endMetadata()
            .withNewInvolvedObject()
            .withApiVersion(job.getApiVersion())
            .withKind(job.getKind())
            .withNamespace(metadata.getNamespace())
            .withName(metadata.getName())
            .withUid(metadata.getUid())
            .endInvolvedObject()
            .withType(event.warning() ? "Warning" : "Normal")
            .withReason(event.reason())
            .withMessage(event.message())
            .withNewSource(source, null)
            .withFirstTimestamp(now)
            .withLastTimestamp(now)
            .withCount(1)
            .build();
    try {
      client.resource(object).create();
    } catch (KubernetesClientException e) {
      LOG.warnf("%s: could not record an event: %s", subject, e.getMessage());
    }
  }
}
