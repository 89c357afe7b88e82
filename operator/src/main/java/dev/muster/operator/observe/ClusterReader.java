package dev.muster.operator.observe;

import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.muster.operator.client.ApiErrors;
import dev.muster.operator.client.ClientResources;
import dev.muster.operator.state.AttachmentLookup;
import dev.muster.plan.Attachment;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseSpec;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;

/** Reads from the API server, without any cache. */
@Singleton
public final class ClusterReader {

  private static final String MULTUS_API = "/apis/k8s.cni.cncf.io/v1";

  private final KubernetesClient client;

  ClusterReader(KubernetesClient client) {
    this.client = client;
  }

  /** The job as it is now. It is empty if the job is gone or being deleted. */
  public <J extends HasMetadata> Optional<J> current(J job) {
    return Optional.ofNullable(client.resource(job).get())
        .filter(found -> !found.isMarkedForDeletion());
  }

  /** An object in a job's namespace. */
  public <R extends HasMetadata> Optional<R> named(Class<R> kind, HasMetadata job, String name) {
    return named(kind, new ResourceID(name, job.getMetadata().getNamespace()));
  }

  public <R extends HasMetadata> Optional<R> named(Class<R> kind, ResourceID id) {
    return Optional.ofNullable(
        client
            .resources(kind)
            .inNamespace(id.getNamespace().orElseThrow())
            .withName(id.getName())
            .get());
  }

  /** The pods that have a job's name in this label. */
  public List<Pod> pods(HasMetadata job, String label) {
    return client
        .pods()
        .inNamespace(job.getMetadata().getNamespace())
        .withLabel(label, job.getMetadata().getName())
        .list()
        .getItems();
  }

  /** Reads a NetworkAttachmentDefinition. */
  AttachmentLookup attachmentDefinition(Attachment attachment) {
    try {
      String json =
          client.raw(
              "%s/namespaces/%s/network-attachment-definitions/%s"
                  .formatted(MULTUS_API, attachment.namespace(), attachment.name()));
      if (json == null) {
        return new AttachmentLookup.Absent(client.raw(MULTUS_API) != null);
      }
      return new AttachmentLookup.Found(
          Optional.ofNullable(
              client
                  .getKubernetesSerialization()
                  .unmarshal(json, JsonNode.class)
                  .at("/metadata/annotations/k8s.v1.cni.cncf.io~1resourceName")
                  .textValue()));
    } catch (KubernetesClientException e) {
      if (!ApiErrors.isRejection(e)) {
        throw e;
      }
      return new AttachmentLookup.Unreadable(e.getStatus().getMessage());
    }
  }

  /**
   * When a node's kubelet last renewed its Lease. An error gives empty, since it must not keep a
   * failed job from ending.
   */
  Optional<Instant> nodeHeartbeat(String node) {
    try {
      return Optional.ofNullable(
              client.leases().inNamespace("kube-node-lease").withName(node).get())
          .map(Lease::getSpec)
          .map(LeaseSpec::getRenewTime)
          .map(ZonedDateTime::toInstant);
    } catch (KubernetesClientException e) {
      return Optional.empty();
    }
  }

  /**
   * Reads an object. It is empty also if the cluster lacks its kind, or the operator may not read
   * it.
   */
  Optional<GenericKubernetesResource> find(GenericKubernetesResource like) {
    try {
      return Optional.ofNullable(ClientResources.of(client, like).get())
          .map(GenericKubernetesResource.class::cast);
    } catch (KubernetesClientException e) {
      if (e.getCode() != HTTP_FORBIDDEN) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /**
   * The latest event of a pod's kubelet, if it is a warning. A warning that a later event follows
   * no longer applies.
   */
  Optional<String> lastWarning(Pod pod) {
    return client
        .v1()
        .events()
        .inNamespace(pod.getMetadata().getNamespace())
        .withField("involvedObject.uid", pod.getMetadata().getUid())
        .withoutField("reason", "FailedScheduling")
        .list()
        .getItems()
        .stream()
        .max(
            comparing((Event event) -> requireNonNullElse(event.getLastTimestamp(), ""))
                .thenComparing(event -> event.getMetadata().getName()))
        .filter(event -> "Warning".equals(event.getType()))
        .map(event -> event.getReason() + ": " + event.getMessage());
  }

  /**
   * The message of an event, since the given time, in which a scheduler or Volcano preempts a pod
   * of this name.
   */
  Optional<String> preemptionEvent(String namespace, String pod, Instant since) {
    return client
        .v1()
        .events()
        .inNamespace(namespace)
        .withField("involvedObject.kind", "Pod")
        .withField("involvedObject.name", pod)
        .list()
        .getItems()
        .stream()
        .filter(event -> "Preempted".equals(event.getReason()) || "Evict".equals(event.getReason()))
        .filter(event -> !Instant.parse(event.getMetadata().getCreationTimestamp()).isBefore(since))
        .map(event -> requireNonNullElse(event.getMessage(), ""))
        .findFirst();
  }
}
