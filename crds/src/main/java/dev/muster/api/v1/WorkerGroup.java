package dev.muster.api.v1;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.kubernetes.api.model.EnvFromSource;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.Toleration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Workers that are alike, as their user wrote them. What is left out comes from the spec. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record WorkerGroup(
    @Required
        @Size(max = 40)
        @Pattern("^[a-z0-9]([-a-z0-9]*[a-z0-9])?$")
        @JsonPropertyDescription(
            "The group's name, which its pods have in the label muster.dev/worker-group.")
        String name,
    @Required
        @Min(1)
        @Max(MPIJobSpec.MAX_WORKERS)
        @JsonPropertyDescription("The number of worker pods.")
        int workers,
    @Min(1)
        @Max(MPIJobSpec.MAX_SLOTS)
        @JsonPropertyDescription("The number of ranks in each worker. Default: the spec's.")
        @Nullable Integer slotsPerWorker,
    @Size(min = 1)
        @JsonPropertyDescription(
            "What the group's ranks run, in place of the spec's command and args.")
        @Nullable List<String> command,
    @JsonPropertyDescription("The arguments that follow the command, in place of the spec's args.")
        @Nullable List<String> args,
    @Pattern("^[!-~]+$")
        @JsonPropertyDescription("The image that the ranks run in. Default: the spec's.")
        @Nullable String image,
    @Pattern(MPIJobSpec.PULL_POLICY)
        @JsonPropertyDescription("Always, IfNotPresent or Never. Default: the spec's.")
        @Nullable String imagePullPolicy,
    @JsonPropertyDescription("Secrets that pull the image, besides the spec's.")
        @Nullable List<LocalObjectReference> imagePullSecrets,
    @Size(max = 1000)
        @JsonPropertyDescription("Environment variables, which are laid over the spec's.")
        @Nullable List<EnvVar> env,
    @JsonPropertyDescription("ConfigMaps and Secrets that hold variables, after the spec's.")
        @Nullable List<EnvFromSource> envFrom,
    @Size(max = 4096)
        @Pattern("^/")
        @JsonPropertyDescription("The ranks' working directory. Default: the spec's.")
        @Nullable String workingDir,
    @JsonPropertyDescription(
            "The requests and limits of each worker. For a resource that is not named here, the"
                + " spec's apply.")
        @Nullable ResourceRequirements resources,
    @JsonPropertyDescription("Labels that the workers' nodes must have, laid over the spec's.")
        @Nullable Map<String, String> nodeSelector,
    @JsonPropertyDescription("Taints that the workers tolerate, besides the spec's.")
        @Nullable List<Toleration> tolerations,
    @JsonPropertyDescription(
            "A pod template that is laid over all that the spec says of workers. The group's other"
                + " fields are laid over it.")
        @Nullable PodTemplateSpec template)
    implements PodFields {}
