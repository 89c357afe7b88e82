package dev.muster.session;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.communicator.Communicator;
import dev.muster.diagnosis.CallSiteLocator;
import dev.muster.rank.ProgramCalls;
import dev.muster.rank.Rank;
import dev.muster.rank.WarmUp;
import java.util.function.Supplier;

/** What the {@link WorldModel} needs to know of a language binding, and of its process. */
public interface Binding {
  /** What comes before a function's name in messages, such as {@code MPI_}. */
  String callPrefix();

  /** Finds the call and the source line at which a thread of the program is. */
  CallSiteLocator locator();

  /** Starts the rank on the thread that the library's own threads are to inherit from. */
  default Rank runStartUp(Supplier<Rank> startUp) {
    return startUp.get();
  }

  /** As {@link #runStartUp}, but returns at once. */
  default void beginStartUp(Runnable startUp) {
    Thread.ofPlatform().daemon().name("muster-start").start(startUp);
  }

  /** Has an action run once when the process exits, or now if it is too late to arrange that. */
  default void atExit(Runnable action) {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(action, "muster-finalize"));
    } catch (IllegalStateException exiting) {
      action.run();
    }
  }

  /** Runs an action that starts threads of the library from a thread of the program. */
  default void startThreads(Runnable action) {
    action.run();
  }

  /** Called before the rank joins its job, if a launcher started the process. */
  default void launched(LaunchContext launch) {}

  /** Returns its common calls on these two communicators, with which Init warms up. */
  WarmUp.Calls warmUpCalls(ProgramCalls wanted, Communicator first, Communicator second);

  /** Finds out which calls the program may make. The thread that is in Init calls this. */
  default ProgramCalls programCalls() {
    return ProgramCalls.ANY;
  }

  /** Whether the program has more than one thread of its own at this moment. */
  boolean hasSeveralThreads();

  /** Writes out what the program has printed into its buffers. */
  void flushOutput();

  /** Ends the process, and does not return. */
  void exit(int status);
}
