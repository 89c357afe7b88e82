package dev.muster.api.v1;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A job as its user wrote it. {@code JobPlan} fills in the defaults. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record MPIJobSpec(
    @Required
        @Size(min = 1)
        @JsonPropertyDescription(
            "The program that each rank runs, and its arguments. No shell reads it."
                + " $(MUSTER_HOME) stands for the directory of Muster's distribution, and all"
                + " other text reaches the rank unchanged. A bare \"java\" is Muster's JVM, with"
                + " mpi.jar added to the class path.")
        List<String> command,
    @Required
        @Min(1)
        @Max(MAX_WORKERS)
        @JsonPropertyDescription("The number of worker pods, from 1 to " + MAX_WORKERS + ".")
        int workers,
    @Min(1)
        @Max(MAX_SLOTS)
        @Default("1")
        @JsonPropertyDescription(
            "The number of ranks in each worker, from 1 to " + MAX_SLOTS + ". Default: 1.")
        @Nullable Integer slotsPerWorker,
    @Pattern("^[!-~]+$")
        @JsonPropertyDescription(
            "The image that ranks run in. It needs glibc, but no shell, MPI or Java: Muster's"
                + " runtime is mounted at /opt/muster. Default: the image of the worker template's"
                + " container \"worker\", or else Muster's runtime image.")
        @Nullable String image,
    @JsonPropertyDescription(
            "The MPI library of a C or Fortran program. Own: the one that it was linked with, from"
                + " the image. Muster: Muster's, in place of MPICH or Intel MPI, which the image"
                + " then need not have. Default: Own.")
        @Nullable Library library,
    @Size(max = 1000)
        @JsonPropertyDescription(
            "Environment variables for the ranks, as in a container. Those named MUSTER_* are"
                + " Muster's settings, and also reach mpiexec.")
        @Nullable List<EnvVar> env,
    @Pattern("^/")
        @JsonPropertyDescription(
            "The absolute path of the ranks' working directory. Default: the image's.")
        @Nullable String workingDir,
    @JsonPropertyDescription(
            "The requests and limits of each worker, which its ranks divide among them.")
        @Nullable ResourceRequirements resources,
    @Size(max = 32)
        @JsonPropertyDescription("PersistentVolumeClaims that the workers and the launcher mount.")
        @Nullable List<JobVolume> volumes,
    @JsonPropertyDescription("How ranks reach each other.") @Nullable Network network,
    @JsonPropertyDescription(
            "Retries, deadline, suspension and clean-up. All but managedBy may change.")
        @Nullable RunPolicy runPolicy,
    @JsonPropertyDescription(
            "A pod template that workers start from. Ranks run in its container \"worker\", which"
                + " is added if it is absent. The spec's image, env, workingDir and resources are"
                + " laid over that container's.")
        @Nullable PodTemplateSpec workerTemplate,
    @JsonPropertyDescription(
            "A pod template that the launcher starts from. A command on its container"
                + " \"launcher\" replaces the default call of mpiexec, and runs in the job's image"
                + " unless the container names another.")
        @Nullable PodTemplateSpec launcherTemplate) {

  public enum Library {
    @JsonProperty("Own")
    OWN,
    @JsonProperty("Muster")
    MUSTER
  }

  /**
   * The hostfile travels in an annotation, and a pod's annotations may take 256 KiB. A line with at
   * most one interface takes under 128 bytes.
   */
  public static final int MAX_WORKERS = 2000;

  public static final int MAX_SLOTS = 1024;

  /** The most ranks that mpiexec starts. */
  public static final int MAX_RANKS = 65_536;
}
