package dev.muster.operator.observe;

import dev.muster.operator.state.AttachmentLookup;
import dev.muster.operator.state.ClusterQueries;
import dev.muster.operator.state.RunReport;
import dev.muster.plan.Attachment;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.Pod;
import io.javaoperatorsdk.operator.processing.event.source.Cache;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** Answers a decision's queries from the API server, the launchers' logs and the cache of pods. */
public record LiveClusterQueries(ClusterReader reader, LauncherLogs logs, Cache<Pod> pods)
    implements ClusterQueries {
  @Override
  public Optional<String> lastWarning(Pod pod) {
    return reader.lastWarning(pod);
  }

  @Override
  public AttachmentLookup attachmentDefinition(Attachment attachment) {
    return reader.attachmentDefinition(attachment);
  }

  @Override
  public Stream<Pod> allPods() {
    return pods.list();
  }

  @Override
  public Optional<RunReport> report(Pod launcher) {
    return logs.follow(launcher, pods);
  }

  @Override
  public Optional<String> lastLines(Pod pod) {
    return logs.lastLines(pod);
  }

  @Override
  public Optional<Instant> nodeHeartbeat(String node) {
    return reader.nodeHeartbeat(node);
  }

  @Override
  public Optional<String> preemptionEvent(String namespace, String pod, Instant since) {
    return reader.preemptionEvent(namespace, pod, since);
  }

  @Override
  public Optional<GenericKubernetesResource> find(GenericKubernetesResource like) {
    return reader.find(like);
  }
}
