package dev.muster.kubeflow.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.fabric8.crd.generator.annotation.SchemaFrom;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespaced;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Version;
import org.jspecify.annotations.Nullable;

/**
 * Kubeflow's MPIJob. The spec stays a tree until it is planned: the CRD may be anyone's, and one
 * stored job that the operator could not read would stop it from watching any.
 */
@Group("kubeflow.org")
@Version("v2beta1")
@Kind("MPIJob")
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
@JsonPropertyOrder({"apiVersion", "kind", "metadata", "spec", "status"})
@JsonDeserialize // Reads it as a plain bean. HasMetadata would look the class up by its kind.
@SuppressWarnings("serial") // HasMetadata is Serializable, but only Jackson ever writes a job.
public final class KubeflowJob implements HasMetadata, Namespaced {
  private ObjectMeta metadata = new ObjectMeta();

  @SchemaFrom(type = KubeflowSpec.class)
  private @Nullable JsonNode spec;

  private @Nullable KubeflowStatus status;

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

  public @Nullable JsonNode getSpec() {
    return spec;
  }

  public void setSpec(@Nullable JsonNode spec) {
    this.spec = spec;
  }

  public @Nullable KubeflowStatus getStatus() {
    return status;
  }

  public void setStatus(@Nullable KubeflowStatus status) {
    this.status = status;
  }
}
