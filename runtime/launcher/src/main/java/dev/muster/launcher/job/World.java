package dev.muster.launcher.job;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.RankEvent;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.network.RendezvousFinder;
import dev.muster.launcher.plan.JobSpec;
import dev.muster.launcher.pmi.PmiStore;
import dev.muster.launcher.pmi.ProcessMapping;
import dev.muster.launcher.pmix.PmixExchange;
import dev.muster.launcher.pmix.PmixStore;
import dev.muster.launcher.pmix.PmixVariables;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.protocol.Limits;
import dev.muster.launcher.protocol.OtherMpiMessage;
import dev.muster.launcher.protocol.Rendezvous;
import dev.muster.launcher.report.JobReporter;
import dev.muster.launcher.stall.OtherMpiMonitor;
import dev.muster.launcher.stall.StallMonitor;
import dev.muster.launcher.watch.AgentLinks;
import dev.muster.settings.AbsentRanks;
import dev.muster.settings.Setting;
import dev.muster.settings.SpawnRequest;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The ranks that share a COMM_WORLD: those of the command line, or those of one spawn. */
final class World implements PmixExchange.Job {
  /** The first ranks of so many programs fit in one PMI value. */
  private static final int MAX_LISTED_PROGRAMS = 100;

  private static final int START_MILLIS_PER_RANK = 200;
  private static final Pattern RANK = Pattern.compile("^rank \\d+");

  final JobSpec spec;
  final AgentLinks agents;
  final StallMonitor stallMonitor;
  final OtherMpiMonitor otherMpiMonitor;

  /** The first world has the number 0, and spawned ones count from 1. */
  private final int number;

  private final RankPlacement placement;
  private final JobReporter reporter;
  private final LongSupplier deadlineClock;
  private final PmiBarrier barrier;
  private final PmiStore store = new PmiStore();
  private final String namespace;
  private final PmixStore pmixStore;
  private final Map<String, String> pmixVariables;
  private final BitSet starting = new BitSet();
  private final BitSet exited = new BitSet();
  private final int[] running;

  /** A rank that has used PMIx, and the index of a host on which one has used PMI-1. */
  private int pmixRank = -1;

  private int pmiHost = -1;
  private int ranksLeft;
  private long startBy;

  /**
   * Its deadlines go by {@link dev.muster.launcher.watch.SilenceMonitor#deadlineClock}, and its
   * stall reports by the clock.
   */
  World(
      int number,
      String pmixSecret,
      JobSpec spec,
      AgentLinks agents,
      JobReporter reporter,
      LongSupplier clock,
      LongSupplier deadlineClock) {
    this.number = number;
    this.spec = spec;
    this.agents = agents;
    this.reporter = reporter;
    this.deadlineClock = deadlineClock;
    placement = spec.placement();
    barrier = new PmiBarrier(placement, spec.settings());
    JobReporter ofStalls = number == 0 ? reporter : reporter.forSpawnedJob(name());
    stallMonitor =
        new StallMonitor(placement, spec.settings().stallReport(), agents, ofStalls, clock);
    otherMpiMonitor =
        new OtherMpiMonitor(placement, spec.settings().stallReport(), ofStalls, clock);
    pmixStore = new PmixStore((message, hostIndex) -> agents.send(hostIndex, message));
    running = placement.hosts().stream().mapToInt(placed -> placed.ranks().size()).toArray();
    ranksLeft = placement.size();
    int universeSize = Math.max(ranksLeft, spec.pool().slots());
    namespace = PmixVariables.namespace(pmixSecret, number);
    pmixVariables = PmixVariables.of(namespace, universeSize, running.length);
    ProcessMapping.of(placement.hostCycle())
        .ifPresent(value -> store.put(ProcessMapping.KEY, value));
    if (spec.apps().size() <= MAX_LISTED_PROGRAMS) {
      store.put(
          SpawnRequest.FIRST_RANKS_KEY,
          spec.apps().stream().map(app -> "" + app.firstRank()).collect(Collectors.joining(",")));
    }
  }

  /** Sets MPI_UNIVERSE_SIZE, which is never less than the ranks that run in all worlds. */
  void setUniverseSize(int allRunning) {
    store.put(SpawnRequest.UNIVERSE_KEY, "" + Math.max(allRunning, spec.pool().slots()));
  }

