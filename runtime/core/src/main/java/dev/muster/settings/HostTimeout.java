package dev.muster.settings;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * How long a host may be silent, and the times that follow from that.
 *
 * @param inPod whether this is one of the operator's pods, whose next attempt waits for the limit
 */
public record HostTimeout(Duration limit, boolean inPod) {
  /** A silence is named in a warning after this long, unless it has ended the job by then. */
  public static final Duration WARNING = Duration.ofSeconds(20);

  static final String DEFAULT_IN_POD = "20";

  /** The operator gives an MPIJob's pods the first of these, and a Kubeflow job's the second. */
  private static final List<String> OPERATOR_VARIABLES =
      List.of("MUSTER_ATTEMPT", "K_MPI_JOB_ROLE");

  public static boolean isPod(Map<String, String> environment) {
    return environment.containsKey("KUBERNETES_SERVICE_HOST")
        && !Collections.disjoint(environment.keySet(), OPERATOR_VARIABLES);
  }

  /** The longest time between two signs of life on a link between mpiexec and an agent. */
  public static Duration heartbeat(Duration limit) {
    return Collections.min(List.of(Duration.ofSeconds(1), limit.dividedBy(10)));
  }

  /**
   * The silence after which an agent takes mpiexec for lost. Its ranks then get one heartbeat to
   * exit, so that they have been killed before the limit.
   */
  public static Duration ofAgent(Duration limit) {
    return limit.minus(heartbeat(limit).multipliedBy(2));
  }

  /** Whether a silence of this length is worth a warning, and has not ended the job. */
  public boolean warnsOf(Duration silence) {
    return limit.compareTo(WARNING) > 0 && silence.compareTo(WARNING) >= 0;
  }

  /** The last sentence of such a warning. */
  public String notice() {
    return "The job ends after %d s of silence (%s)."
        .formatted(limit.toSeconds(), Setting.HOST_TIMEOUT.variable());
  }
}
