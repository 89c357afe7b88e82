package dev.muster.api.v1;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.fabric8.generator.annotation.Required;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.ShortNames;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The custom resource muster.dev/v1 MPIJob. */
@Group("muster.dev")
@Version("v1")
@ShortNames("mj")
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
@JsonPropertyOrder({"apiVersion", "kind", "metadata", "spec", "status"})
@JsonDeserialize // Reads it as a plain bean. HasMetadata would look the class up by its kind.
@SuppressWarnings("serial") // HasMetadata is Serializable, but only Jackson ever writes a job.
public final class MPIJob implements HasMetadata, Namespaced {
  /** Leaves room for {@code -worker-1999} in a host name of 63 characters. */
  public static final int MAX_NAME_LENGTH = 51;

  private ObjectMeta metadata = new ObjectMeta();

  @Required
  @JsonPropertyDescription(
      "What to run, and on how many workers. After creation, runPolicy may change, and workers if"
          + " there is minWorkers. Images, resources, placement and templates may change until the job starts, and while it is suspended.")
  private @Nullable MPIJobSpec spec;

  @JsonPropertyDescription("What the operator last saw of the job.")
  private @Nullable MPIJobStatus status;

  @Override
  public ObjectMeta getMetadata() {
    return metadata;
  }

  @Override
  public void setMetadata(ObjectMeta metadata) {
    this.metadata = metadata;
  }

  /** Does nothing: the class fixes the version. */
  @Override
  public void setApiVersion(String version) {}

  public MPIJobSpec getSpec() {
    return Objects.requireNonNull(spec, "spec");
  }

  public void setSpec(MPIJobSpec spec) {
    this.spec = spec;
  }

  public @Nullable MPIJobStatus getStatus() {
    return status;
  }

  public void setStatus(@Nullable MPIJobStatus status) {
    this.status = status;
  }
}