  int ranksLeft() {
    return ranksLeft;
  }

  /** Begins the start of the ranks, and with it the time that their hosts have for that. */
  void prepare(RendezvousFinder finder, Consumer<IntFunction<Rendezvous>> found) {
    int most = 0;
    for (int hostIndex = 0; hostIndex < running.length; hostIndex++) {
      if (running[hostIndex] > 0) {
        starting.set(hostIndex);
        most = Math.max(most, running[hostIndex]);
      }
    }
    long allowed =
        spec.settings().connectTimeout().toMillis() + START_MILLIS_PER_RANK * (long) most;
    startBy = deadlineClock.getAsLong() + allowed;
    finder.find(number, spec, agents, found);
  }

  /**
   * Starts the ranks. The first function gives, for a host index, how many ranks of other worlds
   * run there.
   */
  void launch(
      IntUnaryOperator runningAt, IntFunction<Rendezvous> rendezvous, boolean severalMachines) {
    Map<String, String> variables = new HashMap<>(pmixVariables);
    if (severalMachines) {
      variables.put(PmixVariables.SEVERAL_MACHINES, "1");
    }
    for (int hostIndex = 0; hostIndex < running.length; hostIndex++) {
      if (running[hostIndex] > 0) {
        agents.send(
            hostIndex,
            spec.launch(hostIndex, runningAt, rendezvous.apply(hostIndex))
                .withVariables(variables));
      }
    }
  }

  /** The indices of the hosts that have ranks of this world but no agent yet. */
  BitSet hostsWithoutAgent() {
    BitSet missing = new BitSet();
    IntStream.range(0, running.length)
        .filter(hostIndex -> running[hostIndex] > 0)
        .forEach(missing::set);
    missing.andNot(agents.connectedHosts());
    return missing;
  }

  void started(int hostIndex) {
    starting.clear(hostIndex);
  }

  Optional<JobFailure> put(int hostIndex, String key, String value) {
    pmiHost = hostIndex;
    return store.put(key, value) ? Optional.empty() : storeIsFull(hostIndex);
  }

  Optional<JobFailure> handle(int hostIndex, OtherMpiMessage message) {
    switch (message) {
      case ControlMessage.PmixCommit commit -> {
        pmixRank = commit.rank();
        return pmixStore.commit(commit) ? Optional.empty() : storeIsFull(hostIndex);
      }
      case ControlMessage.PmixGet get -> pmixStore.get(hostIndex, get.peer());
      case ControlMessage.GroupEntered member -> pmixStore.enter(hostIndex, member);
      case ControlMessage.Finalized finalized -> otherMpiMonitor.finalized(finalized.rank());
      default -> throw new IllegalStateException("a world cannot take " + message.getClass());
    }
    return Optional.empty();
  }

  private Optional<JobFailure> storeIsFull(int hostIndex) {
    String evidence =
        "A rank on "
            + agents.name(hostIndex)
            + " put a PMI value past the job's limit of "
            + (Limits.PMI_STORE_BYTES >> 20)
            + " MiB.";
    return Optional.of(
        JobFailure.ofHost(agents.name(hostIndex), new Diagnosis("BadPmiRequest", evidence, "")));
  }

  void get(int hostIndex, String key) {
    pmiHost = hostIndex;
    agents.send(hostIndex, new ControlMessage.PmiValue(key, store.get(key)));
  }

  void enterBarrier(int rank) {
    if (barrier.hasCompletedOnce()) {
      otherMpiMonitor.enteredBarrier(rank);
    }
    if (barrier.enter(rank, deadlineClock.getAsLong())) {
      releaseBarrier();
    }
  }

  private void releaseBarrier() {
    barrier.absent().ifPresent(ranks -> store.put(AbsentRanks.KEY, AbsentRanks.encode(ranks)));
    otherMpiMonitor.barrierDone();
    agents.sendAll(new ControlMessage.BarrierDone());
  }

  /** Ranks on Open MPI and those on another MPI would wait for each other's addresses for ever. */
  private Optional<JobFailure> mixedMpis() {
    if (barrier.hasCompletedOnce() || pmixRank < 0 || pmiHost < 0) {
      return Optional.empty();
    }
    Diagnosis mixed =
        new Diagnosis(
            "MixedMpi",
            "runs on Open MPI, but a rank on " + agents.name(pmiHost) + " runs on another MPI.",
            "Build all the job's programs against one MPI.");
    return Optional.of(JobFailure.ofRank(pmixRank, placement.hostNameOf(pmixRank), 1, mixed));
  }

