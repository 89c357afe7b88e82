package dev.muster.plan;

import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.Device;
import dev.muster.api.v1.Network;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.List;
import java.util.Optional;

/**
 * The network of a group's workers, whether {@code spec.network} asks for it or their template
 * does.
 *
 * @param host whether workers share their node's network, in which Multus attaches nothing
 */
public record Networking(boolean host, Attachments attachments, Optional<Device> device) {
  static Networking of(Network network, PodTemplateSpec workers, String namespace) {
    boolean host = network.mode() == Network.Mode.HOST || onHostNetwork(workers);
    return new Networking(
        host,
        host || network.mode() == Network.Mode.POD
            ? Attachments.NONE
            : Attachments.of(
                requireNonNullElse(network.attachment(), List.of()),
                writtenAttachments(workers).orElse(""),
                namespace),
        Optional.ofNullable(network.device()));
  }

  public static boolean onHostNetwork(PodTemplateSpec template) {
    return template.getSpec() != null && Boolean.TRUE.equals(template.getSpec().getHostNetwork());
  }

  /** A template's own annotation for Multus. */
  public static Optional<String> writtenAttachments(PodTemplateSpec template) {
    return Optional.ofNullable(template.getMetadata())
        .map(ObjectMeta::getAnnotations)
        .map(annotations -> annotations.get(Attachments.ANNOTATION))
        .filter(written -> !written.isEmpty());
  }
}
