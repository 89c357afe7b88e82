package dev.muster.kubeflow;

import dev.muster.kubeflow.api.KubeflowSpec.Implementation;
import dev.muster.plan.RuntimeImage;
import dev.muster.pods.WorkerAllocation;
import dev.muster.pods.template.AttemptSecret;
import dev.muster.pods.template.GpuVariable;
import dev.muster.pods.template.PodTemplateEditor;
import dev.muster.pods.template.SetupContainer;
import dev.muster.pods.template.SharedMemoryVolume;
import io.fabric8.kubernetes.api.model.Container;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Changes a Kubeflow job's pods for {@code muster.dev/bootstrap: agent}. The agent service replaces
 * sshd, and outlasts a launcher that is restarted. Muster's mpiexec replaces the image's, unless
 * the launcher's command is only in its image. The image's own launcher then reaches the agents
 * through {@code muster rsh}.
 */
final class AgentPods {
  private static final String HOSTS = "/etc/muster/hosts";
  private static final String RSH = RuntimeImage.HOME + "/lib/muster/rsh/muster-rsh";
  private static final Pattern MPIEXEC = Pattern.compile("(.*/)?mpi(exec|run)(\\.(hydra|mpich))?");

  private AgentPods() {}

  static void makeWorker(PodTemplateEditor pod, Container written) {
    int port = WorkerAllocation.DEFAULT_PORT;
    run(pod, written, "PodService", List.of(Integer.toString(port), AttemptSecret.FILE));
    pod.main.withLivenessProbe(null).withReadinessProbe(null);
    pod.addStartupProbe(port);
    // On the host's network, this keeps two workers off one node.
    pod.main.addNewPort().withContainerPort(port).endPort();
    SetupContainer.addTo(pod);
    GpuVariable.addTo(pod);
  }

  static void makeLauncher(PodTemplateEditor pod, Container written, KubeflowPlan plan) {
    if (AgentBootstrap.canWrap(written)) {
      wrapLauncher(pod, written, plan);
    } else {
      addRuntime(pod);
      useRsh(pod, plan.jobPlan().workers());
    }
    pod.set("MUSTER_BOOTSTRAP", "service");
    pod.configureMpiexec(HOSTS);
    if (AgentBootstrap.canWrap(written)) {
      SetupContainer.addTo(pod);
      GpuVariable.addTo(pod);
    }
  }

  private static void wrapLauncher(PodTemplateEditor pod, Container written, KubeflowPlan plan) {
    List<String> words = new ArrayList<>(written.getCommand());
    words.addAll(written.getArgs());
    if (plan.implementation() == Implementation.OPEN_MPI) {
      // Open MPI gives ranks only the variables that its command line names, where Hydra gives all.
      pod.set("MUSTER_ONLY_NAMED_VARIABLES", "1");
    } else if (MPIEXEC.matcher(words.getFirst()).matches()) {
      words.set(0, "mpiexec");
    }
    words.addFirst("--");
    run(pod, written, plan.launcherHasAgent() ? "PodLauncherWithAgent" : "PodLauncher", words);
    if (plan.launcherHasAgent()) {
      pod.main.addNewPort().withContainerPort(WorkerAllocation.DEFAULT_PORT).endPort();
    }
    if ("OnFailure".equals(pod.spec.getRestartPolicy())) {
      keepLastDiagnosis(pod);
    }
  }

  /** Sets what the runtime's {@code OtherLaunchers} would, if it ran before the command. */
  private static void useRsh(PodTemplateEditor pod, int workers) {
    for (String prefix : List.of("OMPI_MCA_plm_rsh_", "PRTE_MCA_plm_ssh_")) {
      pod.setIfAbsent(prefix + "agent", RSH);
      pod.setIfAbsent(prefix + "no_tree_spawn", "1");
    }
    for (String variable : List.of("HYDRA_LAUNCHER", "I_MPI_HYDRA_BOOTSTRAP")) {
      pod.setIfAbsent(variable, "rsh");
      pod.setIfAbsent(variable + "_EXEC", RSH);
    }
    String all = Integer.toString(Math.max(16, workers + 1));
    pod.setIfAbsent("OMPI_MCA_plm_rsh_num_concurrent", "16");
    pod.setIfAbsent("PRTE_MCA_plm_ssh_num_concurrent", all);
    pod.setIfAbsent("I_MPI_HYDRA_BRANCH_COUNT", all);
  }

  /**
   * Adds a preStop hook that runs the launcher's {@code LastDiagnosis}, so that the diagnosis
   * survives the pod's deletion. A hook of the user's stays.
   */
  private static void keepLastDiagnosis(PodTemplateEditor pod) {
    pod.mount(PodTemplateEditor.emptyDirectory("muster-diagnosis"), "/mnt/muster-diagnosis", false);
    if (!pod.main.hasLifecycle() || pod.main.buildLifecycle().getPreStop() == null) {
      pod.main
          .editOrNewLifecycle()
          .withNewPreStop()
          .withNewExec()
          .withCommand(RuntimeImage.command("dev.muster.launcher.LastDiagnosis"))
          .endExec()
          .endPreStop()
          .endLifecycle();
    }
  }

  /**
   * Runs a program of Muster's. An entry point that takes the command as arguments stays, since it
   * may set up the MPI's variables.
   */
  private static void run(
      PodTemplateEditor pod, Container written, String program, List<String> arguments) {
    pod.run(program, arguments);
    if (written.getCommand().isEmpty() && AgentBootstrap.argumentsAreACommand(written)) {
      pod.main
          .withArgs(Stream.concat(pod.main.getCommand().stream(), arguments.stream()).toList())
          .withCommand(List.of());
    }
    addRuntime(pod);
  }

  private static void addRuntime(PodTemplateEditor pod) {
    SharedMemoryVolume.addTo(pod);
    pod.injectRuntime();
    pod.mountSecret();
    pod.pinHostTimeout();
  }
}
