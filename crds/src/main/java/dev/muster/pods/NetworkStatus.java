package dev.muster.pods;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.muster.api.v1.Network;
import dev.muster.plan.Attachment;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The interfaces that Multus says it has given a pod. */
public final class NetworkStatus {
  public static final String ANNOTATION = "k8s.v1.cni.cncf.io/network-status";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern INTERFACE = Pattern.compile(Network.INTERFACE);

  private final JsonNode entries;

  private NetworkStatus(JsonNode entries) {
    this.entries = entries;
  }

  /** Reads a pod's annotation. One that is absent or unreadable shows no interfaces. */
  public static NetworkStatus of(Pod pod) {
    String text =
        Optional.ofNullable(pod.getMetadata().getAnnotations())
            .map(annotations -> annotations.get(ANNOTATION))
            .orElse("");
    try {
      return new NetworkStatus(JSON.readTree(text));
    } catch (JsonProcessingException notJson) {
      return new NetworkStatus(MissingNode.getInstance());
    }
  }

  /** The first attachment that has fewer interfaces than it is listed times. */
  public Optional<Attachment> firstMissing(List<Attachment> wanted) {
    return wanted.stream()
        .filter(
            one ->
                interfaces(List.of(one)).size()
                    < wanted.stream()
                        .map(Attachment::definition)
                        .filter(one.definition()::equals)
                        .count())
        .findFirst();
  }

  /** The attachments' interfaces, in their order. */
  public List<String> interfaces(List<Attachment> wanted) {
    return wanted.stream()
        .flatMap(one -> entries.valueStream().filter(entry -> isOf(one, entry)))
        .map(entry -> entry.path("interface").asText(""))
        .filter(INTERFACE.asMatchPredicate())
        .distinct()
        .toList();
  }

  private static boolean isOf(Attachment attachment, JsonNode entry) {
    String name = entry.path("name").asText();
    return name.equals(attachment.definition()) || name.equals(attachment.name());
  }
}