  /** The agent handles the other events itself. */
  @SuppressWarnings("IfChainToSwitch") // The JVM takes milliseconds to link a switch on types.
  void handleUpdate(int rank, RankEvent event) {
    if (event instanceof RankEvent.Uses uses) {
      reporter.fabricUsed(uses.fabric());
    } else if (event instanceof RankEvent.OpenedSession) {
      barrier.usesSessions(rank);
    } else if (event instanceof RankEvent.Stalled) {
      stallMonitor.stalled(rank);
    } else if (event instanceof RankEvent.Resumed) {
      stallMonitor.resumed(rank);
    } else if (event instanceof RankEvent.Activity activity) {
      stallMonitor.answered(rank, activity);
    } else {
      assert event instanceof RankEvent.Joined || event instanceof RankEvent.Threw
          : "the agent handles only those itself";
    }
  }

  void exited(int hostIndex, int rank) {
    if (!exited.get(rank)) {
      exited.set(rank);
      if (barrier.exited(rank)) {
        releaseBarrier();
      }
      running[hostIndex]--;
      ranksLeft--;
    }
  }

  /** Checks the deadlines, and returns the failure if one has passed. */
  Optional<JobFailure> tick() {
    long now = deadlineClock.getAsLong();
    Optional<JobFailure> failure = mixedMpis().or(() -> barrier.failure(now));
    if (failure.isEmpty()) {
      barrier.warning(now).map(this::withJobName).ifPresent(reporter::warn);
    }
    stallMonitor.tick();
    otherMpiMonitor.tick();
    return failure.isEmpty() && !starting.isEmpty() && now >= startBy
        ? Optional.of(notStarted())
        : failure;
  }

  void describeRanks(Consumer<String> callback) {
    stallMonitor.describeRanks(
        text ->
            callback.accept(number == 0 ? text : name() + ":\n" + text.indent(2).stripTrailing()));
  }

  int runningAt(int hostIndex) {
    return hostIndex < running.length ? running[hostIndex] : 0;
  }

  boolean hasEnded() {
    return ranksLeft == 0;
  }

  @Override
  public String namespace() {
    return namespace;
  }

  @Override
  public int size() {
    return placement.size();
  }

  @Override
  public Optional<byte[]> dataOf(int rank) {
    return pmixStore.dataOf(rank);
  }

  @Override
  public int firstExitedOf(BitSet ranks) {
    return exited.intersects(ranks) ? exited.stream().filter(ranks::get).min().orElseThrow() : -1;
  }

  boolean runsOpenMpi() {
    return pmixRank >= 0;
  }

  boolean isInitialized() {
    return barrier.hasCompletedOnce();
  }

  OptionalInt firstExited() {
    return exited.stream().findFirst();
  }

  /** Returns the prefix of a rank's lines of output. Any thread may call it. */
  String labelOf(int rank) {
    return spec.labelOf(number == 0 ? "" : number + ".", rank);
  }

  /**
   * Adds the spawned job's name to a failure. It drops the field for the rank, since a number alone
   * means a rank of the first world.
   */
  JobFailure withJobName(JobFailure given) {
    int rank = number == 0 ? given.rank() : JobFailure.NO_RANK;
    return new JobFailure(
        withJobName(given.diagnosis()),
        rank,
        given.host(),
        given.exitCode(),
        given.stderr(),
        given.notes());
  }

  Diagnosis withJobName(Diagnosis given) {
    String evidence = RANK.matcher(given.evidence()).replaceFirst("$0 of " + name());
    return number == 0 ? given : new Diagnosis(given.reason(), evidence, given.remedy());
  }

  private String name() {
    return "spawned job " + number;
  }

  private JobFailure notStarted() {
    return JobFailure.ofHost(
        agents.name(starting.nextSetBit(0)),
        new Diagnosis(
            "StartTimeout",
            "The ranks on " + agents.names(starting) + " were not started in time.",
            "If the file system is slow, raise " + Setting.CONNECT_TIMEOUT.variable() + "."));
  }
}
