package dev.muster.launcher.job;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.bootstrap.Bootstrap;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.network.NetworkSurveys;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.os.SignalHandlers;
import dev.muster.launcher.output.MessageText;
import dev.muster.launcher.output.StandardStreams;
import dev.muster.launcher.plan.JobSpec;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlReceiver;
import dev.muster.launcher.protocol.HostSilence;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.report.JobOutcome;
import dev.muster.launcher.report.TerminationLog;
import dev.muster.os.Stopwatch;
import java.time.Duration;
import java.util.BitSet;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;

/**
 * Runs a {@link JobStateMachine} on the calling thread, with real agents, streams, signals and
 * time.
 */
public final class JobRunner {

  private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
  private final Stopwatch clock = new Stopwatch();
  private final NetworkSurveys surveys = new NetworkSurveys();

  /** The indices of the hosts whose agents are being started. */
  private final BitSet startingHosts = new BitSet();

  private final JobSpec spec;
  private final StandardStreams streams;
  private final JobStateMachine job;
  private final TerminationLog log;
  private long now;
  private ObjIntConsumer<HostEntry> connector = (_, _) -> {};

  public JobRunner(JobSpec spec, TerminationLog log) {
    this.log = log;
    this.spec = spec;
    streams = new StandardStreams(this::labelOf, events::add, this::input, this::fail);
    job =
        new JobStateMachine(
            spec,
            streams,
            this::now,
            (host, hostIndex) -> connector.accept(host, hostIndex),
            surveys);
  }

  /** Asks, from any thread, where the ranks are. No answer comes once the job is ending. */
  public CompletableFuture<String> describeRanks() {
    CompletableFuture<String> answer = new CompletableFuture<>();
    events.add(() -> job.describeRanks(answer::complete));
    return answer;
  }

  /** Passes on, from any thread, a signal that asks for a report or for the job's end. */
  public void signal(Signal signal) {
    events.add(() -> job.signal(signal));
  }

  /** Runs the job to its end, records its outcome, and prints its diagnosis. */
  public Optional<JobFailure> run(Bootstrap bootstrap) throws InterruptedException {
    streams.open(log.reportFile(), log.isEnabled());
    runUntilOver(bootstrap);
    return reportOutcome(bootstrap, UnaryOperator.identity());
  }

  /**
   * Runs a job of Muster's own before the user's. It gets no stdin and writes no reports. If it
   * succeeds, nothing is recorded and the bootstrap stays open. If it fails, the user's job fails.
   *
   * @param explained turns the check's failure into that of the user's job
   */
  public Optional<JobFailure> check(Bootstrap bootstrap, UnaryOperator<JobFailure> explained)
      throws InterruptedException {
    runUntilOver(bootstrap);
    if (job.failure().isEmpty()) {
      awaitOutput();
    }
    return job.failure().isEmpty() ? Optional.empty() : reportOutcome(bootstrap, explained);
  }

  private void runUntilOver(Bootstrap bootstrap) throws InterruptedException {
    // Each SSH login and TLS handshake takes CPU time on this host, which counts against that
    // agent's deadline. So only a few run at once.
    ExecutorService connecting =
        Executors.newFixedThreadPool(
            8 * Runtime.getRuntime().availableProcessors(), Thread.ofPlatform().daemon().factory());
    connector =
        (host, hostIndex) -> {
          startingHosts.set(hostIndex);
          connecting.execute(() -> connect(bootstrap, host, new AgentReceiver(hostIndex)));
        };
    SignalHandlers.handleUnlessIgnored(Signal.TSTP, () -> events.add(this::suspend));
    SignalHandlers.handle(Signal.CONT, () -> events.add(job::resume));
    for (int hostIndex = 0; hostIndex < spec.placement().hosts().size(); hostIndex++) {
      connector.accept(spec.placement().hosts().get(hostIndex).entry(), hostIndex);
    }
    // In the background of a terminal, reading stdin must fail, and not stop mpiexec.
    SignalHandlers.ignore(Signal.TTIN);
    while (!job.isOver()) {
      step();
    }
    connecting.shutdownNow();
    startingHosts.clear();
    streams.stopReading();
  }

