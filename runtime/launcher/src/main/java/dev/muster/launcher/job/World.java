package dev.muster.launcher.job;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.RankEvent;
import dev.muster.launcher.hosts.Placement;
import dev.muster.launcher.pmi.ProcessMapping;
import dev.muster.launcher.protocol.Failure;
import dev.muster.launcher.protocol.Limits;
import dev.muster.launcher.protocol.Message;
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
  final Agents agents;
  final Stalls stalls;

  /** 0 for the first world; spawned ones count from 1. */
  private final int number;

  private final Placement placement;
  private final Bulletin bulletin;
  private final LongSupplier hearingTime;
  private final Barrier barrier;
  private final PmiStore store = new PmiStore();
  private final BitSet starting = new BitSet();
  private final BitSet exited = new BitSet();
  private final int[] running;
  private int left;
  private long startBy;

  /** Its deadlines go by {@link Silences#hearingTime}, and its stall reports by the clock. */
  World(
      int number,
      JobSpec spec,
      Agents agents,
      Bulletin bulletin,
      LongSupplier clock,
      LongSupplier hearingTime) {
    this.number = number;
    this.spec = spec;
    this.agents = agents;
    this.bulletin = bulletin;
    this.hearingTime = hearingTime;
    placement = spec.placement();
    barrier = new Barrier(placement, spec.settings());
    Bulletin ofStalls = number == 0 ? bulletin : bulletin.about(name());
    stalls = new Stalls(placement, spec.settings().stallReport(), agents, ofStalls, clock);
    running = placement.sites().stream().mapToInt(site -> site.ranks().size()).toArray();
    left = placement.size();
    store.put(SpawnRequest.UNIVERSE_KEY, "" + Math.max(left, spec.pool().slots()));
    ProcessMapping.of(placement.round()).ifPresent(value -> store.put(ProcessMapping.KEY, value));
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
    startBy = hearingTime.getAsLong() + allowed;
  }

  /** The sites that it has ranks for, and that have no agent yet. */
  BitSet missingSites() {
    BitSet missing = new BitSet();
    IntStream.range(0, running.length).filter(site -> running[site] > 0).forEach(missing::set);
    missing.andNot(agents.sites());
    return missing;
  }

  void started(int site) {
    starting.clear(site);
  }

  Optional<Failure> put(int site, String key, String value) {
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
        Failure.ofHost(agents.name(site), new Diagnosis("BadPmiRequest", evidence, "")));
  }

  void get(int site, String key) {
    agents.send(site, new Message.Value(key, store.get(key)));
  }

  void enterBarrier(int rank) {
    if (barrier.enter(rank, hearingTime.getAsLong())) {
      agents.sendAll(new Message.BarrierDone());
    }
  }

  void hear(int rank, RankEvent news) {
    switch (news) {
      case RankEvent.Uses uses -> bulletin.uses(uses.fabric());
      case RankEvent.Stalled _ -> stalls.stalled(rank);
      case RankEvent.Resumed _ -> stalls.resumed(rank);
      case RankEvent.Activity whereabouts -> stalls.answered(rank, whereabouts);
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
      left--;
    }
  }

  /** Checks the deadlines, and returns the failure if one has passed. */
  Optional<Failure> tick() {
    long now = hearingTime.getAsLong();
    Optional<Failure> failure = barrier.failure(now);
    if (failure.isEmpty()) {
      barrier.warning(now).map(this::named).ifPresent(bulletin::warn);
    }
    stalls.tick();
    return failure.isEmpty() && !starting.isEmpty() && now >= startBy
        ? Optional.of(notStarted())
        : failure;
  }

  void tellWhere(Consumer<String> asker) {
    stalls.tell(
        text -> asker.accept(number == 0 ? text : name() + ":\n" + text.indent(2).stripTrailing()));
  }

  int runningAt(int site) {
    return site < running.length ? running[site] : 0;
  }

  boolean hasEnded() {
    return left == 0;
  }

  boolean isInitialized() {
    return barrier.hasOpened();
  }

  OptionalInt firstExited() {
    return exited.stream().findFirst();
  }

  /** What goes before a line of a rank's output. Any thread may ask. */
  String labelOf(int rank) {
    return spec.labelOf(number == 0 ? "" : number + ".", rank);
  }

  /** Says which job the rank at fault is of. A rank's number alone is one of the first world. */
  Failure named(Failure given) {
    int rank = number == 0 ? given.rank() : Failure.NO_RANK;
    return new Failure(
        named(given.diagnosis()),
        rank,
        given.host(),
        given.exitCode(),
        given.stderr(),
        given.notes());
  }

  Diagnosis named(Diagnosis given) {
    String evidence = RANK.matcher(given.evidence()).replaceFirst("$0 of " + name());
    return number == 0 ? given : new Diagnosis(given.reason(), evidence, given.remedy());
  }

  private String name() {
    return "spawned job " + number;
  }

  private Failure notStarted() {
    return Failure.ofHost(
        agents.name(starting.nextSetBit(0)),
        new Diagnosis(
            "StartTimeout",
            "The ranks on " + agents.names(starting) + " were not started in time.",
            "If the file system is slow, raise " + Setting.CONNECT_TIMEOUT.variable() + "."));
  }
}
