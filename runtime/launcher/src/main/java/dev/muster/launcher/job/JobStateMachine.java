package dev.muster.launcher.job;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.network.RendezvousFinder;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.output.JobTerminal;
import dev.muster.launcher.plan.JobSpec;
import dev.muster.launcher.pmi.NameServer;
import dev.muster.launcher.pmi.PmiSession;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.HostSilence;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.protocol.OtherMpiMessage;
import dev.muster.launcher.protocol.RankMessage;
import dev.muster.launcher.python.FirstCause;
import dev.muster.launcher.report.JobOutcome;
import dev.muster.launcher.report.JobReporter;
import dev.muster.launcher.watch.AgentLinks;
import dev.muster.launcher.watch.JobSuspension;
import dev.muster.launcher.watch.SilenceMonitor;
import dev.muster.settings.SpawnRequest;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.ObjIntConsumer;

/**
 * Decides what mpiexec does in a job. It takes events and sends messages to the agents. One thread
 * runs it, and it does no I/O.
 *
 * <p>A host index is a position in {@link RankPlacement#hosts}. The hosts that only a spawn needs
 * get the indices after those.
 */
public final class JobStateMachine {
  /** This is the exit code that timeout(1) uses. */
  private static final int TIMED_OUT_CODE = 124;

  private static final long NEVER = Long.MAX_VALUE;

  private final JobSpec spec;
  private final RankPlacement placement;
  private final JobTerminal terminal;
  private final LongSupplier clock;
  private final AgentLinks agents;
  private final JobReporter reporter;
  private final SilenceMonitor silenceMonitor;
  private final JobSuspension suspension;
  private final JobTermination termination;
  private final Worlds worlds;
  private final OpenMpiRequests openMpi;
  private final LibrarySearch librarySearch;
  private final OtherMpiNote otherMpiNote;
  private final FirstCause firstCause;
  private final NameServer names = new NameServer();
  private long timeLimitAt;
  private long tickedAt;
  private boolean launched;

  /**
   * Makes a job, which starts when all its agents are connected.
   *
   * @param clock gives milliseconds, and stands still while this process is stopped
   * @param requestAgent asks for an agent on a host that a spawn needs, given its entry and its
   *     index
   */
  public JobStateMachine(
      JobSpec spec,
      JobTerminal terminal,
      LongSupplier clock,
      ObjIntConsumer<HostEntry> requestAgent,
      RendezvousFinder finder) {
    this.spec = spec;
    this.terminal = terminal;
    this.clock = clock;
    placement = spec.placement();
    tickedAt = clock.getAsLong();
    timeLimitAt = spec.timeout().isPresent() ? after(spec.timeout().get().toMillis()) : NEVER;
    agents = new AgentLinks(placement);
    reporter = new JobReporter(terminal);
    silenceMonitor =
        new SilenceMonitor(spec.settings().hostTimeout(), agents, terminal, reporter, clock);
    suspension = new JobSuspension(agents, reporter, clock);
    termination =
        new JobTermination(spec.settings(), agents, terminal, reporter, silenceMonitor, clock);
    worlds =
        new Worlds(
            spec,
            agents,
            reporter,
            clock,
            silenceMonitor::deadlineClock,
            requestAgent,
            whileRunning(finder, termination));
    openMpi = new OpenMpiRequests(worlds, clock, this::fail);
    librarySearch = new LibrarySearch(agents, termination);
    firstCause = new FirstCause(placement::hostNameOf, clock);
    otherMpiNote = new OtherMpiNote(spec, reporter);
  }

  public void connected(int hostIndex, ControlLink link) {
    agents.add(hostIndex, link);
    suspension.include(hostIndex, link);
    if (termination.isStopping()) {
      link.send(new ControlMessage.Stop(0, 0));
    } else if (agents.isAddedForSpawn(hostIndex)) {
      link.send(spec.launchWithoutRanks(agents.host(hostIndex)));
      link.send(credit());
      worlds.launchThoseWithAgents();
    } else if (agents.count() == placement.hosts().size()) {
      launch();
    }
  }

  private void launch() {
    worlds.launch(
        worlds.first,
        () -> {
          agents.sendAll(credit());
          launched = true;
        });
  }

  /** No ranks start for an answer that comes after the job has failed. */
  private static RendezvousFinder whileRunning(
      RendezvousFinder finder, JobTermination termination) {
    return (world, spec, agents, found) ->
        finder.find(
            world,
            spec,
            agents,
            rendezvous -> {
              if (termination.isRunning()) {
                found.accept(rendezvous);
              }
            });
  }

  /** The output that one agent may have under way: at most 1 MiB, and 32 MiB for all of them. */
  private ControlMessage credit() {
    return new ControlMessage.OutputCredit(Math.clamp((32 << 20) / agents.count(), 1, 1 << 20));
  }

