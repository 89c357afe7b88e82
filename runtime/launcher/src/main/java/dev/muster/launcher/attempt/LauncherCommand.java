package dev.muster.launcher.attempt;

import dev.muster.launcher.os.Signal;
import java.util.OptionalInt;

/** A launcher's command that has started. Only the thread of the attempt's runner uses it. */
interface LauncherCommand {
  /** Returns the exit code as a shell gives it, once the command has ended. */
  OptionalInt exitCode();

  /** Whether anything that the command started is left, and may be using its grace period. */
  boolean hasProcesses();

  /** Asks the command to end. */
  void stop(Signal signal);

  /** Passes on SIGUSR1, or a signal that the launcher gets after its first. */
  void forward(Signal signal);

  /** Ends what is left, and waits for that. */
  void kill() throws InterruptedException;
}
