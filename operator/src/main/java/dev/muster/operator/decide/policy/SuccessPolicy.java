package dev.muster.operator.decide.policy;

import dev.muster.operator.state.Disruptions;
import dev.muster.operator.state.JobPod;
import dev.muster.operator.state.JobPods;
import dev.muster.operator.state.TerminationMessage;
import dev.muster.pods.LauncherPod;
import java.util.Optional;

/**
 * Decides whether an attempt has succeeded: its launcher exited with 0, and nothing interrupted it.
 */
public final class SuccessPolicy {
  private SuccessPolicy() {}

  public static boolean isMet(JobPods pods) {
    return pods.launcher()
        .filter(launcher -> launcher.exit().filter(exit -> exit.getExitCode() == 0).isPresent())
        .filter(launcher -> !wasInterrupted(launcher, pods))
        .isPresent();
  }

  /**
   * A launcher's own script may save its work on SIGTERM and exit with 0. That is no success, even
   * if mpiexec had completed, since the script may have had more to do.
   */
  private static boolean wasInterrupted(JobPod launcher, JobPods pods) {
    if (LauncherPod.runsOnlyMpiexec(launcher.pod())
        && TerminationMessage.isSuccess(launcher.terminationMessage())) {
      return false;
    }
    Optional<TerminationMessage> diagnosis =
        TerminationMessage.parse(launcher.terminationMessage());
    return Disruptions.stopped(launcher)
        || (diagnosis.filter(TerminationMessage::mayFollowFromDeletion).isPresent()
            && (!pods.complete() || pods.workers().stream().anyMatch(Disruptions::stopped)));
  }
}
