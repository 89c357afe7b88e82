package dev.muster.comm;

import dev.muster.bootstrap.Job;
import dev.muster.bootstrap.Launch;
import dev.muster.bootstrap.Placement;
import dev.muster.bootstrap.Ports;
import dev.muster.bootstrap.Wiring;
import dev.muster.collective.CollectiveKind;
import dev.muster.collective.selection.Algorithm;
import dev.muster.collective.selection.TuningTable;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.diagnosis.Locator;
import dev.muster.engine.Engine;
import dev.muster.engine.progress.IdleStrategy;
import dev.muster.engine.progress.ThreadScheduler;
import dev.muster.os.ThisHost;
import dev.muster.settings.FabricKind;
import dev.muster.settings.RankVariables;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One rank of a job, from Init to Finalize. It has no static state, so a JVM can hold many. */
public final class Rank {
  private static final long MAX_UNEXPECTED_BYTES = 256L << 20;
  private static final long MIN_CREDIT = 64 << 10;

  private final Launch launch;
  private final Wiring wiring;
  private final Shared shared;
  private final StallWatch stalls;
  private final Meetings meetings;
  private final Communicator world;
  private final Communicator self;
  private final @Nullable Communicator parent;
  private final TuningTable untuned;
  private final @Nullable Profiler profiler;
  private boolean abandoned;

  private Rank(Launch launch, long unexpectedBytes, TuningTable table, Locator locator) {
    Job job = launch.job();
    Placement placement = launch.placement();
    Settings settings = Settings.from(launch.environment());
    long credit = Math.max(MIN_CREDIT, unexpectedBytes / Math.max(1, job.size() - 1));
    this.launch = launch;
    Accord accord = new Accord(launch);
    this.wiring = Wiring.connect(launch, settings, credit);
    accord.hear();
    this.untuned = accord.fit(table);
    if (accord.isProfiled()) {
      wiring.countBytes();
    }
    int neighbours = Math.max(placement.localRanks(), wiring.shmNeighbours().size() + 1);
    IdleStrategy idleStrategy = IdleStrategy.of(neighbours, placement.cpus());
    this.shared =
        new Shared(
            new Engine(
                job.rank(),
                wiring,
                credit,
                idleStrategy,
                launch.reporter(),
                locator,
                ThreadScheduler.SYSTEM),
            new Roster(
                job.rank(), job.hosts(), wiring.shmNeighbours(), wiring.frontier().foreigners()),
            wiring.frontier(),
            untuned,
            Settings.isOn(launch.environment(), Setting.CHECK),
            locator);
    this.world = predefined(Members.world(job.size()), job.rank(), 0);
    this.self = predefined(Members.of(job.rank()), 0, Circle.CONTEXTS);
    this.meetings = new Meetings(shared.engine, new Ports(settings));
    this.stalls =
        new StallWatch(
            shared.engine.waitMonitor(), shared.roster, launch.observer(), settings.stallReport());
    stalls.start();
    if (settings.debug() > 0) {
      System.err.println(Introduction.of(job, placement.host(), wiring::fabricTo));
    }
    tune(accord.tuning(world));
    this.parent = new Spawner(launch, shared, meetings).joinParents(world);
    this.profiler = accord.isProfiled() ? new Profiler(locator, shared.engine) : null;
  }

  private Communicator predefined(Members members, int rank, int context) {
    return new Communicator(Circle.predefined(shared, members, rank, context), 0, null);
  }

  /**
   * Makes this process a rank of the job that its environment names, or rank 0 of 1.
   *
   * @param ifLaunched is called first, if a launcher started the process
   */
  public static Rank ofProcess(Map<String, String> environment, Consumer<Launch> ifLaunched) {
    return ofProcess(environment, ifLaunched, Locator.BY_STACK);
  }

  /** As above, for a program that is not in Java. */
  public static Rank ofProcess(
      Map<String, String> environment, Consumer<Launch> ifLaunched, Locator locator) {
    try {
      long unexpectedBytes = Math.min(MAX_UNEXPECTED_BYTES, Runtime.getRuntime().maxMemory() / 4);
      Launch launch = Launch.ofProcess(environment);
      if (environment.containsKey(RankVariables.PMI_FD)) {
        ifLaunched.accept(launch);
      }
      return start(launch, unexpectedBytes, TuningTable.DEFAULT, locator);
    } catch (DiagnosedException noLauncherToTell) {
      throw new CallException(ErrorClass.OTHER, noLauncherToTell.diagnosis().text());
    }
  }