  /** No agent could be started or reached on this host. */
  public void unreachable(int hostIndex, JobFailure why) {
    if (agents.isAddedForSpawn(hostIndex)) {
      worlds.unreachable(hostIndex, why);
    } else {
      fail(why);
    }
  }

  public void received(int hostIndex, ControlMessage message) {
    if (message instanceof ControlMessage.ForSpawnedJob(int job, ControlMessage inner)) {
      worlds
          .spawned(job)
          .ifPresentOrElse(
              world -> received(hostIndex, world, inner),
              () -> lost(hostIndex, "it spoke of a job that was not spawned"));
    } else if (message instanceof ControlMessage.Suspended) {
      suspension.confirmed(hostIndex);
    } else if (message instanceof ControlMessage.InputTaken) {
      terminal.readInput();
    } else if (message instanceof ControlMessage.OtherMpiSeen) {
      otherMpiNote.seen(worlds.first.runsOpenMpi());
      worlds.first.otherMpiMonitor.otherMpiSeen();
    } else if (message instanceof ControlMessage.FindLibrary library) {
      librarySearch.start(hostIndex, library, clock.getAsLong());
    } else if (message instanceof ControlMessage.LibraryLocation located) {
      librarySearch.answered(hostIndex, located.directory());
    } else if (message instanceof ControlMessage.AgentSignalled signalled) {
      termination.agentSignalled(agents.name(hostIndex), signalled.signal());
    } else if (message instanceof ControlMessage.Finished && termination.isStopping()) {
      agents.remove(hostIndex);
    } else if (message instanceof ControlMessage.Finished) {
      lost(hostIndex, "it ended before the job did");
    } else {
      received(hostIndex, worlds.first, message);
    }
  }

  private void received(int hostIndex, World world, ControlMessage message) {
    if (message instanceof RankMessage about && !world.agents.runs(hostIndex, about.rank())) {
      lost(hostIndex, "it spoke of rank " + about.rank() + ", which it does not run");
      return;
    }
    if (world.equals(worlds.first)) {
      firstCause.note(message, termination.isStopping());
    }
    if (message instanceof ControlMessage.Output(int rank, boolean stderr, byte[] bytes)) {
      terminal.write(
          new ControlMessage.Output(worlds.processNumber(world, rank), stderr, bytes),
          () -> {
            termination.outputWritten();
            agents.send(hostIndex, new ControlMessage.OutputCredit(bytes.length));
          });
    } else if (message instanceof ControlMessage.PmiPut put) {
      world.put(hostIndex, put.key(), put.value()).ifPresent(full -> fail(world, full, false));
    } else if (message instanceof ControlMessage.PmiGet get) {
      world.get(hostIndex, get.key());
    } else if (message instanceof OtherMpiMessage other) {
      world.handle(hostIndex, other).ifPresent(full -> fail(world, full, false));
    } else if (message instanceof ControlMessage.BarrierEntered entered) {
      world.enterBarrier(entered.rank());
      worlds.checkProgress(world);
    } else if (message instanceof ControlMessage.Started) {
      world.started(hostIndex);
      if (hostIndex == 0 && world.equals(worlds.first)) {
        terminal.readInput();
      }
    } else if (message instanceof ControlMessage.PmiRequest request) {
      request(hostIndex, world, request);
    } else if (message instanceof ControlMessage.PmixRequest request) {
      if (termination.isRunning()) {
        openMpi.handle(world, hostIndex, request);
      }
    } else if (message instanceof ControlMessage.RankUpdate update) {
      world.handleUpdate(update.rank(), update.event());
    } else if (message instanceof ControlMessage.RankUnavailable unavailable) {
      world.stallMonitor.unavailable(unavailable.rank(), unavailable.reason());
    } else if (message instanceof ControlMessage.OtherMpiSeen) {
      worlds.otherMpiSeen(world);
    } else if (message instanceof ControlMessage.FindLibrary) {
      // A spawn is answered at once, with no search for what its program lacks.
    } else if (message instanceof ControlMessage.Warning warning) {
      reporter.warn(world.withJobName(warning.diagnosis()));
    } else if (message instanceof ControlMessage.Failed failed) {
      fail(world, failed.failure(), failed.finalized());
    } else if (message instanceof ControlMessage.Exited exit) {
      exited(hostIndex, world, exit.rank());
    } else {
      lost(hostIndex, "it sent " + message.getClass().getSimpleName());
    }
  }

  private void request(int hostIndex, World world, ControlMessage.PmiRequest request) {
    Map<String, String> fields = PmiSession.fields(request.line());
    if (!SpawnRequest.COMMAND.equals(fields.get("cmd"))) {
      world.agents.send(
          hostIndex, new ControlMessage.PmiReply(request.rank(), names.answer(fields)));
    } else if (termination.isRunning()) {
      worlds.spawn(world, hostIndex, request.rank(), fields.getOrDefault("text", ""));
    }
  }

