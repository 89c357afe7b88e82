package dev.muster.launcher.agent.start;

import dev.muster.launcher.os.Processes;
import dev.muster.os.OsException;

/** The agent's directory, which a rank starts in. Relative paths start where the agent did. */
public final class WorkingDirectory {
  private final String origin = Processes.directory();
  private String entered = "";

  /** Enters a path that starts at a base, or at the origin if the base is empty or missing. */
  void enter(String base, String directory) {
    boolean fromBase = !base.isEmpty() && !directory.startsWith("/") && tryToEnter(base);
    enter(fromBase ? base + "/" + directory : directory);
  }

  private boolean tryToEnter(String directory) {
    try {
      enter(directory);
      return true;
    } catch (OsException missing) {
      return false;
    }
  }

  /** An empty path is the origin. Throws {@link OsException} if it cannot be entered. */
  private void enter(String directory) {
    if (directory.equals(entered)) {
      return;
    }
    if (!entered.isEmpty() && !directory.startsWith("/")) {
      Processes.changeDirectory(origin);
      entered = "";
    }
    if (!directory.isEmpty()) {
      Processes.changeDirectory(directory);
    }
    entered = directory;
  }
}
