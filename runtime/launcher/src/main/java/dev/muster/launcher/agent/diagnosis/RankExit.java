package dev.muster.launcher.agent.diagnosis;

import dev.muster.launcher.os.Processes.Exit;
import dev.muster.launcher.pmi.PmiSession.Phase;

/**
 * What an agent knows about a rank that has ended.
 *
 * @param phase how far the rank had got in MPI
 * @param stdout the end of its stdout, where a JVM describes its crash
 * @param stderr the end of its stderr
 * @param outOfMemory whether the kernel has killed a process of the job for lack of memory
 */
public record RankExit(Exit exit, Phase phase, String stdout, String stderr, boolean outOfMemory) {
  /** A shell reports a signal as this plus the signal's number. */
  private static final int SIGNAL_EXIT_BASE = 128;

  /** The signal that killed the rank or, if a shell wraps it, may have killed its program. */
  int signal() {
    return exit.signal() != 0 ? exit.signal() : Math.max(0, exit.code() - SIGNAL_EXIT_BASE);
  }

  int exitCode() {
    return exit.signal() != 0 ? SIGNAL_EXIT_BASE + exit.signal() : Math.max(1, exit.code());
  }
}
