package dev.muster.session;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.bootstrap.launch.ProcessEnvironment;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.group.ProcessGroup;
import dev.muster.rank.Rank;
import dev.muster.settings.MemoryKinds;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The state of a process before, between and after {@code MPI_Init} and {@code MPI_Finalize}, which
 * MPI 4 calls the World Model. It shares the process's {@link Rank} with every {@link OpenSession}.
 * A binding holds one instance.
 */
public final class WorldModel {
  // The levels of thread support.
  public static final int THREAD_SINGLE = 0;
  public static final int THREAD_FUNNELED = 1;
  public static final int THREAD_SERIALIZED = 2;
  public static final int THREAD_MULTIPLE = 3;

  private final Binding binding;
  private final RankLifetime lifetime;

  private volatile @Nullable Thread mainThread;
  private volatile int threadLevel;
  private volatile boolean finalized;

  public WorldModel(Binding binding) {
    this.binding = binding;
    this.lifetime = new RankLifetime(binding);
  }

  /** Joins the job that the environment names, or becomes rank 0 of 1. */
  public synchronized void init(int threadLevel) {
    if (isInitialized()) {
      throw new CallException(
          ErrorClass.OTHER, binding.callPrefix() + "Init was called before; call it only once");
    }
    int absent = lifetime.addWorld(threadLevel).firstAbsentRank();
    if (absent >= 0) {
      String evidence = "Rank " + absent + " has exited without calling MPI_Init.";
      throw lifetime
          .launch()
          .reporter()
          .fail(new Diagnosis("InitMissing", evidence, "Call it in every rank."));
    }
    lifetime.warmUp();
    publish(threadLevel);
  }

  /** Works like {@link #init}, with a rank that has joined its job already. */
  public synchronized void adopt(Rank started, int threadLevel) {
    lifetime.adopt(started, threadLevel);
    publish(threadLevel);
  }

  /** The main thread is written last, so a thread that sees MPI as initialized sees the rank. */
  private void publish(int threadLevel) {
    this.threadLevel = threadLevel;
    mainThread = Thread.currentThread();
  }

  /** Carries out Finalize, which waits for all other ranks. */
  public synchronized void finish() {
    checkWorld();
    lifetime.removeWorld();
    finalized = true;
  }

  /**
   * The rank that this process is. If a session is still starting it, this waits.
   *
   * @throws CallException before Init and after Finalize, unless a session is open
   */
  public Rank rank() {
    Rank current = lifetime.usable();
    return current != null ? current : awaitRank();
  }

  /**
   * It is a method of its own, so that {@link #rank} is small enough for the first-tier compiler to
   * inline.
   */
  private Rank awaitRank() {
    Rank started = lifetime.await();
    if (started == null) {
      throw notActive();
    }
    return started;
  }

  /** Fails as {@link #rank} does, but never waits. */
  public void checkActive() {
    if (lifetime.usable() == null && !lifetime.hasUsers()) {
      throw notActive();
    }
  }

  /** Fails before Init and after Finalize, even if a session is open. */
  public void checkWorld() {
    if (!isInitialized() || finalized) {
      throw notActive();
    }
  }

  private CallException notActive() {
    String prefix = binding.callPrefix();
    return new CallException(
        ErrorClass.OTHER,
        finalized ? "called after " + prefix + "Finalize" : "called before " + prefix + "Init");
  }

  /** {@code MPI_Group_rank}, which waits for no other process. */
  public int rankIn(ProcessGroup group) {
    checkActive();
    return group.rankOf(lifetime.launch().pmi().rank());
  }

  /** The value of {@code mpi_memory_alloc_kinds}, unless a session asks for another. */
  public String memoryKinds() {
    checkActive();
    return MemoryKinds.granted(
        Settings.value(lifetime.launch().environment(), Setting.MEMORY_ALLOC_KINDS));
  }

  /** The variables with which the rank starts. */
  public ProcessEnvironment environment() {
    return lifetime.environment;
  }

  /**
   * Gives the tool interface each rank that is usable, now or later, and perhaps more than once.
   */
  public void whenUsable(Consumer<Rank> listener) {
    lifetime.whenUsable(listener);
  }

  RankLifetime lifetime() {
    return lifetime;
  }

  /** Whether Init has returned. It stays true after Finalize. */
  public boolean isInitialized() {
    return mainThread != null;
  }

  public boolean isFinalized() {
    return finalized;
  }

  /** Whether the process is between Init and Finalize, or has a session open. */
  public boolean isActive() {
    return lifetime.hasUsers();
  }

  /** The level of thread support that Init was given, or else the highest of any session. */
  public int threadLevel() {
    checkActive();
    return isInitialized() && !finalized ? threadLevel : lifetime.threadLevel();
  }

  /** Whether this thread is the one that called Init. */
  public boolean isMainThread() {
    return Thread.currentThread().equals(mainThread);
  }

  /** Whether threads may call at the same time, as they always may before Init. */
  public boolean allowsConcurrentCalls() {
    return lifetime.allowsConcurrentCalls();
  }

  /** What the launcher gave this process. It is empty before Init, and with no launcher. */
  public Optional<LaunchContext> launch() {
    return lifetime.launcher();
  }

  /** Asks the launcher to end the job, and ends this process with a status that is not 0. */
  public void abort(int errorCode) {
    binding.flushOutput();
    if (isActive()) {
      Rank.abort(lifetime.launch(), errorCode);
    }
    binding.exit(errorCode % 256 == 0 ? 1 : errorCode);
  }

  public Binding binding() {
    return binding;
  }
}