  private Optional<JobFailure> reportOutcome(
      Bootstrap bootstrap, UnaryOperator<JobFailure> explained) throws InterruptedException {
    bootstrap.close();
    // A rank's failure is final already. A job that went well can still fail to write its output.
    if (job.failure().isEmpty()) {
      awaitOutput();
    }
    Optional<JobFailure> failure = job.failure().map(explained);
    JobOutcome outcome = job.outcome();
    // The log comes first, because printing may block.
    log.write(new JobOutcome(failure, outcome.fabrics(), outcome.warnings()));
    if (failure.isPresent()) {
      streams.say(MessageText.of(failure.get()));
      awaitOutput();
    }
    return failure;
  }

  private void awaitOutput() throws InterruptedException {
    while (job.awaitsReader()) {
      step();
    }
  }

  private void step() throws InterruptedException {
    Runnable event = events.poll(100, MILLISECONDS);
    Duration stopped = clock.stopped();
    now = clock.elapsed().toMillis();
    if (stopped.isPositive()) {
      job.wasStopped(stopped);
    }
    if (event != null) {
      event.run();
    }
    surveys.tick(now);
    job.tick();
    // mpiexec must not stop while an agent is being started. That agent has deadlines of its own,
    // and no message can reach it yet.
    if (job.isSuspended() && startingHosts.isEmpty()) {
      SignalHandlers.stopUntilContinued();
      clock.skip();
      job.resume();
    }
  }

  /**
   * Suspends the job. The terminal has also stopped ssh, srun and the agents of muster run, which
   * must keep running.
   */
  private void suspend() {
    Processes.continueOwnGroup();
    job.suspend();
  }

  @SuppressWarnings("CatchAndPrintStackTrace") // The exception is a bug in Muster.
  private void connect(Bootstrap bootstrap, HostEntry host, AgentReceiver receiver) {
    Diagnosis diagnosis;
    try {
      bootstrap.connect(host, receiver);
      return;
    } catch (InterruptedException jobIsOver) {
      return;
    } catch (DiagnosedException failed) {
      diagnosis = failed.diagnosis();
    } catch (RuntimeException | LinkageError bug) {
      bug.printStackTrace();
      diagnosis = new Diagnosis("InternalError", "Cannot reach " + host.name() + ": " + bug, "");
    }
    JobFailure failure = JobFailure.ofHost(host.name(), diagnosis);
    events.add(
        () -> {
          startingHosts.clear(receiver.index);
          job.unreachable(receiver.index, failure);
        });
  }

  private String labelOf(int process) {
    return job.labelOf(process);
  }

  private void input(byte[] bytes) {
    job.input(bytes);
  }

  private void fail(JobFailure failure) {
    job.fail(failure);
  }

  /** The job's clock, which each step moves on. */
  private long now() {
    return now;
  }

  /** Passes one agent's events to the job's thread. */
  private final class AgentReceiver implements ControlReceiver {
    private final int index;

    AgentReceiver(int index) {
      this.index = index;
    }

    @Override
    public void connected(ControlLink link) {
      int seconds = (int) spec.settings().hostTimeout().limit().toSeconds();
      link.send(new ControlMessage.Lease(spec.name() + "-" + index, seconds));
      events.add(
          () -> {
            startingHosts.clear(index);
            job.connected(index, link);
          });
    }

    @Override
    public void silent(HostSilence silence) {
      events.add(() -> job.silent(index, silence));
    }

    @Override
    public void silenceEnded() {
      events.add(() -> job.silenceEnded(index));
    }

    @Override
    public void received(ControlMessage message) {
      events.add(
          () -> {
            if (!surveys.received(index, message)) {
              job.received(index, message);
            }
          });
    }

    @Override
    public void lost(String cause) {
      events.add(() -> job.lost(index, cause));
    }
  }
}
