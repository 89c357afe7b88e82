package dev.muster.launcher.agent;

import dev.muster.launcher.os.Processes;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.os.SignalHandlers;
import dev.muster.launcher.output.Messages;
import dev.muster.os.OsException;
import java.util.List;
import java.util.function.Consumer;

/** What every process of an agent does in the same way, whichever calls it serves. */
public final class AgentProcess {
  public static final String NAME = "muster agent";

  private AgentProcess() {}

  public static void onTerminationSignal(Consumer<Signal> action) {
    for (Signal signal : List.of(Signal.TERM, Signal.INT, Signal.HUP)) {
      SignalHandlers.handle(signal, () -> action.accept(signal));
    }
    // A batch scheduler sends SIGUSR1 to all processes of a job, but it is meant for the ranks.
    SignalHandlers.handle(Signal.USR1, () -> {});
  }

  public static void log(String line) {
    Messages.print(NAME, line);
  }

  /** Returns to the agent's own directory, which an earlier call may have left. */
  public static void enter(String directory) {
    try {
      if (!directory.equals(Processes.directory())) {
        Processes.changeDirectory(directory);
      }
    } catch (OsException gone) {
      log("Cannot enter " + directory + ": " + gone.getMessage() + ". Ranks start in /.");
      Processes.changeDirectory("/");
    }
  }
}
