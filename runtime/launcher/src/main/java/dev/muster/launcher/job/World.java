package dev.muster.launcher.job;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.RankEvent;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.plan.JobSpec;
import dev.muster.launcher.pmi.PmiStore;
import dev.muster.launcher.pmi.ProcessMapping;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.protocol.Limits;
import dev.muster.launcher.report.JobReporter;
import dev.muster.launcher.stall.StallMonitor;
import dev.muster.launcher.watch.AgentLinks;
import dev.muster.settings.Setting;
import dev.muster.settings.SpawnRequest;
import java.util.BitSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The ranks that share a COMM_WORLD: those of the command line, or those of one spawn. */
final class World {
  private static final int START_MILLIS_PER_RANK = 200;
  private static final Pattern RANK = Pattern.compile("^rank \\d+");

  final JobSpec spec;
  final AgentLinks agents;
  final StallMonitor stallMonitor;

  /** 0 for the first world; spawned ones count from 1. */
  private final int number;

  private final RankPlacement placement;
  private final JobReporter reporter;
  private final LongSupplier deadlineClock;
  private final PmiBarrier barrier;
  private final PmiStore store = new PmiStore();
  private final BitSet starting = new BitSet();
  private final BitSet exited = new BitSet();
  private final int[] running;
  private int ranksLeft;
  private long startBy;

  /**
   * Its deadlines go by {@link dev.muster.launcher.watch.SilenceMonitor#deadlineClock}, and its
   * stall reports by the clock.
   */
  World(
      int number,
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
    running = placement.hosts().stream().mapToInt(site -> site.ranks().size()).toArray();
    ranksLeft = placement.size();
    store.put(SpawnRequest.UNIVERSE_KEY, "" + Math.max(ranksLeft, spec.pool().slots()));
    ProcessMapping.of(placement.hostCycle())
        .ifPresent(value -> store.put(ProcessMapping.KEY, value));
  }

  /** Takes how many ranks of other worlds each site runs. */
  void launch(IntUnaryOperator runningAt) {
    int most = 0;
    for (int site = 0; site < running.length; site++) {
      if (running[site] > 0) {
        agents.send(site, spec.launch(site, runningAt));
        starting.set(site);
        most = Math.max(most, running[site]);
      }
    }
    long allowed =
        spec.settings().connectTimeout().toMillis() + START_MILLIS_PER_RANK * (long) most;
    startBy = deadlineClock.getAsLong() + allowed;
  }

  /** The sites that it has ranks for, and that have no agent yet. */
  BitSet hostsWithoutAgent() {
    BitSet missing = new BitSet();
    IntStream.range(0, running.length).filter(site -> running[site] > 0).forEach(missing::set);
    missing.andNot(agents.connectedHosts());
    return missing;
  }

  void started(int site) {
    starting.clear(site);
  }

  Optional<JobFailure> put(int site, String key, String value) {
    if (store.put(key, value)) {
      return Optional.empty();
    }
    String evidence =
        "A rank on "
            + agents.name(site)
            + " put a PMI value past the job's limit of "
            + (Limits.PMI_STORE_BYTES >> 20)
            + " MiB.";
    return Optional.of(
        JobFailure.ofHost(agents.name(site), new Diagnosis("BadPmiRequest", evidence, "")));
  }

  void get(int site, String key) {
    agents.send(site, new ControlMessage.PmiValue(key, store.get(key)));
  }

  void enterBarrier(int rank) {
    if (barrier.enter(rank, deadlineClock.getAsLong())) {
      agents.sendAll(new ControlMessage.BarrierDone());
    }
  }

  void handleUpdate(int rank, RankEvent news) {
    switch (news) {
      case RankEvent.Uses uses -> reporter.fabricUsed(uses.fabric());
      case RankEvent.Stalled _ -> stallMonitor.stalled(rank);
      case RankEvent.Resumed _ -> stallMonitor.resumed(rank);
      case RankEvent.Activity whereabouts -> stallMonitor.answered(rank, whereabouts);
      case RankEvent.Joined _, RankEvent.Threw _ -> {
        // These are for the agent.
      }
    }
  }

  void exited(int site, int rank) {
    if (!exited.get(rank)) {
      exited.set(rank);
      barrier.exited(rank);
      running[site]--;
      ranksLeft--;
    }
  }

  /** Checks the deadlines, and returns the failure if one has passed. */
  Optional<JobFailure> tick() {
    long now = deadlineClock.getAsLong();
    Optional<JobFailure> failure = barrier.failure(now);
    if (failure.isEmpty()) {
      barrier.warning(now).map(this::withJobName).ifPresent(reporter::warn);
    }
    stallMonitor.tick();
    return failure.isEmpty() && !starting.isEmpty() && now >= startBy
        ? Optional.of(notStarted())
        : failure;
  }

  void describeRanks(Consumer<String> asker) {
    stallMonitor.describeRanks(
        text -> asker.accept(number == 0 ? text : name() + ":\n" + text.indent(2).stripTrailing()));
  }

  int runningAt(int site) {
    return site < running.length ? running[site] : 0;
  }

  boolean hasEnded() {
    return ranksLeft == 0;
  }

  boolean isInitialized() {
    return barrier.hasCompletedOnce();
  }

  OptionalInt firstExited() {
    return exited.stream().findFirst();
  }

  /** What goes before a line of a rank's output. Any thread may ask. */
  String labelOf(int rank) {
    return spec.labelOf(number == 0 ? "" : number + ".", rank);
  }

  /** Says which job the rank at fault is of. A rank's number alone is one of the first world. */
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
