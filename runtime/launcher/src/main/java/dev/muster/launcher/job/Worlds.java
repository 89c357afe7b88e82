package dev.muster.launcher.job;

import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.network.RendezvousFinder;
import dev.muster.launcher.os.KernelRandom;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.output.MessageText;
import dev.muster.launcher.plan.JobSpec;
import dev.muster.launcher.plan.SpawnPlanner;
import dev.muster.launcher.pmi.PmiSession;
import dev.muster.launcher.pmix.PmixProgram;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.protocol.Limits;
import dev.muster.launcher.protocol.Rendezvous;
import dev.muster.launcher.report.JobReporter;
import dev.muster.launcher.watch.AgentLinks;
import dev.muster.settings.Setting;
import dev.muster.settings.SpawnRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;

/**
 * A job's first world, and those that ranks have spawned. Until a spawned world's ranks are all in
 * MPI_Init, its failure is only the spawn's: it is killed, and the rank that asked is told why. If
 * that rank runs on Open MPI, {@link OpenMpiRequests} ends the job instead.
 */
final class Worlds {
  /** What to do about a spawn's outcome. */
  private record PendingSpawn(
      boolean openMpi, long since, Runnable started, Consumer<JobFailure> failed) {}

  final World first;

  private final String pmixSecret = KernelRandom.uniqueName();
  private final JobReporter reporter;
  private final LongSupplier clock;
  private final LongSupplier deadlineClock;
  private final ObjIntConsumer<HostEntry> requestAgent;
  private final RendezvousFinder finder;

  /**
   * The worlds by their number. One that has ended stays, because its output may still be on the
   * way.
   */
  private final List<World> all = new ArrayList<>();

  /**
   * The worlds by the process number of their rank 0. Process numbers count across all worlds,
   * which keeps the ranks' output apart.
   */
  private final NavigableMap<Integer, World> byProcess = new ConcurrentSkipListMap<>();

  private final Map<World, Integer> firstProcess = new HashMap<>();
  private final Set<World> live = new LinkedHashSet<>();
  private final Map<World, PendingSpawn> pendingSpawns = new HashMap<>();
  private final Set<World> unlaunched = new LinkedHashSet<>();
  private int processes;
  private boolean severalMachines;

  Worlds(
      JobSpec spec,
      AgentLinks agents,
      JobReporter reporter,
      LongSupplier clock,
      LongSupplier deadlineClock,
      ObjIntConsumer<HostEntry> requestAgent,
      RendezvousFinder finder) {
    this.finder = finder;
    this.requestAgent = requestAgent;
    this.reporter = reporter;
    this.clock = clock;
    this.deadlineClock = deadlineClock;
    first = add(spec, agents);
  }

  private World add(JobSpec spec, AgentLinks agents) {
    World world = new World(all.size(), pmixSecret, spec, agents, reporter, clock, deadlineClock);
    all.add(world);
    live.add(world);
    world.setUniverseSize(live.stream().mapToInt(World::ranksLeft).sum());
    byProcess.put(processes, world);
    firstProcess.put(world, processes);
    processes += spec.placement().size();
    return world;
  }

  Optional<World> spawned(int number) {
    return number > 0 && number < all.size() ? Optional.of(all.get(number)) : Optional.empty();
  }

  /** The worlds that have ranks left, and have not been given up. */
  List<World> live() {
    return List.copyOf(live);
  }

  /** Gives the callback one text, once every live world has described its ranks. */
  void describeRanks(Consumer<String> callback) {
    List<World> asked = live();
    Map<World, String> texts = new HashMap<>();
    if (asked.isEmpty()) {
      callback.accept("");
    }
    for (World world : asked) {
      world.describeRanks(
          text -> {
            texts.put(world, text);
            if (texts.size() == asked.size()) {
              callback.accept(asked.stream().map(texts::get).collect(Collectors.joining("\n")));
            }
          });
    }
  }

