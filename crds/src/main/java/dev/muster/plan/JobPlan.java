package dev.muster.plan;

import static java.util.Objects.requireNonNullElse;

import dev.muster.api.v1.JobVolume;
import dev.muster.api.v1.MPIJob;
import dev.muster.api.v1.MPIJobSpec;
import dev.muster.api.v1.RestartStrategy;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * A valid job with its defaults filled in. The Kubernetes models in it are the job's own: copy one
 * before you change it.
 *
 * @param groups at least one, in the order of their workers' indexes and of their ranks
 * @param minWorkers present if the job is elastic, and then it has one group
 * @param env the spec's variables, then the settings that other fields stand for; the last of a
 *     name wins. The templates have them already.
 * @param launcherTemplate with all that the launcher takes from the spec merged in
 */
public record JobPlan(
    JobIdentity identity,
    List<GroupPlan> groups,
    OptionalInt minWorkers,
    List<EnvVar> env,
    List<JobVolume> volumes,
    EffectiveRunPolicy policy,
    Queueing queueing,
    PodTemplateSpec launcherTemplate) {

  /** The plan of a job that the API server or {@code Validation} has accepted. */
  public static JobPlan of(MPIJob job) {
    MPIJobSpec spec = job.getSpec();
    JobIdentity identity = JobIdentity.of(job);
    SpecInheritance inheritance = new SpecInheritance(spec, identity.namespace());
    List<GroupPlan> groups = inheritance.groups();
    return new JobPlan(
        identity,
        groups,
        spec.minWorkers() == null ? OptionalInt.empty() : OptionalInt.of(spec.minWorkers()),
        inheritance.env(),
        requireNonNullElse(spec.volumes(), List.of()),
        EffectiveRunPolicy.of(spec.runPolicy(), job.getMetadata()),
        Queueing.of(
            job.getMetadata(),
            spec.runPolicy() == null ? null : spec.runPolicy().schedulingPolicy()),
        inheritance.launcherTemplate(groups));
  }

  /** The number of workers in all groups. */
  public int workers() {
    return groups.stream().mapToInt(GroupPlan::workers).sum();
  }

  public int ranks() {
    return groups.stream().mapToInt(GroupPlan::ranks).sum();
  }

  /** The group of the worker with this index. The last group also has all indexes past the end. */
  public GroupPlan groupOf(int workerIndex) {
    int end = 0;
    for (GroupPlan group : groups) {
      end += group.workers();
      if (workerIndex < end) {
        return group;
      }
    }
    return groups.getLast();
  }

  /** This plan at another size. It must have one group, as an elastic job has. */
  public JobPlan withWorkers(int count) {
    if (groups.size() > 1) {
      throw new IllegalStateException("A job of several groups has one size.");
    }
    return new JobPlan(
        identity,
        List.of(groups.getFirst().withWorkers(count)),
        minWorkers,
        env,
        volumes,
        policy,
        queueing,
        launcherTemplate);
  }

  /** Whether the job's pods outlast an attempt, after a failure or for a change of size. */
  public boolean restartsInPlace() {
    return policy.restartStrategy() == RestartStrategy.IN_PLACE || minWorkers.isPresent();
  }

  /** Whether the launcher runs a command of the user's, in place of mpiexec with the groups'. */
  public boolean launcherHasCommand() {
    return !Role.LAUNCHER.containerIn(launcherTemplate).getCommand().isEmpty();
  }

  /** The launcher's template, and then each group's. */
  public Stream<PodTemplateSpec> templates() {
    return Stream.concat(Stream.of(launcherTemplate), groups.stream().map(GroupPlan::template));
  }

  /** Whether any of the job's pods is in its node's network. */
  public boolean usesHostNetwork() {
    return hasWorkersOnHostNetwork() || Networking.onHostNetwork(launcherTemplate);
  }

  public boolean hasWorkersOnHostNetwork() {
    return groups.stream().anyMatch(group -> group.networking().host());
  }

  /** The longest that any ranks have between SIGTERM and SIGKILL when their pods are deleted. */
  public long gracePeriodSeconds() {
    return groups.stream().mapToLong(GroupPlan::gracePeriodSeconds).max().orElseThrow();
  }

  /**
   * The arguments of mpiexec in a launcher that has no command of its own. The hostfile must list
   * the workers in the order of their indexes.
   *
   * @param home the distribution's directory, for each {@code $(MUSTER_HOME)}
   */
  public List<String> mpiexecArguments(String home) {
    List<String> arguments = new ArrayList<>();
    for (GroupPlan group : groups) {
      if (groups.size() == 1) {
        arguments.add("--");
      } else {
        // The count keeps a ":" or a leading dash in the command from being read as mpiexec's own.
        arguments.addAll(
            List.of(
                "-n",
                Integer.toString(group.ranks()),
                "-argc",
                Integer.toString(group.command().size())));
      }
      group.command().forEach(word -> arguments.add(word.replace(SpecInheritance.HOME, home)));
    }
    return arguments;
  }
}
