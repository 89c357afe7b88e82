package dev.muster.launcher.service;

import dev.muster.launcher.os.Signal;
import dev.muster.launcher.protocol.ControlReceiver;

/** What serves one connection of mpiexec or {@code muster rsh}. None of its methods blocks. */
interface Call extends ControlReceiver {
  /** Passes on a signal that the agent has got. The call's processes get their grace period. */
  void terminate(Signal signal);

  /** Ends the call as if its link were lost, and closes that link. */
  void abort(String cause);
}
