package dev.muster.operator.state;

import dev.muster.plan.Attachment;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a decision may ask about the cluster beyond a job and its pods. Each answer is costly, so it
 * is asked for only when needed.
 */
public interface ClusterQueries {
  /** A pod's latest event, if it is a warning. */
  Optional<String> lastWarning(Pod pod);

  /** The message of an event since the given time that says a pod of this name was preempted. */
  Optional<String> preemptionEvent(String namespace, String pod, Instant since);

  /** The stored object of the same kind, namespace and name. */
  Optional<GenericKubernetesResource> find(GenericKubernetesResource like);

  AttachmentLookup attachmentDefinition(Attachment attachment);

  /** The pods of all jobs, from a cache that may lack the newest. */
  Stream<Pod> allPods();

  /** What a running launcher has reported so far; empty until that has been read. */
  Optional<RunReport> report(Pod launcher);

  /** The last lines of a launcher's or an agent's log, if its node answers. */
  Optional<String> lastLines(Pod pod);

  /** When a node's kubelet last renewed its Lease. */
  Optional<Instant> nodeHeartbeat(String node);
}
