package dev.muster.cli.submit;

import dev.muster.cli.cluster.Kubectl;
import dev.muster.cli.cluster.KubectlProcess;
import dev.muster.cli.cluster.PodStatuses;
import dev.muster.launcher.pod.PodExec.Subcommand;
import dev.muster.plan.Role;
import java.io.IOException;
import java.util.stream.Stream;

/**
 * A container of one attempt that has a gate. The next attempt's pod has the same name, so each
 * exec names the attempt that it means.
 */
record GatedContainer(Kubectl kubectl, String pod, Role role, int attempt) {
  KubectlProcess exec(Subcommand subcommand, String... arguments) {
    Stream<String> all = Stream.concat(Stream.of(String.valueOf(attempt)), Stream.of(arguments));
    return kubectl.execInPod(pod, role, subcommand, all.toArray(String[]::new));
  }

  /** Whether the container may still have its files. It is false only if the cluster says so. */
  boolean mayStillRun() {
    try {
      return kubectl.pod(pod).filter(found -> PodStatuses.runsAndStays(found, role)).isPresent();
    } catch (IOException unknown) {
      return true;
    }
  }
}
