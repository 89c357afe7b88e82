package dev.muster.pods;

import dev.muster.plan.Attempt;
import dev.muster.plan.JobPlan;
import dev.muster.plan.Role;
import dev.muster.plan.RuntimeImage;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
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
    JobPlan plan = attempt.plan();
    MPIJobPodBuilder pod = new MPIJobPodBuilder(attempt, Role.LAUNCHER, plan.launcherTemplate());
    ContainerBuilder main = pod.main;
    Container written = MPIJobPodBuilder.mainContainer(plan.launcherTemplate(), Role.LAUNCHER);

    List<String> arguments = new ArrayList<>(List.of("--"));
    if (!hasCommand(plan)) {
      arguments.addAll(List.of("mpiexec", "--"));
      JobPlan.withHome(plan.command(), RuntimeImage.HOME).stream()
          .map(word -> word.replace("$", "$$")) // The kubelet expands $(X), and turns $$ into $.
          .forEach(arguments::add);
      plan.env().stream()
          .filter(variable -> variable.getName().startsWith("MUSTER_"))
          .forEach(main::addToEnv);
    } else {
      arguments.addAll(written.getCommand());
      arguments.addAll(written.getArgs());
      main.addAllToEnv(plan.env());
      if (written.getImage() == null) {
        useJobImage(main, plan);
      }
    }
    pod.run("PodLauncher", arguments);

    pod.configureMpiexec(HOSTFILE_DIRECTORY);
    if (written.getResources() == null) {
      main.withNewResources()
          .addToRequests("cpu", new Quantity("100m"))
          .addToRequests("memory", new Quantity("128Mi"))
          .endResources();
    }
    ReportSidecar.addTo(pod);
    return pod.build(plan.identity().launcherName());
  }

  /** Whether the launcher runs its template's command, in place of mpiexec with the job's. */
  public static boolean hasCommand(JobPlan plan) {
    return !MPIJobPodBuilder.mainContainer(plan.launcherTemplate(), Role.LAUNCHER)
        .getCommand()
        .isEmpty();
  }

  /** Whether a launcher runs mpiexec on all of its workers, and nothing else. */
  public static boolean runsOnlyMpiexec(Pod launcher) {
    return main(launcher)
        .anyMatch(
            main ->
                Collections.indexOfSubList(main.getArgs(), List.of("--", "mpiexec", "--")) == 0);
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
   * Runs the launcher in the job's image, since a user's command is likely to need the user's
   * files.
   */
  private static void useJobImage(ContainerBuilder main, JobPlan plan) {
    Container worker = MPIJobPodBuilder.mainContainer(plan.workerTemplate(), Role.WORKER);
    main.withImage(plan.image().orElse(worker.getImage()));
    if (main.getImagePullPolicy() == null) {
      main.withImagePullPolicy(worker.getImagePullPolicy());
    }
    if (main.getWorkingDir() == null) {
      main.withWorkingDir(plan.workingDir().orElse(worker.getWorkingDir()));
    }
  }
}