  int processNumber(World world, int rank) {
    return requireNonNull(firstProcess.get(world)) + rank;
  }

  /** Any thread may call this. */
  String labelOf(int process) {
    Map.Entry<Integer, World> world = requireNonNull(byProcess.floorEntry(process));
    return world.getValue().labelOf(process - world.getKey());
  }

  void spawn(World parent, int hostIndex, int rank, String text) {
    Consumer<Optional<String>> answer =
        error ->
            parent.agents.send(
                hostIndex, new ControlMessage.PmiReply(rank, PmiSession.spawned(error)));
    SpawnRequest request;
    World world;
    try {
      request = SpawnRequest.decode(text);
      List<SpawnRequest.Program> programs = request.programs();
      world = plan(parent, rank, programs, app -> programs.get(app).variables());
    } catch (IllegalArgumentException | DiagnosedException refused) {
      answer.accept(Optional.of(String.valueOf(refused.getMessage())));
      return;
    }
    pendingSpawns.put(
        world,
        new PendingSpawn(
            false,
            deadlineClock.getAsLong(),
            () -> answer.accept(Optional.empty()),
            failure -> answer.accept(Optional.of(MessageText.of(failure)))));
    world
        .put(hostIndex, SpawnRequest.PORT_KEY, request.port())
        .ifPresent(failure -> failSpawn(world, failure));
    start(world);
  }

  /** Spawns for a rank on Open MPI. It throws what {@link SpawnPlanner#plan} does. */
  World spawnOpenMpi(
      World parent,
      int rank,
      List<PmixProgram> programs,
      Consumer<World> started,
      Consumer<JobFailure> failed) {
    World world =
        plan(
            parent,
            rank,
            programs.stream().map(PmixProgram::program).toList(),
            app -> programs.get(app).environment());
    pendingSpawns.put(
        world,
        new PendingSpawn(true, deadlineClock.getAsLong(), () -> started.accept(world), failed));
    start(world);
    return world;
  }

  private World plan(
      World parent,
      int rank,
      List<SpawnRequest.Program> programs,
      IntFunction<Map<String, String>> variables) {
    checkLimit(programs);
    String name = first.spec.name() + "-s" + all.size();
    JobSpec spec =
        new SpawnPlanner(parent.spec, rank, this::runningAt).plan(name, programs, variables);
    return add(spec, first.agents.forSpawnedJob(all.size(), spec.placement()));
  }

  private void start(World world) {
    unlaunched.add(world);
    for (int missing : world.hostsWithoutAgent().stream().toArray()) {
      HostEntry host = world.agents.host(missing);
      if (first.agents.markConnecting(missing, host)) {
        requestAgent.accept(host, missing);
      }
    }
    launchThoseWithAgents();
  }

  void launchThoseWithAgents() {
    for (World world : List.copyOf(unlaunched)) {
      if (world.hostsWithoutAgent().isEmpty()) {
        unlaunched.remove(world);
        launch(world, () -> {});
      }
    }
  }

  /** Starts a world's ranks once their rendezvous is known, and then runs the callback. */
  void launch(World world, Runnable launched) {
    world.prepare(
        finder,
        rendezvous -> {
          if (live.contains(world)) {
            if (world.equals(first)) {
              Rendezvous found = rendezvous.apply(first.spec.placement().hostCycle().getFirst());
              severalMachines =
                  found.groups() == 1
                      ? first.spec.pool().namesSeveralMachines()
                      : !found.iface().equals(Rendezvous.LOOPBACK);
            }
            world.launch(at -> runningAt(at) - world.runningAt(at), rendezvous, severalMachines);
            launched.run();
          }
        });
  }

  /**
   * Fails the spawns that wait for an agent on this host. The next spawn that needs the host tries
   * again.
   */
  void unreachable(int hostIndex, JobFailure why) {
    first.agents.unmarkConnecting(hostIndex);
    for (World world : List.copyOf(unlaunched)) {
      if (world.runningAt(hostIndex) > 0) {
        failSpawn(world, why);
      }
    }
  }

