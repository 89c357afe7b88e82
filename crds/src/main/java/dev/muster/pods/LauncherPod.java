package dev.muster.pods;

import static java.util.stream.Collectors.joining;

import dev.muster.plan.Attempt;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Role;
import dev.muster.plan.RuntimeImage;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Builds the launcher's pod, which waits for the hostfile and then runs mpiexec or the template's
 * own command.
 */
public final class LauncherPod {
  /** The variable by which {@code muster submit} has a container wait for it. */
  private static final String SUBMIT_VARIABLE = "MUSTER_SUBMIT_GATE";

  private static final String HOSTFILE_DIRECTORY = "/etc/mpi";

  private LauncherPod() {}

  public static Pod build(Attempt attempt) {
    return build(attempt, Map.of());
  }

  /** Builds the pod for a namespace whose quota demands limits. A template's own resources stay. */
  public static Pod buildWithLimits(Attempt attempt) {
    return build(attempt, Map.of("cpu", new Quantity("500m"), "memory", new Quantity("512Mi")));
  }

  private static Pod build(Attempt attempt, Map<String, Quantity> limits) {
    JobPlan plan = attempt.plan();
    MPIJobPodBuilder pod =
        new MPIJobPodBuilder(
            attempt, Role.LAUNCHER, Role.LAUNCHER.toString(), plan.launcherTemplate());
    ContainerBuilder main = pod.main;
    Container written = Role.LAUNCHER.containerIn(plan.launcherTemplate());

    List<String> arguments = new ArrayList<>(List.of("--"));
    if (!plan.launcherHasCommand()) {
      arguments.add("mpiexec");
      plan.mpiexecArguments(RuntimeImage.HOME).stream()
          .map(word -> word.replace("$", "$$")) // The kubelet expands $(X), and turns $$ into $.
          .forEach(arguments::add);

    } else {
      arguments.addAll(written.getCommand());
      arguments.addAll(written.getArgs());
    }
    pod.run("PodLauncher", arguments);

    pod.configureMpiexec(HOSTFILE_DIRECTORY);
    if (plan.restartsInPlace()) {
      LauncherInstruction.addTo(pod, HOSTFILE_DIRECTORY);
    }
    groupsVariables(plan).ifPresent(main::addToEnv);
    if (written.getResources() == null) {
      main.withNewResources()
          .addToRequests("cpu", new Quantity("100m"))
          .addToRequests("memory", new Quantity("128Mi"))
          .addToLimits(limits)
          .endResources();
    }
    ReportSidecar.addTo(pod);
    return pod.build(plan.identity().launcherName());
  }

  /** Whether a launcher runs mpiexec on all of its workers, and nothing else. */
  public static boolean runsOnlyMpiexec(Pod launcher) {
    return main(launcher)
        .map(main -> main.getArgs().stream().limit(5).collect(joining(" ")))
        .anyMatch(
            start ->
                start.startsWith("-- mpiexec -- ") || start.matches("-- mpiexec -n [0-9]+ -argc"));
  }

  /** Whether a launcher waits for {@code muster submit}, before its job and after it. */
  public static boolean waitsForSubmit(Pod launcher) {
    return main(launcher)
        .flatMap(main -> main.getEnv().stream())
        .anyMatch(variable -> SUBMIT_VARIABLE.equals(variable.getName()));
  }

  private static Stream<Container> main(Pod launcher) {
    return launcher.getSpec().getContainers().stream()
        .filter(container -> container.getName().equals(Role.LAUNCHER.toString()));
  }

  /**
   * The setting that keeps mpiexec from sending its own values of the variables that groups set.
   */
  public static Optional<EnvVar> groupsVariables(JobPlan plan) {
    String names =
        plan.groups().stream()
            .flatMap(group -> group.ownVariables().stream())
            .distinct()
            .sorted()
            .collect(joining(","));
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(new EnvVar("MUSTER_UNSENT_VARIABLES", names, null));
  }
}
