package dev.muster.api.v1;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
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

/** A job as its user wrote it. {@code JobPlan} fills in the defaults. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties(ignoreUnknown = true)
public record MPIJobSpec(
    @Size(min = 1)
        @JsonPropertyDescription(
            "The program that each rank runs, and its arguments. No shell reads it."
                + " $(MUSTER_HOME) stands for the directory of Muster's distribution, and all"
                + " other text reaches the rank unchanged. A bare \"java\" is Muster's JVM, with"
                + " mpi.jar added to the class path. mpirun or mpiexec runs once, in the launcher."
                + " Not needed if the launcher, or every group, has a command.")
        @Nullable List<String> command,
    @JsonPropertyDescription("More arguments, which follow those of the command.")
        @Nullable List<String> args,
    @Min(1)
        @Max(MAX_WORKERS)
        @JsonPropertyDescription(
            "The number of worker pods, from 1 to "
                + MAX_WORKERS
                + ". Required, unless there are workerGroups. With minWorkers it may change.")
        @Nullable Integer workers,
    @Min(1)
        @Max(MAX_WORKERS)
        @JsonPropertyDescription(
            "Makes the job elastic: it runs on as many workers as it can have, from this"
                + " number up to workers. Each change restarts the ranks.")
        @Nullable Integer minWorkers,
    @Size(min = 1, max = MAX_GROUPS)
        @JsonPropertyDescription(
            "In place of workers: groups of workers that differ. Their ranks form one"
                + " MPI_COMM_WORLD, in this order, and MPI_APPNUM is the group's index.")
        @Nullable List<WorkerGroup> workerGroups,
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
    @Pattern(PULL_POLICY)
        @JsonPropertyDescription("When the image is pulled: Always, IfNotPresent or Never.")
        @Nullable String imagePullPolicy,
    @JsonPropertyDescription("Secrets that pull the images of the workers and the launcher.")
        @Nullable List<LocalObjectReference> imagePullSecrets,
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
    @JsonPropertyDescription(
            "ConfigMaps and Secrets whose keys become variables of the ranks, and of a launcher's"
                + " own command.")
        @Nullable List<EnvFromSource> envFrom,
    @Pattern("^/")
        @JsonPropertyDescription(
            "The absolute path of the ranks' working directory. Default: the image's.")
        @Nullable String workingDir,
    @JsonPropertyDescription(
            "The requests and limits of each worker, which its ranks divide among them.")
        @Nullable ResourceRequirements resources,
    @JsonPropertyDescription(
            "Labels that the workers' nodes must have. So must the launcher's, unless its"
                + " template has a nodeSelector.")
        @Nullable Map<String, String> nodeSelector,
    @JsonPropertyDescription("Taints that the workers and the launcher tolerate.")
        @Nullable List<Toleration> tolerations,
    @Size(max = 32)
        @JsonPropertyDescription("PersistentVolumeClaims that the workers and the launcher mount.")
        @Nullable List<JobVolume> volumes,
    @JsonPropertyDescription("How ranks reach each other.") @Nullable Network network,
    @JsonPropertyDescription(
            "Retries, deadline, suspension and clean-up. All but managedBy and restartStrategy may change.")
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
        @Nullable PodTemplateSpec launcherTemplate)
    implements PodFields {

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

  public static final int MAX_GROUPS = 32;

  static final String PULL_POLICY = "^(Always|IfNotPresent|Never)$";

  /** The most ranks that mpiexec starts. */
  public static final int MAX_RANKS = 65_536;
}
