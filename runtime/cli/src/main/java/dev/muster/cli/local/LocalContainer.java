package dev.muster.cli.local;

import static java.util.stream.Collectors.toSet;

import dev.muster.cli.manifest.ConfigData;
import dev.muster.plan.Attempt;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Role;
import dev.muster.plan.RuntimeImage;
import dev.muster.pods.LauncherPod;
import dev.muster.pods.WorkerAllocation;
import dev.muster.pods.WorkerPod;
import dev.muster.settings.Setting;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The parts of the launcher's or a worker's container that apply without a cluster, as the
 * operator's own builders make them.
 *
 * @param words the command and the arguments of its template, not yet expanded
 */
record LocalContainer(
    List<String> words, Map<String, String> variables, Optional<String> directory, Duration grace) {
  private static final String ATTEMPT = "MUSTER_ATTEMPT";

  /** The operator's variables that apply here. Its others are about a pod's files and network. */
  private static final List<String> OPERATOR_VARIABLES =
      List.of(ATTEMPT, Setting.GRACE_PERIOD.variable());

  /** Makes the containers of one job. */
  record Factory(JobPlan plan, ConfigData config, String home, Map<String, String> inherited) {
    LocalContainer launcher() {
      LocalContainer launcher =
          of(LauncherPod.build(firstAttempt()), Role.LAUNCHER.containerIn(plan.launcherTemplate()));
      LauncherPod.groupsVariables(plan)
          .ifPresent(names -> launcher.variables().put(names.getName(), names.getValue()));
      return launcher;
    }

    LocalContainer worker(int index) {
      return of(
          WorkerPod.build(firstAttempt(), index, WorkerAllocation.DEFAULT),
          plan.groupOf(index).container());
    }

    private Attempt firstAttempt() {
      return new Attempt(plan, 1, new RuntimeImage("runtime", "Never"));
    }

    private LocalContainer of(Pod pod, Container written) {
      Container built = pod.getSpec().getContainers().getFirst();
      Set<String> names =
          Stream.concat(OPERATOR_VARIABLES.stream(), written.getEnv().stream().map(EnvVar::getName))
              .collect(toSet());
      List<EnvVar> env =
          built.getEnv().stream()
              .filter(variable -> names.contains(variable.getName()))
              .map(variable -> asExported(variable, inherited))
              .toList();
      Map<String, String> variables =
          ContainerEnvironment.of(built.edit().withEnv(env).build(), config, home, inherited);
      variables.put(Setting.IFACE.variable(), "lo");
      return new LocalContainer(
          Stream.concat(written.getCommand().stream(), written.getArgs().stream()).toList(),
          variables,
          Optional.ofNullable(built.getWorkingDir()).filter(path -> !path.isEmpty()),
          Duration.ofSeconds(pod.getSpec().getTerminationGracePeriodSeconds()));
    }
  }

  /** With no operator, the user may export the number of an attempt that resumes. */
  private static EnvVar asExported(EnvVar variable, Map<String, String> inherited) {
    return variable.getName().equals(ATTEMPT) && inherited.containsKey(ATTEMPT)
        ? new EnvVar(ATTEMPT, inherited.get(ATTEMPT), null)
        : variable;
  }
}
