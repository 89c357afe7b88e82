package dev.muster.launcher.os;

import dev.muster.os.Libc;
import java.util.concurrent.Semaphore;
import sun.misc.SignalHandler;

/** Catches signals. The JDK's only way to do so is {@code sun.misc.Signal}, which it supports. */
public final class SignalHandlers {
  /** It is no lambda, because a start-up cache cannot hold one of this interface. */
  private record Handler(Runnable action) implements SignalHandler {
    @Override
    public void handle(sun.misc.Signal signal) {
      action.run();
    }
  }

  private SignalHandlers() {}

  /** Runs the action, on a thread of its own, whenever the signal arrives. */
  public static void handle(Signal signal, Runnable action) {
    install(signal, new Handler(action));
  }

  /** Does what {@link #handle} does, unless this process was started with the signal ignored. */
  public static void handleUnlessIgnored(Signal signal, Runnable action) {
    if (SignalHandler.SIG_IGN.equals(install(signal, new Handler(action)))) {
      ignore(signal);
    }
  }

  public static void ignore(Signal signal) {
    install(signal, SignalHandler.SIG_IGN);
  }

  /** Stops this process, whatever handles SIGTSTP, and returns on SIGCONT. */
  public static void stopUntilContinued() {
    if (ProcessHandle.current().pid() == 1) {
      // The first process of a container cannot stop itself, so only this thread waits.
      Semaphore continued = new Semaphore(0);
      SignalHandler handler = install(Signal.CONT, new Handler(continued::release));
      continued.acquireUninterruptibly();
      install(Signal.CONT, handler);
    } else if (Processes.mayBeInOrphanedGroup()) {
      Libc.call("raise", Signal.STOP.number()); // There the kernel discards SIGTSTP.
    } else {
      SignalHandler handler = install(Signal.TSTP, SignalHandler.SIG_DFL);
      Libc.call("raise", Signal.TSTP.number());
      install(Signal.TSTP, handler);
    }
  }

  /** Returns the handler that it replaces. */
  private static SignalHandler install(Signal signal, SignalHandler handler) {
    return sun.misc.Signal.handle(new sun.misc.Signal(signal.name()), handler);
  }
}