  private void exited(int hostIndex, World world, int rank) {
    world.exited(hostIndex, rank);
    if (termination.isRunning()) {
      world.stallMonitor.resumed(rank);
      world.otherMpiMonitor.exited(rank);
    }
    worlds.checkProgress(world);
    if (worlds.live().isEmpty()) {
      termination.allRanksExited();
    }
  }

  private void fail(World world, JobFailure failure, boolean finalized) {
    // An agent that has lost mpiexec ends its ranks, and other ranks then fail too. The silent host
    // is the cause.
    silenceMonitor.hostsNearTimeout().stream()
        .forEach(hostIndex -> lost(hostIndex, "it is silent"));
    if (!worlds.failSpawn(world, failure)) {
      termination.fail(world.withJobName(failure), finalized);
    }
  }

  /** Returns the prefix of a process's lines of output. Any thread may call it. */
  String labelOf(int process) {
    return worlds.labelOf(process);
  }

  /** The link to an agent has ended. */
  public void lost(int hostIndex, String cause) {
    if (agents.links().containsKey(hostIndex)) {
      suspension.end();
    }
    termination.lost(hostIndex, silenceMonitor.diagnoseLoss(hostIndex, cause));
    silenceMonitor.forget(hostIndex);
  }

  /** An agent's heartbeats are overdue. */
  public void silent(int hostIndex, HostSilence silence) {
    if (agents.links().containsKey(hostIndex)) {
      silenceMonitor.silent(hostIndex, silence);
    }
  }

  /** A silent agent's link carries data again. */
  public void silenceEnded(int hostIndex) {
    silenceMonitor.silenceEnded(hostIndex);
  }

  /** Asks the agents to stop their ranks until {@link #resume}. */
  public void suspend() {
    suspension.begin();
  }

  /** Whether the ranks have stopped, so that this process is to stop too. */
  public boolean isSuspended() {
    return suspension.isReady();
  }

  public void resume() {
    suspension.end();
  }

  /** Notes that this process was stopped, such as by SIGSTOP, while the ranks kept running. */
  public void wasStopped(Duration length) {
    silenceMonitor.wasStopped(length);
    if (timeLimitAt != NEVER) {
      timeLimitAt -= length.toMillis();
    }
  }

  public void input(byte[] bytes) {
    agents.send(0, new ControlMessage.Input(bytes));
  }

  /** SIGUSR1 asks for a report, and any other signal for the job's end. Both are passed on. */
  public void signal(Signal signal) {
    if (signal != Signal.USR1) {
      termination.signal(signal);
    } else if (launched && termination.isRunning()) {
      agents.sendAll(new ControlMessage.ForwardSignal(signal.number()));
      if (!otherMpiNote.replacesStallReport()) {
        worlds.live().forEach(world -> world.stallMonitor.requestReport());
      }
    }
  }

  /**
   * Gives the callback a description of what each rank is doing, and prints nothing. The text is
   * empty if no ranks run.
   */
  public void describeRanks(Consumer<String> callback) {
    if (launched && termination.isRunning()) {
      worlds.describeRanks(callback);
    } else {
      callback.accept("");
    }
  }

  public void fail(JobFailure cause) {
    termination.fail(cause, false);
  }

  /** Checks the deadlines. Call it after every event, and ten times a second. */
  public void tick() {
    long now = clock.getAsLong();
    if (suspension.isWanted() && timeLimitAt != NEVER) {
      timeLimitAt += now - tickedAt;
    }
    tickedAt = now;
    suspension.tick(termination.failure().isPresent());
    if (termination.isRunning()) {
      for (World world : worlds.live()) {
        world.tick().ifPresent(failure -> fail(world, failure, false));
        worlds.checkProgress(world);
      }
      openMpi.tick();
      if (now >= timeLimitAt && !worlds.live().isEmpty()) {
        failTimeout();
      }
    }
    if (!librarySearch.isUnderWay(now)) {
      termination.tick();
    }
  }

  public boolean isOver() {
    return termination.isStopping() && agents.count() == 0;
  }

  /** Whether mpiexec has output left, and is to wait for its reader to take that. */
  boolean awaitsReader() {
    return termination.awaitsReader();
  }

  /** The first cause, if the job has failed. */
  public Optional<JobFailure> failure() {
    return termination.failure().map(firstCause::of).map(otherMpiNote::addTo);
  }

  public JobOutcome outcome() {
    return reporter.outcome(failure());
  }

  private void failTimeout() {
    String evidence =
        "The job was ended at its time limit of "
            + spec.timeout().orElseThrow().toSeconds()
            + " s.";
    fail(
        JobFailure.ofJob(
            new Diagnosis("TimedOut", evidence, "If it needs longer, raise -timeout."),
            TIMED_OUT_CODE));
  }

  private long after(long millis) {
    return clock.getAsLong() + millis;
  }
}
