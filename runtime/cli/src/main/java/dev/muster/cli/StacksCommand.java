package dev.muster.cli;

import dev.muster.api.v1.MPIJob;
import dev.muster.cli.cluster.JobState;
import dev.muster.cli.cluster.Kubectl;
import dev.muster.cli.cluster.KubectlProcess;
import dev.muster.cli.cluster.PodStatuses;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.pod.PodExec.Subcommand;
import dev.muster.plan.Role;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code muster stacks}. */
@Command(name = "stacks", description = "Show where each rank of a running MPIJob waits.")
final class StacksCommand implements Callable<Integer> {
  @Parameters(paramLabel = "JOB", description = "The job's name.")
  String job = "";

  @Mixin ClusterOptions cluster = new ClusterOptions();
  @Mixin HelpOption help = new HelpOption();

  @Override
  public Integer call() throws IOException {
    // Also accept the form that kubectl prints, such as mpijob.muster.dev/pi.
    String name = job.substring(job.indexOf('/') + 1);
    if (!name.matches("[a-z0-9][a-z0-9.-]{0,62}")) {
      throw new DiagnosedException("BadUsage", "\"" + job + "\" is not a job's name.", "");
    }
    Kubectl kubectl = cluster.kubectl();
    Optional<Pod> launcher = kubectl.launcher(name).filter(PodStatuses::launcherRuns);
    if (launcher.isEmpty()) {
      Muster.say(whyNot(name, kubectl.job(name)));
      return 1;
    }
    String pod = launcher.get().getMetadata().getName();
    try (KubectlProcess exec = kubectl.execInPod(pod, Role.LAUNCHER, Subcommand.STACKS)) {
      exec.endInput();
      long bytes = exec.stdout().transferTo(System.out);
      exec.awaitSuccess();
      if (bytes == 0) {
        Muster.say("no ranks of " + name + " are running: they have yet to start, or have ended.");
        return 1;
      }
    }
    System.out.println();
    return 0;
  }

  private static String whyNot(String name, Optional<MPIJob> job) {
    return job.map(
            found -> name + " is not running. " + JobState.of(found).whyNotRunning().orElse(""))
        .orElse("this namespace has no running job " + name + ". Name another with -n.")
        .strip();
  }
}
