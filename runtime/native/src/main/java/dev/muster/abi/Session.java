package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_THREAD_MULTIPLE;
import static java.util.stream.Collectors.joining;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.diagnosis.RankReport;
import dev.muster.os.ProgramThreads;
import dev.muster.rank.Rank;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one rank that this process is, between MPI_Init and MPI_Finalize. */
final class Session {
  /** The rank's threads descend from this one, and so take none of the program's signals. */
  private static final ThreadPoolExecutor STARTER =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Thread.ofPlatform().daemon().name("muster-start").factory());

  private static @Nullable Rank rank;
  private static volatile @Nullable LaunchContext launch;
  private static volatile boolean initialized;
  private static volatile boolean finalized;
  private static int threadLevel;

  private Session() {}

  /** For the thread that creates the JVM, which has all signals blocked. */
  static void prepare() {
    STARTER.prestartCoreThread();
  }

  static synchronized void start(int level) {
    if (initialized) {
      throw new CallException(ErrorClass.OTHER, "MPI_Init was called before; call it only once");
    }
    Caller.becomeMain();
    Rank started = onStarter(() -> join(level));
    Comm.WORLD.become(started.world());
    Comm.SELF.become(started.self());
    threadLevel = level;
    rank = started;
    initialized = true;
  }

  private static Rank join(int level) {
    Rank joined = Rank.ofProcess(System.getenv(), given -> launch = given, Caller.LOCATOR);
    if (level == MPI_THREAD_MULTIPLE) {
      joined.engine().enableThreads(ProgramThreads::areSeveralInC);
    }
    return joined;
  }

  private static Rank onStarter(Supplier<Rank> joining) {
    try {
      return CompletableFuture.supplyAsync(joining, STARTER).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof CallException cause ? cause : e;
    } finally {
      STARTER.shutdown();
    }
  }

  static synchronized void finish() {
    Rank ending = rank();
    Comm.SELF.attributes.deleteAll();
    Comm.WORLD.attributes.deleteAll();
    ending.finish();
    rank = null;
    finalized = true;
  }

  static Rank rank() {
    Rank current = rank;
    if (current == null) {
      throw new CallException(
          ErrorClass.OTHER, finalized ? "called after MPI_Finalize" : "called before MPI_Init");
    }
    return current;
  }

  static boolean isInitialized() {
    return initialized;
  }

  static boolean isFinalized() {
    return finalized;
  }

  static int threadLevel() {
    rank();
    return threadLevel;
  }

  /** Whether threads may call at the same time, as they may before MPI_Init. */
  static boolean isShared() {
    return rank == null || threadLevel == MPI_THREAD_MULTIPLE;
  }

  /** Ends the job, and this process. */
  static void abort(int exitCode) {
    Host.flush();
    if (rank != null) {
      rank.abort(exitCode);
    }
    Host.exit(exitCode % 256 == 0 ? 1 : exitCode);
  }

  /** Ends the job for a cause, which is printed once: by mpiexec, if that is Muster's. */
  @SuppressWarnings("SystemOut")
  static void fail(Diagnosis cause) {
    Host.flush();
    LaunchContext given = launch;
    if (given != null && given.hasAgent()) {
      given.reporter().report(new RankReport(RankReport.Kind.FAILURE, cause));
      Host.exit(1);
    }
    String who =
        given == null
            ? ""
            : "rank " + given.pmi().rank() + " on " + given.placement().host() + ": ";
    System.err.println("muster: " + who + cause.text());
    if (given != null) {
      abort(1);
    }
    Host.exit(1);
  }
}
