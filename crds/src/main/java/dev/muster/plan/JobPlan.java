package dev.muster.plan;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.muster.api.v1.JobVolume;
import dev.muster.api.v1.MPIJob;
import dev.muster.api.v1.MPIJobSpec;
import dev.muster.api.v1.Network;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A valid job with its defaults filled in. The Kubernetes models in it are the job's own: copy one
 * before you change it.
 *
 * @param command what each rank runs, as the user wrote it; see {@link #withHome}
 * @param env the user's variables, then the settings that other fields stand for; the last of a
 *     name wins
 */
public record JobPlan(
    JobIdentity identity,
    List<String> command,
    int workers,
    int slotsPerWorker,
    Optional<String> image,
    List<EnvVar> env,
    Optional<String> workingDir,
    ResourceRequirements resources,
    List<JobVolume> volumes,
    Networking networking,
    EffectiveRunPolicy policy,
    Queueing queueing,
    PodTemplateSpec workerTemplate,
    PodTemplateSpec launcherTemplate) {

  /** Kubernetes' default for terminationGracePeriodSeconds. */
  private static final long DEFAULT_GRACE_SECONDS = 30;

  /** The plan of a job that the API server or {@code Validation} has accepted. */
  public static JobPlan of(MPIJob job) {
    MPIJobSpec spec = job.getSpec();
    JobIdentity identity = JobIdentity.of(job);
    Network network = requireNonNullElse(spec.network(), new Network(null, null, null, null, null));
    PodTemplateSpec workers = requireNonNullElse(spec.workerTemplate(), new PodTemplateSpec());
    return new JobPlan(
        identity,
        List.copyOf(spec.command()),
        spec.workers(),
        requireNonNullElse(spec.slotsPerWorker(), 1),
        Optional.ofNullable(spec.image()),
        environment(spec, network),
        Optional.ofNullable(spec.workingDir()),
        requireNonNullElse(spec.resources(), new ResourceRequirements()),
        requireNonNullElse(spec.volumes(), List.of()),
        Networking.of(network, workers, identity.namespace()),
        EffectiveRunPolicy.of(spec.runPolicy(), job.getMetadata()),
        Queueing.of(
            job.getMetadata(),
            spec.runPolicy() == null ? null : spec.runPolicy().schedulingPolicy()),
        workers,
        requireNonNullElse(spec.launcherTemplate(), new PodTemplateSpec()));
  }

  public int ranks() {
    return workers * slotsPerWorker;
  }

  /** Whether any of the job's pods is in its node's network. */
  public boolean usesHostNetwork() {
    return networking.host() || Networking.onHostNetwork(launcherTemplate);
  }

  /** How long ranks have between SIGTERM and SIGKILL when their pods are deleted. */
  public long gracePeriodSeconds() {
    return Optional.ofNullable(workerTemplate.getSpec())
        .map(PodSpec::getTerminationGracePeriodSeconds)
        .orElse(DEFAULT_GRACE_SECONDS);
  }

  /** A command with the distribution's directory in place of each {@code $(MUSTER_HOME)}. */
  public static List<String> withHome(List<String> command, String home) {
    return command.stream().map(word -> word.replace("$(MUSTER_HOME)", home)).toList();
  }

  private static List<EnvVar> environment(MPIJobSpec spec, Network network) {
    List<EnvVar> env = new ArrayList<>(requireNonNullElse(spec.env(), List.of()));
    if (spec.library() == MPIJobSpec.Library.MUSTER) {
      set(env, "MUSTER_LIBMPI", "1");
    }
    if (network.fabrics() != null) {
      set(
          env,
          "MUSTER_FABRICS",
          network.fabrics().stream()
              .distinct()
              .map(Network.Fabric::toString)
              .collect(joining(",")));
    }
    if (network.interfaceName() != null) {
      set(env, "MUSTER_IFACE", network.interfaceName());
    }
    return List.copyOf(env);
  }

  private static void set(List<EnvVar> env, String name, String value) {
    env.removeIf(variable -> name.equals(variable.getName()));
    env.add(new EnvVar(name, value, null));
  }
}
