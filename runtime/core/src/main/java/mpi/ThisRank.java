package mpi;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.communicator.Communicator;
import dev.muster.diagnosis.CallSiteLocator;
import dev.muster.os.ProgramThreads;
import dev.muster.rank.CallsInClasses;
import dev.muster.rank.ProgramCalls;
import dev.muster.rank.Rank;
import dev.muster.rank.WarmUp;
import dev.muster.session.Binding;
import dev.muster.session.WorldModel;
import org.jspecify.annotations.Nullable;

/**
 * The rank that this process is. The JUnit extension runs many ranks in one JVM, and so loads this
 * package once for each of them.
 */
final class ThisRank {
  static final WorldModel WORLD_MODEL = new WorldModel(new JavaBinding());

  private static @Nullable Intercomm parent;

  private ThisRank() {}

  /** Takes the place of Init for the JUnit extension, which calls it by reflection. */
  static void adopt(Rank started, boolean threads) {
    WORLD_MODEL.adopt(started, threads ? MPI.THREAD_MULTIPLE : MPI.THREAD_SERIALIZED);
  }

  /** Returns the core's object for the rank. It fails before Init and after Finalize. */
  static Rank core() {
    return WORLD_MODEL.rank();
  }

  /** Always returns the same object, so that every reference is null once it is disconnected. */
  static synchronized Intercomm parent() {
    Communicator core = core().parent();
    if (parent == null) {
      parent = new Intercomm("MPI_COMM_PARENT");
      parent.setCore(core);
    }
    return parent;
  }

  /** Describes a Java program to the core. */
  private static final class JavaBinding implements Binding {
    @Override
    public String callPrefix() {
      return "MPI.";
    }

    @Override
    public CallSiteLocator locator() {
      return CallSiteLocator.BY_STACK;
    }

    @Override
    public void launched(LaunchContext launch) {
      UncaughtExceptions.watch(launch);
    }

    @Override
    public WarmUp.Calls warmUpCalls(ProgramCalls wanted, Communicator first, Communicator second) {
      return new CommonCalls(wanted, first, second);
    }

    @Override
    public ProgramCalls programCalls() {
      return CallsInClasses.ofCallers(
          new Throwable().getStackTrace(), System.getProperty("java.class.path"));
    }

    @Override
    public boolean hasSeveralThreads() {
      return ProgramThreads.areSeveralInJava();
    }

    @Override
    public void flushOutput() {
      System.out.flush();
      System.err.flush();
    }

    /** It skips the shutdown hooks, which might wait for other ranks. */
    @Override
    public void exit(int status) {
      Runtime.getRuntime().halt(status);
    }
  }
}
