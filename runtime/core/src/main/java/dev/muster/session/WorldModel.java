package dev.muster.session;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.rank.Rank;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The state of a process before, between and after {@code MPI_Init} and {@code MPI_Finalize}, which
 * MPI 4 calls the World Model. Between the two calls the process is one {@link Rank}. A binding
 * holds one instance.
 */
public final class WorldModel {
  // The levels of thread support.
  public static final int THREAD_SINGLE = 0;
  public static final int THREAD_FUNNELED = 1;
  public static final int THREAD_SERIALIZED = 2;
  public static final int THREAD_MULTIPLE = 3;

  private final Binding binding;

  /** Every call reads it, so it is not volatile: a program must order its calls after Init. */
  private @Nullable Rank rank;

  private volatile @Nullable LaunchContext launch;
  private volatile @Nullable Thread mainThread;
  private volatile int threadLevel;
  private volatile boolean finalized;

  public WorldModel(Binding binding) {
    this.binding = binding;
  }

  /** Joins the job that the environment names, or becomes rank 0 of 1. */
  public synchronized void init(int threadLevel) {
    if (isInitialized()) {
      throw new CallException(
          ErrorClass.OTHER, binding.callPrefix() + "Init was called before; call it only once");
    }
    publish(binding.runStartUp(() -> join(threadLevel)), threadLevel);
  }

  /** Works like {@link #init}, with a rank that has joined its job already. */
  public synchronized void adopt(Rank started, int threadLevel) {
    publish(allowThreads(started, threadLevel), threadLevel);
  }

  private Rank join(int threadLevel) {
    return allowThreads(
        Rank.ofProcess(System.getenv(), this::launched, binding.locator()), threadLevel);
  }

  private void launched(LaunchContext launch) {
    this.launch = launch;
    binding.launched(launch);
  }

  private Rank allowThreads(Rank started, int threadLevel) {
    if (threadLevel == THREAD_MULTIPLE) {
      started.engine().enableThreads(binding::hasSeveralThreads);
    }
    return started;
  }

  /** The main thread is written last, so a thread that sees MPI as initialized sees the rank. */
  private void publish(Rank started, int threadLevel) {
    this.threadLevel = threadLevel;
    rank = started;
    mainThread = Thread.currentThread();
  }

  /** Carries out Finalize, which waits for all other ranks. */
  public synchronized void finish() {
    rank().finish();
    rank = null;
    finalized = true;
  }

  /**
   * The rank that this process is.
   *
   * @throws CallException before Init and after Finalize
   */
  public Rank rank() {
    Rank current = rank;
    if (current == null) {
      throw notActive();
    }
    return current;
  }

  /**
   * It is a method of its own, so that {@link #rank} is small enough for the first-tier compiler to
   * inline.
   */
  private CallException notActive() {
    String prefix = binding.callPrefix();
    return new CallException(
        ErrorClass.OTHER,
        finalized ? "called after " + prefix + "Finalize" : "called before " + prefix + "Init");
  }

  /** Whether Init has returned. It stays true after Finalize. */
  public boolean isInitialized() {
    return mainThread != null;
  }

  public boolean isFinalized() {
    return finalized;
  }

  /** Whether the process is between Init and Finalize. */
  public boolean isActive() {
    return isInitialized() && !finalized;
  }

  /** The level of thread support that Init was given. */
  public int threadLevel() {
    rank();
    return threadLevel;
  }

  /** Whether this thread is the one that called Init. */
  public boolean isMainThread() {
    return Thread.currentThread().equals(mainThread);
  }

  /** Whether threads may call at the same time, as they always may before Init. */
  public boolean allowsConcurrentCalls() {
    return rank == null || threadLevel == THREAD_MULTIPLE;
  }

  /** What the launcher gave this process. It is empty before Init, and with no launcher. */
  public Optional<LaunchContext> launch() {
    return Optional.ofNullable(launch);
  }

  /** Asks the launcher to end the job, and ends this process with a status that is not 0. */
  public void abort(int errorCode) {
    binding.flushOutput();
    Rank current = rank;
    if (current != null) {
      current.abort(errorCode);
    }
    binding.exit(errorCode % 256 == 0 ? 1 : errorCode);
  }

  public Binding binding() {
    return binding;
  }
}
