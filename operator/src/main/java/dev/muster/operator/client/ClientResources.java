package dev.muster.operator.client;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.javaoperatorsdk.operator.processing.event.ResourceID;

/** Addresses the objects that the operator reads and writes. */
public final class ClientResources {
  private ClientResources() {}

  /**
   * Returns the client's handle for an object. A generic object's API is spelled out, since the
   * client would otherwise look up its kind, and fail without a status if the cluster lacks it.
   */
  public static Resource<? extends HasMetadata> of(KubernetesClient client, HasMetadata object) {
    if (!(object instanceof GenericKubernetesResource generic)) {
      return client.resource(object);
    }
    String[] api = generic.getApiVersion().split("/", 2);
    return client
        .genericKubernetesResources(
            new ResourceDefinitionContext.Builder()
                .withGroup(api[0])
                .withVersion(api[1])
                .withKind(generic.getKind())
                .withNamespaced(true)
                .build())
        .inNamespace(generic.getMetadata().getNamespace())
        .resource(generic);
  }

  /** The path of a pod, for the requests that the client has no call for. */
  public static String path(Pod pod) {
    return "/api/v1/namespaces/%s/pods/%s"
        .formatted(pod.getMetadata().getNamespace(), pod.getMetadata().getName());
  }

  /** The job whose name an object has in this label. */
  public static ResourceID jobOf(HasMetadata dependent, String jobLabel) {
    return new ResourceID(
        dependent.getMetadata().getLabels().get(jobLabel), dependent.getMetadata().getNamespace());
  }
}
