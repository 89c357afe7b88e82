package dev.muster.kubeflow;

import static java.util.Objects.requireNonNullElse;

import dev.muster.kubeflow.api.KubeflowSpec.Implementation;
import dev.muster.plan.JobPlan;
import dev.muster.plan.RuntimeImage;
import dev.muster.pods.Hostfile;
import dev.muster.pods.WorkerAllocation;
import dev.muster.pods.template.AttemptSecret;
import dev.muster.pods.template.PodTemplateEditor;
import dev.muster.validation.InvalidJobException;
import dev.muster.validation.Violation;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Changes a Kubeflow job's pods for {@code muster.dev/bootstrap: agent}. Muster's mpiexec replaces
 * the image's, and the agent service replaces sshd. The service outlasts a launcher that is
 * restarted, and ranks get the launcher's variables, as they do from Hydra.
 */
final class AgentBootstrap {
  private static final String ANNOTATION = "muster.dev/bootstrap";
  private static final String HOSTS = "/etc/muster/hosts";
  private static final Pattern MPIEXEC = Pattern.compile("(.*/)?mpi(exec|run)(\\.(hydra|mpich))?");

  private AgentBootstrap() {}

  static boolean isRequested(ObjectMeta job) throws InvalidJobException {
    String value =
        requireNonNullElse(job.getAnnotations(), Map.<String, String>of())
            .getOrDefault(ANNOTATION, "ssh");
    refuseIf(!value.equals("agent") && !value.equals("ssh"), "must be agent or ssh");
    return value.equals("agent");
  }

  static boolean isIn(PodSpec pod) {
    return pod.getVolumes().stream()
        .anyMatch(volume -> AttemptSecret.VOLUME.equals(volume.getName()));
  }

  /** Refuses a job that the agents could not run. */
  static void check(JobPlan plan, Implementation implementation, boolean launcherIsWorker)
      throws InvalidJobException {
    refuseIf(
        implementation == Implementation.OPEN_MPI,
        "cannot be agent for Open MPI, whose ranks need PMIx: Muster's launcher speaks PMI-1, so"
            + " each would run as a job of its own. Remove the annotation or, if the image has"
            + " Intel MPI or MPICH, say so in spec.mpiImplementation");
    refuseIf(
        launcherIsWorker,
        "cannot be agent with spec.runLauncherAsWorker, as only workers run agents. Add a worker"
            + " in its place");
    int capacity = Hostfile.capacity(plan);
    refuseIf(
        plan.workers() == 0 || plan.workers() > capacity,
        "can be agent only for 1 to " + capacity + " workers");
    refuseIf(
        plan.groups().getFirst().slotsPerWorker() == 0,
        "cannot be agent if spec.slotsPerWorker is 0");
    Container launcher = PodTemplateEditor.firstContainer(plan.launcherTemplate());
    refuseIf(
        launcher.getCommand().isEmpty() && !argumentsAreACommand(launcher),
        "cannot be agent if the launcher's command is only in its image. Write it, with mpirun, in"
            + " the template's command or args");
  }

  static void makeWorker(PodTemplateEditor pod, Container written) {
    int port = WorkerAllocation.DEFAULT_PORT;
    run(pod, written, "PodService", List.of(Integer.toString(port), AttemptSecret.FILE));
    pod.main.withLivenessProbe(null).withReadinessProbe(null);
    pod.addStartupProbe(port);
    // On the host's network, this keeps two workers off one node.
    pod.main.addNewPort().withContainerPort(port).endPort();
  }

  static void makeLauncher(PodTemplateEditor pod, Container written) {
    List<String> words = new ArrayList<>(written.getCommand());
    words.addAll(written.getArgs());
    if (MPIEXEC.matcher(words.getFirst()).matches()) {
      words.set(0, "mpiexec");
    }
    words.addFirst("--");
    run(pod, written, "PodLauncher", words);
    pod.set("MUSTER_BOOTSTRAP", "service");
    pod.configureMpiexec(HOSTS);
    if ("OnFailure".equals(pod.spec.getRestartPolicy())) {
      keepLastDiagnosis(pod);
    }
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
    if (written.getCommand().isEmpty() && argumentsAreACommand(written)) {
      pod.main
          .withArgs(Stream.concat(pod.main.getCommand().stream(), arguments.stream()).toList())
          .withCommand(List.of());
    }
    pod.injectRuntime();
    pod.mountSecret();
    pod.pinHostTimeout();
  }

  private static boolean argumentsAreACommand(Container container) {
    return !container.getArgs().isEmpty() && !container.getArgs().getFirst().startsWith("-");
  }

  private static void refuseIf(boolean wrong, String problem) throws InvalidJobException {
    if (wrong) {
      throw new InvalidJobException(
          List.of(new Violation("metadata.annotations." + ANNOTATION, problem)));
    }
  }
}
