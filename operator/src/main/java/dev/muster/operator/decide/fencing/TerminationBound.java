package dev.muster.operator.decide.fencing;

import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.util.Optional;

/**
 * Tells by when the ranks of an unreachable pod must have ended, from what is known of the job's
 * other pods. An agent kills its ranks once it has lost mpiexec, and mpiexec ends the job once it
 * has lost an agent. So the end of one pod can force that of another.
 */
public interface TerminationBound {
  /**
   * The time from now within which a pod's ranks must be gone. It is empty if nothing proves that.
   */
  Optional<Duration> of(Pod pod);
}
