package dev.muster.launcher.attempt;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * What one attempt runs, and where.
 *
 * @param command the launcher's; one that begins with mpiexec or mpirun runs inside this process
 * @param environment that of the command
 * @param hostfile the text that lists the workers
 * @param variables what to set on top of the command's environment, and of each worker's
 * @param grace how long the ranks and the command may take to exit when they are stopped
 */
public record Attempt(
    List<String> command,
    Map<String, String> environment,
    String hostfile,
    Map<String, String> variables,
    Duration grace) {
  /** Holds the attempt's number, from 1. */
  public static final String NUMBER_VARIABLE = "MUSTER_ATTEMPT";

  /** Whether the command is one call of Muster's mpiexec, and nothing else. */
  boolean isMpiexec() {
    return command.getFirst().equals("mpiexec") || command.getFirst().equals("mpirun");
  }
}
