package dev.muster.api.v1;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Size;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How ranks reach each other. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record Network(
    @JsonPropertyDescription(
            "The network between workers. Pod: the cluster's pod network. Host: the node's own,"
                + " in namespaces that the operator allows it to. SRIOV: a secondary interface from"
                + " Multus. Default: SRIOV if there is an attachment, else what the worker template"
                + " sets up, else Pod.")
        @Nullable Mode mode,
    @JsonFormat(with = JsonFormat.Feature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
        @Size(min = 1, max = MAX_ATTACHMENTS)
        @JsonPropertyDescription(
            "The NetworkAttachmentDefinition that ranks communicate over, as NAME or"
                + " NAMESPACE/NAME; or a list, with one for each adapter. Each worker also requests"
                + " the devices that the definitions name.")
        @Nullable List<String> attachment,
    @JsonPropertyDescription("A device plugin's resource that each worker requests, in any mode.")
        @Nullable Device device,
    @Size(min = 1, max = 8)
        @JsonPropertyDescription(
            "The fabrics that ranks may use: shm (shared memory, inside a worker), verbs"
                + " (InfiniBand or RoCE) and tcp. Two ranks use the fastest listed one that reaches"
                + " from one to the other, and a listed one that is broken fails the job. Default:"
                + " all, with a warning when a pair falls back.")
        @Nullable List<Fabric> fabrics,
    @JsonProperty("interface")
        @Pattern("^" + INTERFACE + "(," + INTERFACE + "){0,15}$")
        @JsonPropertyDescription(
            "The network interface between ranks, such as ib0, or several between commas. Default:"
                + " those of the attachments, or else all are tried.")
        @Nullable String interfaceName) {

  public static final int MAX_ATTACHMENTS = 16;

  /** The pattern of an interface's name. */
  public static final String INTERFACE = "[A-Za-z0-9_.:-]{1,15}";

  /** The network that workers are attached to. */
  public enum Mode {
    @JsonProperty("Pod")
    POD,
    @JsonProperty("Host")
    HOST,
    @JsonProperty("SRIOV")
    SRIOV
  }

  /** A way to carry messages between two ranks, the fastest first. */
  public enum Fabric {
    @JsonProperty("shm")
    SHM,
    @JsonProperty("verbs")
    VERBS,
    @JsonProperty("tcp")
    TCP;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