  /**
   * Starts a rank, together with all others of its job.
   *
   * @param unexpectedBytes how much heap it may fill with messages that await their receives
   */
  public static Rank start(Launch launch, long unexpectedBytes) {
    return start(launch, unexpectedBytes, TuningTable.DEFAULT);
  }

  /** As {@link #start(Launch, long)}, with a table of algorithms that all ranks have alike. */
  public static Rank start(Launch launch, long unexpectedBytes, TuningTable table) {
    return start(launch, unexpectedBytes, table, Locator.BY_STACK);
  }

  private static Rank start(
      Launch launch, long unexpectedBytes, TuningTable table, Locator locator) {
    try {
      return new Rank(launch, unexpectedBytes, table, locator);
    } catch (DiagnosedException e) {
      throw launch.reporter().fail(e.diagnosis());
    }
  }

  public Communicator world() {
    return world;
  }

  public Communicator self() {
    return self;
  }

  /** Puts rows ahead of the table that the rank started with. All ranks must give the same. */
  public void tune(List<TuningTable.Row> rows) {
    shared.executions.setTable(rows.isEmpty() ? untuned : untuned.withFirst(rows));
  }

  /** What a collective of the world would use, if its operation commutes. */
  public Algorithm algorithm(CollectiveKind collective, long share) {
    return shared.executions.table().choose(collective, world.subgroup, share, true);
  }

  private List<Profile.Flow> flows() {
    List<Profile.Flow> flows = new ArrayList<>();
    shared
        .engine
        .get(_ -> wiring.bytesSent())
        .forEach(
            (peer, bytes) ->
                flows.add(
                    new Profile.Flow(
                        peer,
                        (peer < world.size() ? fabricTo(peer) : FabricKind.TCP).toString(),
                        bytes)));
    return flows;
  }

  public Requests requests() {
    return shared.requests;
  }

  public Engine engine() {
    return shared.engine;
  }

  public Meetings meetings() {
    return meetings;
  }

  public Spawner spawner() {
    return new Spawner(launch, shared, meetings);
  }

  /** The intercommunicator to the ranks that spawned this job, if any did. */
  public @Nullable Communicator parent() {
    return parent;
  }

  public Names names() {
    return new Names(launch.job().names());
  }

  public BufferedSends bufferedSends() {
    return shared.bufferedSends;
  }

  /** Null unless the rank checks its program's calls. */
  public @Nullable OpenRequests openRequests() {
    return shared.checker;
  }

  /** This rank's place in a group, or {@link Communicator#UNDEFINED}. */
  public int rankIn(Members group) {
    return group.rankOf(shared.roster.self());
  }

  /** The number of this rank's program among the job's. */
  public int application() {
    return launch.job().application();
  }

  /** The fabric that leads to another rank of the world. */
  public FabricKind fabricTo(int worldRank) {
    return wiring.fabricTo(worldRank);
  }

  /** The host's own name; or, for a worker that only acts as a host, the worker's. */
  public String processorName() {
    return launch.placement().shmScope().isEmpty() ? ThisHost.name() : launch.placement().host();
  }

  /** Asks the launcher to end the job. Ending this process is up to the caller. */
  public void abort(int exitCode) {
    try {
      launch.job().abort(exitCode);
    } catch (DiagnosedException noLauncher) {
      System.err.println("muster: abort with code " + exitCode + ". " + noLauncher.getMessage());
    }
  }

  /**
   * Finalizes. After the first barrier no rank needs another's progress, and after the launcher's
   * none is still reading, so a socket that closes before then always means a failure.
   */
  public void finish() {
    if (shared.checker != null) {
      shared.checker.report(launch.reporter());
    }
    meetings.close();
    Profile profile = profiler == null ? null : profiler.stop(launch.placement().host(), flows());
    shared.engine.beginFinalize();
    world.circle.finalizeBarrier();
    if (profile != null) {
      System.err.print(Profiler.report(world, profile));
    }
    shared.ties.finish();
    wiring.flush(shared.engine::holds);
    stalls.close();
    shared.engine.close("the rank has been finalized");
    try {
      launch.job().barrier();
      launch.job().leave();
    } catch (DiagnosedException e) {
      throw launch.reporter().fail(e.diagnosis());
    } finally {
      abandon();
    }
  }

  /** Lets go of the rank's threads, sockets and memory, with no word to the other ranks. */
  public synchronized void abandon() {
    if (!abandoned) {
      abandoned = true;
      stalls.close();
      shared.engine.close("the rank has been finalized");
      meetings.close();
      wiring.close();
      shared.executions.close();
    }
  }
}
