package dev.muster.session;

import static java.util.Objects.requireNonNull;

import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.bootstrap.launch.ProcessEnvironment;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.diagnosis.RankEvent;
import dev.muster.rank.Rank;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Starts and finishes the one {@link Rank} that the World Model and all sessions of a process
 * share, and that are its <em>users</em>.
 *
 * <p>Both steps involve the whole job, but a session may involve only some ranks. So a session
 * starts the rank in the background, and never finishes it. The rank finishes in {@code
 * MPI_Finalize} if no process has a session open then, and otherwise when the process exits. A
 * session that is opened after that starts a new rank.
 */
final class RankLifetime {
  private final Binding binding;
  final ProcessEnvironment environment = new ProcessEnvironment(System.getenv());

  /**
   * The rank, if it has started and has users. Every call reads it, so it is not volatile: a
   * program must order its calls after Init.
   */
  private @Nullable Rank usable;

  private volatile @Nullable LaunchContext launch;
  private volatile @Nullable Consumer<Rank> listener;
  private volatile boolean launched;
  private final AtomicInteger users = new AtomicInteger();
  private volatile boolean concurrent;

  // This object's lock guards the rest.
  private @Nullable BackgroundStart starting;
  private @Nullable Rank started;
  private int threadLevel;
  private boolean engineAllowsThreads;
  private boolean announcedSessions;
  private boolean finishesAtExit;

  RankLifetime(Binding binding) {
    this.binding = binding;
  }

  /** The rank, or null if it has no users or {@link #await} has not yet seen it start. */
  @Nullable Rank usable() {
    return usable;
  }

  boolean hasUsers() {
    return users.get() > 0;
  }

  /** Waits for a start that is under way. It returns null if the rank has no users. */
  @Nullable Rank await() {
    BackgroundStart pending;
    synchronized (this) {
      pending = users.get() > 0 ? starting : null;
    }
    Rank result = pending == null ? null : pending.await();
    synchronized (this) {
      if (pending != null && pending.equals(starting)) {
        started = result;
        starting = null;
        publish();
      }
      return usable;
    }
  }

  /** Adds the World Model as a user, and waits for all ranks of the job. */
  Rank addWorld(int level) {
    synchronized (this) {
      if (starting == null && started == null) {
        boolean again = launch != null;
        started =
            again
                ? Rank.ofLaunch(rejoin(), binding.locator(), true)
                : binding.runStartUp(() -> Rank.ofLaunch(join(), binding.locator(), false));
      }
      addUser(level);
    }
    return requireNonNull(await());
  }

  /** Warms up, unless a session may be making calls. The lock keeps a new one waiting. */
  synchronized void warmUp() {
    if (users.get() == 1) {
      requireNonNull(started).warmUp().run(binding::programCalls, binding::warmUpCalls);
    }
    requireNonNull(started).awaitOtherHosts();
  }

  /** As {@link #addWorld}, with a rank that has joined its job already. */
  synchronized void adopt(Rank rank, int level) {
    started = rank;
    launch = rank.launch();
    addUser(level);
  }

  /**
   * Adds a session as a user, and returns its level of thread support. A session that asks for none
   * gets that of the other users, or the highest if there are none.
   */
  synchronized int addSession(Optional<Integer> requested) {
    if (starting == null && started == null) {
      boolean again = launch != null;
      LaunchContext joined = again ? rejoin() : join();
      announceSessions(joined);
      if (joined.hasAgent()) {
        joined.pmi().allowAbsentRanks();
      }
      starting = new BackgroundStart(binding, joined, again);
    }
    announceSessions(launch());
    int level = requested.orElse(users.get() > 0 ? threadLevel : WorldModel.THREAD_MULTIPLE);
    // A level binds one session only, and it may be too late for a lock once another is opened.
    concurrent |= users.get() == 0;
    addUser(level);
    return level;
  }

  private LaunchContext join() {
    LaunchContext found = Rank.findLaunch(environment.forRank(), this::launched);
    launch = found;
    return found;
  }

  private void launched(LaunchContext found) {
    launch = found;
    launched = true;
    binding.launched(found);
  }

  private LaunchContext rejoin() {
    LaunchContext known = launch();
    try {
      known.pmi().rejoin();
      return known;
    } catch (DiagnosedException e) {
      throw new CallException(
          ErrorClass.OTHER,
          "this launcher does not let MPI start again after "
              + binding.callPrefix()
              + "Finalize; open the session before that call, or use Muster's mpiexec",
          e);
    }
  }

  private void announceSessions(LaunchContext joined) {
    if (!announcedSessions) {
      announcedSessions = true;
      joined.observer().send(new RankEvent.OpenedSession());
    }
  }

  private void addUser(int level) {
    if (level == WorldModel.THREAD_MULTIPLE) {
      allowThreads();
    }
    threadLevel = users.get() == 0 ? level : Math.max(threadLevel, level);
    users.incrementAndGet();
    publish();
  }

  /** It fails, and changes nothing, if the engine has no lock yet and another thread is in it. */
  private void allowThreads() {
    if (started != null && !engineAllowsThreads) {
      Rank rank = started;
      binding.startThreads(() -> rank.engine().enableThreads(binding::hasSeveralThreads));
      engineAllowsThreads = true;
    }
    concurrent = true;
  }

  private void publish() {
    if (concurrent) {
      allowThreads();
    }
    usable = users.get() > 0 ? started : null;
    tellListener();
  }

  /** It takes no lock, as Init and Finalize hold that while they wait for other ranks. */
  void whenUsable(Consumer<Rank> listener) {
    this.listener = listener;
    tellListener();
  }

  private void tellListener() {
    Consumer<Rank> told = listener;
    Rank rank = usable;
    if (told != null && rank != null) {
      told.accept(rank);
    }
  }

  /** Carries out Finalize, which waits for all other ranks. */
  void removeWorld() {
    Rank rank = requireNonNull(await());
    synchronized (this) {
      // The lock keeps a new session waiting until the rank's fate is known.
      if (users.get() == 1) {
        if (rank.finishUnlessNeeded(false)) {
          forgetRank();
        }
        removeUser();
        return;
      }
    }
    rank.finishUnlessNeeded(true);
    removeUser();
  }

  synchronized void removeUser() {
    users.decrementAndGet();
    publish();
    if (users.get() == 0 && (started != null || starting != null) && !finishesAtExit) {
      finishesAtExit = true;
      binding.atExit(this::finishAtExit);
    }
  }

  /** If a session is open, a later exit handler may still close it, and so lead here again. */
  private synchronized void finishAtExit() {
    finishesAtExit = false;
    if (users.get() == 0 && (started != null || starting != null)) {
      Rank rank = starting != null ? starting.await() : requireNonNull(started);
      forgetRank();
      binding.flushOutput(); // The wait for the other ranks may be long.
      rank.finish();
    }
  }

  private void forgetRank() {
    starting = null;
    started = null;
    engineAllowsThreads = false;
  }

  synchronized int threadLevel() {
    return threadLevel;
  }

  /** Whether threads may call at the same time, as they always may while the rank has no users. */
  boolean allowsConcurrentCalls() {
    return usable == null || concurrent;
  }

  /** What the process knows of its job. It must have had a user. */
  LaunchContext launch() {
    return requireNonNull(launch);
  }

  /** As {@link #launch}, but empty before the first user, and with no launcher. */
  Optional<LaunchContext> launcher() {
    return launched ? Optional.of(launch()) : Optional.empty();
  }
}