  private void checkLimit(List<SpawnRequest.Program> programs) {
    if (programs.stream().anyMatch(program -> program.ranks() < 1)) {
      throw new IllegalArgumentException("a program has no ranks");
    }
    long total = processes + programs.stream().mapToLong(SpawnRequest.Program::ranks).sum();
    if (total > Limits.RANKS) {
      throw new IllegalArgumentException(
          "mpiexec would have started %d ranks in all, and the limit is %d"
              .formatted(total, Limits.RANKS));
    }
  }

  private int runningAt(int hostIndex) {
    return live.stream().mapToInt(world -> world.runningAt(hostIndex)).sum();
  }

  /**
   * Fails the spawn that waits for this world, if there is one. Returns false if the failure must
   * end the whole job.
   */
  boolean failSpawn(World world, JobFailure failure) {
    PendingSpawn pending = pendingSpawns.remove(world);
    if (pending != null) {
      pending.failed.accept(world.withJobName(failure));
      stopWorld(world);
    }
    return !world.equals(first) && !live.contains(world);
  }

  /**
   * Answers a world's spawn once its ranks have initialized or cannot, and stops a world that has
   * ended.
   */
  void checkProgress(World world) {
    PendingSpawn pending = pendingSpawns.get(world);
    if (pending != null && world.isInitialized() && pending.openMpi != world.runsOpenMpi()) {
      otherMpiSeen(world);
    } else if (pending != null && world.isInitialized()) {
      pendingSpawns.remove(world);
      pending.started.run();
    } else if (pending != null) {
      neverInitialized(world, pending).ifPresent(failure -> failSpawn(world, failure));
    }
    if (world.hasEnded()) {
      stopWorld(world);
    }
  }

  private Optional<JobFailure> neverInitialized(World world, PendingSpawn pending) {
    OptionalInt exited = world.firstExited();
    if (exited.isPresent()) {
      int rank = exited.getAsInt();
      Diagnosis what =
          new Diagnosis(
              "InitMissing", "exited without calling MPI_Init.", "Spawn only MPI programs.");
      return Optional.of(JobFailure.ofRank(rank, world.spec.placement().hostNameOf(rank), 1, what));
    }
    Duration limit = world.spec.settings().initTimeout();
    if (deadlineClock.getAsLong() - pending.since < limit.toMillis()) {
      return Optional.empty();
    }
    String evidence =
        "The new ranks had not all called MPI_Init after " + limit.toSeconds() + " s.";
    String remedy = "If they need longer, raise " + Setting.INIT_TIMEOUT.variable() + ".";
    return Optional.of(JobFailure.ofJob(new Diagnosis("InitTimeout", evidence, remedy), 1));
  }

  /**
   * Fails the spawn of a world that runs on another MPI than its parents, because its ranks cannot
   * connect to them.
   */
  void otherMpiSeen(World world) {
    PendingSpawn pending = pendingSpawns.get(world);
    if (pending == null || (pending.openMpi && world.runsOpenMpi())) {
      world.otherMpiMonitor.otherMpiSeen();
      return;
    }
    Diagnosis why =
        pending.openMpi
            ? new Diagnosis(
                "OtherMpi",
                "A rank on Open MPI spawned a program that runs on another MPI.",
                "Spawn only programs that use the same Open MPI.")
            : new Diagnosis(
                "OtherMpi",
                "The program runs on another MPI.",
                "Spawn only programs that use Muster's.");
    failSpawn(world, JobFailure.ofJob(why, 1));
  }

  private void stopWorld(World world) {
    unlaunched.remove(world);
    if (live.remove(world) && !world.equals(first)) {
      world.agents.sendAll(new ControlMessage.Stop(Signal.KILL.number(), 0));
    }
  }
}
