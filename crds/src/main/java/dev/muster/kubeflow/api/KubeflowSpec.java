package dev.muster.kubeflow.api;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.muster.api.v1.SchedulingPolicy;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Required;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Kubeflow job as its user wrote it. {@code KubeflowPlan} checks it and fills in defaults. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record KubeflowSpec(
    @Default("1") @JsonPropertyDescription("The slots of each host in the hostfile.")
        @Nullable Integer slotsPerWorker,
    @Default("false") @JsonPropertyDescription("Whether the launcher is also the first host.")
        @Nullable Boolean runLauncherAsWorker,
    @Default(ROOT_SSH) @JsonPropertyDescription("Where every pod gets the job's SSH keys.")
        @Nullable String sshAuthMountPath,
    @Default("AtStartup")
        @JsonPropertyDescription("When the launcher is made: AtStartup or WaitForWorkersReady.")
        @Nullable String launcherCreationPolicy,
    @Default("OpenMPI")
        @JsonPropertyDescription("Decides the hostfile's form and the launcher's variables.")
        @Nullable Implementation mpiImplementation,
    @Required @JsonPropertyDescription("The Launcher's pods and, if there are any, the Worker's.")
        @Nullable Map<String, ReplicaSpec> mpiReplicaSpecs,
    @JsonPropertyDescription("Retries, deadline, suspension, clean-up and gang scheduling.")
        @Nullable KubeflowRunPolicy runPolicy) {

  public static final String LAUNCHER = "Launcher";
  public static final String WORKER = "Worker";
  public static final String ROOT_SSH = "/root/.ssh";

  /** The MPI of the job's image. */
  public enum Implementation {
    @JsonProperty("OpenMPI")
    OPEN_MPI,
    @JsonProperty("Intel")
    INTEL,
    @JsonProperty("MPICH")
    MPICH
  }

  /** The pods of one role. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record ReplicaSpec(
      @JsonPropertyDescription("How many: 1 for the Launcher, and 1 or more for the Worker.")
          @Nullable Integer replicas,
      @JsonPropertyDescription(
              "OnFailure, the Launcher's default, or Never, the Worker's. It replaces the"
                  + " template's.")
          @Nullable String restartPolicy,
      @JsonPropertyDescription("MPI runs in its first container.")
          @Nullable PodTemplateSpec template) {}

  /** The field {@code runPolicy}: retries, deadline, suspension, clean-up and gang scheduling. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record KubeflowRunPolicy(
      @JsonPropertyDescription("Which workers go at the end: None (the default), Running or All.")
          @Nullable String cleanPodPolicy,
      @JsonPropertyDescription("That of the launcher's Job. The MPIJob itself stays.")
          @Nullable Integer ttlSecondsAfterFinished,
      @JsonPropertyDescription("That of the launcher's Job.") @Nullable Long activeDeadlineSeconds,
      @JsonPropertyDescription("That of the launcher's Job.") @Nullable Integer backoffLimit,
      @Default("false") @JsonPropertyDescription("While true, the job has no pods.")
          @Nullable Boolean suspend,
      @JsonPropertyDescription("A job is left alone if this is not kubeflow.org/mpi-operator.")
          @Nullable String managedBy,
      @JsonPropertyDescription("What a gang scheduler is told.")
          @Nullable SchedulingPolicy schedulingPolicy) {

    public static final KubeflowRunPolicy DEFAULTS =
        new KubeflowRunPolicy(null, null, null, null, null, null, null);
  }
}
