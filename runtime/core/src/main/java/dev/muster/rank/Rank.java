package dev.muster.rank;

import dev.muster.bootstrap.fabrics.FabricSelector;
import dev.muster.bootstrap.fabrics.WarmUpFabrics;
import dev.muster.bootstrap.launch.LaunchContext;
import dev.muster.bootstrap.launch.PlacementHints;
import dev.muster.bootstrap.pmi.Pmi;
import dev.muster.bootstrap.remote.InterJobFabric;
import dev.muster.bootstrap.remote.OpenPorts;
import dev.muster.check.OpenRequests;
import dev.muster.collective.CollectiveKind;
import dev.muster.collective.selection.Algorithm;
import dev.muster.collective.selection.TuningTable;
import dev.muster.communicator.Communicator;
import dev.muster.communicator.GroupCommunicators;
import dev.muster.communicator.RemoteConnections;
import dev.muster.context.CommunicatorContext;
import dev.muster.context.ContextIds;
import dev.muster.context.PeerLocations;
import dev.muster.context.RankResources;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.CallSiteLocator;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.dynamic.NamePublisher;
import dev.muster.dynamic.PortConnector;
import dev.muster.dynamic.Spawner;
import dev.muster.engine.Engine;
import dev.muster.engine.progress.IdleStrategy;
import dev.muster.engine.progress.ThreadScheduler;
import dev.muster.group.GroupConstructors;
import dev.muster.group.ProcessGroup;
import dev.muster.os.ThisHost;
import dev.muster.pointtopoint.BufferedSends;
import dev.muster.profile.Profile;
import dev.muster.profile.Profiler;
import dev.muster.request.Requests;
import dev.muster.settings.FabricKind;
import dev.muster.settings.RankVariables;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The library's instance in one process, from Init to Finalize. Its constructor shows the steps of
 * Init in order, and {@link #finish} those of Finalize. It has no static state, so a test can run
 * many ranks in one JVM.
 */
public final class Rank {
  private static final long MAX_UNEXPECTED_BYTES = 256L << 20;
  private static final long MIN_CREDIT = 64 << 10;

  private final LaunchContext launch;
  private final BitSet absent;
  private final FabricSelector fabricSelector;
  private final RankResources resources;
  private final StallReporter stallReporter;
  private final PortConnector portConnector;
  private final BufferedSends bufferedSends;
  private final Communicator world;
  private final Communicator self;
  private final @Nullable Communicator parent;
  private final TuningTable defaultAlgorithms;
  private final @Nullable Profiler profiler;
  private final WarmUp warmUp;
  private boolean awaitsOtherHosts;
  private boolean abandoned;

  private Rank(
      LaunchContext launch,
      long unexpectedBytes,
      TuningTable table,
      CallSiteLocator locator,
      boolean again) {
    Pmi pmi = launch.pmi();
    PlacementHints placement = launch.placement();
    Settings settings = Settings.from(launch.environment());
    long credit = Math.max(MIN_CREDIT, unexpectedBytes / Math.max(1, pmi.size() - 1));
    this.launch = launch;

    // Find the other ranks and the fabrics to them. Rank 0's settings travel with the same barrier.
    JobWideSettings jobWide = new JobWideSettings(launch);
    this.fabricSelector = FabricSelector.connect(launch, settings, credit);
    this.absent = pmi.absent();
    jobWide.receive(absent);
    this.defaultAlgorithms = jobWide.adaptToPlacement(table);
    if (jobWide.isProfiled()) {
      fabricSelector.countBytes();
    }

    // Start the engine on those fabrics.
    int ranksOnHost = Math.max(placement.localRanks(), fabricSelector.shmNeighbours().size() + 1);
    IdleStrategy idleStrategy = IdleStrategy.of(ranksOnHost, placement.cpus());
    Engine engine =
        new Engine(
            pmi.rank(),
            fabricSelector,
            credit,
            idleStrategy,
            launch.reporter(),
            locator,
            ThreadScheduler.SYSTEM);

    // Make COMM_WORLD and COMM_SELF.
    InterJobFabric interJobFabric = fabricSelector.interJobFabric();
    int[] hosts = pmi.hosts();
    PeerLocations peers =
        new PeerLocations(
            pmi.rank(), hosts, fabricSelector.shmNeighbours(), interJobFabric.remotePeers());
    boolean checked = Settings.isOn(launch.environment(), Setting.CHECK);
    this.resources =
        RankResources.create(engine, peers, interJobFabric, defaultAlgorithms, checked, locator);
    this.bufferedSends = new BufferedSends(engine);
    ProcessGroup all = ProcessGroup.world(pmi.size());
    ProcessGroup present =
        absent.isEmpty() ? all : GroupConstructors.exclude(all, absent.stream().toArray());
    this.world = predefined(present, present.rankOf(pmi.rank()), ContextIds.WORLD);
    this.self = predefined(ProcessGroup.of(pmi.rank()), 0, ContextIds.SELF);

    this.portConnector = new PortConnector(engine, new OpenPorts(settings), launch.environment());
    this.stallReporter =
        new StallReporter(engine.waitMonitor(), peers, launch.observer(), settings.stallReport());
    stallReporter.start();
    if (settings.debug() > 0) {
      System.err.println(DebugLine.of(pmi, placement.host(), fabricSelector::fabricTo));
    }

    boolean warmsUp =
        pmi.size() > 1
            && ranksOnHost <= placement.cpus()
            && !jobWide.isProfiled()
            && Settings.isOn(launch.environment(), Setting.WARM_UP);
    this.warmUp =
        new WarmUp(resources, new WarmUpFabrics(fabricSelector, settings, pmi.rank()), warmsUp);
    for (int host : hosts) {
      awaitsOtherHosts |= host != hosts[0];
    }

    // These last steps may send messages: rank 0's tuning file, and a spawned job's connection.
    tune(jobWide.tuning(world));
    this.parent = again ? null : new Spawner(launch, resources, portConnector).joinParents(world);
    this.profiler = jobWide.isProfiled() ? new Profiler(locator, engine) : null;
  }

  private Communicator predefined(ProcessGroup members, int rank, int contextId) {
    return Communicator.predefined(
        CommunicatorContext.predefined(resources, members, rank, contextId), bufferedSends);
  }

  /**
   * Makes this process a rank of the job that its environment names, or rank 0 of 1.
   *
   * @param ifLaunched is called first, if a launcher started the process
   */
  public static Rank ofProcess(
      Map<String, String> environment, Consumer<LaunchContext> ifLaunched) {
    return ofLaunch(findLaunch(environment, ifLaunched), CallSiteLocator.BY_STACK, false);
  }

  /** The first step of {@link #ofProcess}, which waits for no other rank. */
  public static LaunchContext findLaunch(
      Map<String, String> environment, Consumer<LaunchContext> ifLaunched) {
    try {
      LaunchContext launch = LaunchContext.ofProcess(environment);
      if (environment.containsKey(RankVariables.PMI_FD)) {
        ifLaunched.accept(launch);
      }
      return launch;
    } catch (DiagnosedException noLauncherToTell) {
      throw new CallException(ErrorClass.OTHER, noLauncherToTell.diagnosis().text());
    }
  }

  /**
   * The second step of {@link #ofProcess}.
   *
   * @param again whether this process has had a rank before, which has finished
   */
  public static Rank ofLaunch(LaunchContext launch, CallSiteLocator locator, boolean again) {
    long unexpectedBytes = Math.min(MAX_UNEXPECTED_BYTES, Runtime.getRuntime().maxMemory() / 4);
    return start(launch, unexpectedBytes, TuningTable.DEFAULT, locator, again);
  }

  /**
   * Starts a rank, together with all others of its job.
   *
   * @param unexpectedBytes how much heap it may fill with messages that await their receives
   */
  public static Rank start(LaunchContext launch, long unexpectedBytes) {
    return start(launch, unexpectedBytes, TuningTable.DEFAULT);
  }

  /**
   * As {@link #start(LaunchContext, long)}, with a table of algorithms that all ranks have alike.
   */
  public static Rank start(LaunchContext launch, long unexpectedBytes, TuningTable table) {
    return start(launch, unexpectedBytes, table, CallSiteLocator.BY_STACK, false);
  }

  private static Rank start(
      LaunchContext launch,
      long unexpectedBytes,
      TuningTable table,
      CallSiteLocator locator,
      boolean again) {
    try {
      return new Rank(launch, unexpectedBytes, table, locator, again);
    } catch (DiagnosedException e) {
      throw launch.reporter().fail(e.diagnosis());
    }
  }

  /** All ranks of the job, apart from any that are {@linkplain #firstAbsentRank absent}. */
  public Communicator world() {
    return world;
  }

  public WarmUp warmUp() {
    return warmUp;
  }

  /**
   * Ends the start of a job on several hosts, whose ranks take unequal times to warm up. The first
   * message would otherwise wait for the slowest. It goes through the launcher, and so connects to
   * no peer. If one rank calls it, all must, and only a rank's first call waits.
   */
  public void awaitOtherHosts() {
    if (awaitsOtherHosts) {
      awaitsOtherHosts = false;
      try {
        launch.pmi().barrier();
      } catch (DiagnosedException e) {
        throw launch.reporter().fail(e.diagnosis());
      }
    }
  }

  public Communicator self() {
    return self;
  }

  /**
   * Puts rows in front of the tuning table that the rank started with. All ranks must give the same
   * rows.
   */
  public void tune(List<TuningTable.Row> rows) {
    resources
        .executions()
        .setTable(rows.isEmpty() ? defaultAlgorithms : defaultAlgorithms.withFirst(rows));
  }

  /** The algorithm that a collective on the world would use, if its operation commutes. */
  public Algorithm algorithm(CollectiveKind collective, long share) {
    return resources.executions().table().choose(collective, world.state().subgroup(), share, true);
  }

  private List<Profile.Flow> flows() {
    List<Profile.Flow> flows = new ArrayList<>();
    resources
        .engine()
        .get(_ -> fabricSelector.bytesSent())
        .forEach(
            (peer, bytes) ->
                flows.add(
                    new Profile.Flow(
                        peer,
                        (peer < launch.pmi().size() ? fabricTo(peer) : FabricKind.TCP).toString(),
                        bytes)));
    return flows;
  }

  public Requests requests() {
    return resources.requests();
  }

  public Engine engine() {
    return resources.engine();
  }

  public LaunchContext launch() {
    return launch;
  }

  /** The lowest rank that has exited without starting MPI, or -1. Only sessions allow one. */
  public int firstAbsentRank() {
    return absent.nextSetBit(0);
  }

  /** Makes communicators that have no parent, and whose buffered sends use {@code buffer}. */
  public GroupCommunicators groupCommunicators(BufferedSends buffer) {
    return new GroupCommunicators(resources, buffer, absent);
  }

  /** Changes {@code MUSTER_STALL_REPORT}. Any thread may call this, at any time. */
  public void setStallLimit(Duration limit) {
    stallReporter.setLimit(limit);
  }

  public PortConnector portConnector() {
    return portConnector;
  }

  public Spawner spawner() {
    return new Spawner(launch, resources, portConnector);
  }

  /** The intercommunicator to the ranks that spawned this job, if any did. */
  public @Nullable Communicator parent() {
    return parent;
  }

  public NamePublisher names() {
    return new NamePublisher(launch.pmi().names());
  }

  public BufferedSends bufferedSends() {
    return bufferedSends;
  }

  /** The requests that have not been completed; null unless {@code MUSTER_CHECK} is on. */
  public @Nullable OpenRequests openRequests() {
    return resources.openRequests();
  }

  /** {@code MPI_APPNUM}: the number of this rank's program among those of the job. */
  public int application() {
    String chosen = launch.environment().getOrDefault(RankVariables.APPNUM, "");
    return launch.spawnedJob().isPresent() && chosen.matches("\\d{1,9}")
        ? Integer.parseInt(chosen)
        : launch.pmi().application();
  }

  /** The fabric that leads to another rank of the world. */
  public FabricKind fabricTo(int worldRank) {
    return fabricSelector.fabricTo(worldRank);
  }

  /**
   * {@code MPI_Get_processor_name}. It is the machine's name, unless several workers share the
   * machine and act as hosts of their own. Then it is the worker's name.
   */
  public String processorName() {
    return launch.placement().shmScope().isEmpty() ? ThisHost.name() : launch.placement().host();
  }

  /** Asks the launcher to end the job. Ending this process is up to the caller. */
  public static void abort(LaunchContext launch, int exitCode) {
    try {
      launch.pmi().abort(exitCode);
    } catch (DiagnosedException noLauncher) {
      System.err.println("muster: abort with code " + exitCode + ". " + noLauncher.getMessage());
    }
  }

  /**
   * Finalizes the rank. After the MPI barrier no rank needs another to make progress, and after the
   * PMI barrier none is still reading. So a socket that closes before then always means a failure.
   */
  public void finish() {
    boolean finished;
    do {
      finished = finishUnlessNeeded(false);
    } while (!finished);
  }

  /**
   * Works like {@link #finish} if no rank is needed any more, and returns whether that was so.
   * Otherwise all ranks go on, as those with a session may yet want any other.
   */
  public boolean finishUnlessNeeded(boolean needed) {
    Profile profile = needed ? null : beginFinalize();
    if (world.context().finalizeBarrier(needed)) {
      // Some ranks have said that they start nothing more. One that says so too ignores that.
      resources.engine().run(protocol -> protocol.finalizedPeers().beginFinalize());
      return false;
    }
    completeFinalize(profile);
    return true;
  }

  private @Nullable Profile beginFinalize() {
    OpenRequests openRequests = resources.openRequests();
    if (openRequests != null) {
      openRequests.report(launch.reporter());
    }
    portConnector.close();
    Profile profile = profiler == null ? null : profiler.stop(launch.placement().host(), flows());
    resources.engine().beginFinalize();
    return profile;
  }

  private void completeFinalize(@Nullable Profile profile) {
    if (profile != null) {
      System.err.print(Profiler.report(world, profile));
    }
    new RemoteConnections(resources).finish();
    fabricSelector.flush(resources.engine()::holds);
    stallReporter.close();
    resources.engine().close("the rank has been finalized");
    try {
      launch.pmi().barrier();
      launch.pmi().leave();
    } catch (DiagnosedException e) {
      throw launch.reporter().fail(e.diagnosis());
    } finally {
      abandon();
    }
  }

  /** Releases the rank's threads, sockets and memory, without telling the other ranks. */
  public synchronized void abandon() {
    if (!abandoned) {
      abandoned = true;
      stallReporter.close();
      resources.engine().close("the rank has been finalized");
      portConnector.close();
      fabricSelector.close();
      resources.executions().close();
    }
  }
}
