package dev.muster.launcher.agent;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.settings.HostTimeout;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * Refuses a lease that is longer than the host timeout of a worker's pod. The operator starts the
 * next attempt once that timeout has passed, and it cannot see a longer one that the launcher's
 * command sets.
 */
final class PodLeaseCheck {
  private PodLeaseCheck() {}

  /**
   * Returns a failure if the lease that mpiexec asks for is longer than the agent's own environment
   * allows.
   */
  static Optional<JobFailure> refusal(
      String host, Map<String, String> environment, Duration lease) {
    if (!HostTimeout.isPod(environment)) {
      return Optional.empty();
    }
    Duration own;
    try {
      own = Settings.hostTimeout(environment).limit();
    } catch (DiagnosedException wrong) {
      return Optional.of(JobFailure.ofHost(host, wrong.diagnosis()));
    }
    if (lease.compareTo(own) <= 0) {
      return Optional.empty();
    }
    String evidence =
        "%s is %d for mpiexec but %d in the pod %s, whose ranks could then outlive their attempt."
            .formatted(Setting.HOST_TIMEOUT.variable(), lease.toSeconds(), own.toSeconds(), host);
    String remedy = "Set it in the env of the launcher and the workers, and not in a command.";
    return Optional.of(JobFailure.ofHost(host, new Diagnosis("BadSetting", evidence, remedy)));
  }
}
