package dev.muster.pods;

import java.util.Map;

/**
 * The port and the devices that the operator allocates to one worker. The job's spec names neither.
 *
 * @param port the port that the worker's agent listens on
 * @param devices how many of each extended resource the worker's network attachments need
 */
public record WorkerAllocation(int port, Map<String, Integer> devices) {
  /** The port that a hostfile line means when it names none. */
  public static final int DEFAULT_PORT = 8680;

  /** The allocation of a worker that is on the pod network and has no attachments. */
  public static final WorkerAllocation DEFAULT = new WorkerAllocation(DEFAULT_PORT, Map.of());
}
