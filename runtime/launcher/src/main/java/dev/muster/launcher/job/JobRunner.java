package dev.muster.launcher.job;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.TerminationLog;
import dev.muster.launcher.bootstrap.Bootstrap;
import dev.muster.launcher.hosts.Host;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.os.SignalHandlers;
import dev.muster.launcher.protocol.Failure;
import dev.muster.launcher.protocol.Link;
import dev.muster.launcher.protocol.Message;
import dev.muster.launcher.protocol.Receiver;
import dev.muster.launcher.protocol.Silence;
import dev.muster.os.Stopwatch;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;

/** Runs a {@link Job} on the calling thread, with real agents, streams, signals and time. */
public final class JobRunner {

  private final BlockingQueue<Runnable> events = new LinkedBlockingQueue<>();
  private final Stopwatch clock = new Stopwatch();

  /** The sites whose agents are being started. */
  private final BitSet awaited = new BitSet();

  private final JobSpec spec;
  private final StandardStreams streams;
  private final Job job;
  private final TerminationLog log;
  private long now;
  private ObjIntConsumer<Host> connector = (_, _) -> {};

  public JobRunner(JobSpec spec, TerminationLog log) {
    this.log = log;
    this.spec = spec;
    streams = new StandardStreams(this::labelOf, events::add, this::input, this::fail);
    job = new Job(spec, streams, this::now, (host, site) -> connector.accept(host, site));
  }

  /** Asks, from any thread, where the ranks are. No answer comes once the job is ending. */
  public CompletableFuture<String> where() {
    CompletableFuture<String> answer = new CompletableFuture<>();
    events.add(() -> job.where(answer::complete));
    return answer;
  }

  /** Runs the job to its end, records its outcome, and prints its diagnosis. */
  public Optional<Failure> run(Bootstrap bootstrap) throws InterruptedException {
    streams.open(log.reportFile(), log.isKept());
    serve(bootstrap);
    return conclude(bootstrap, UnaryOperator.identity());
  }

  /**
   * Runs a job of Muster's own before the user's. It gets no stdin and has no report lines. If it
   * succeeds, nothing is recorded and the bootstrap stays open; a failure is the user's job's.
   *
   * @param explained turns the check's failure into that of the user's job
   */
  public Optional<Failure> check(Bootstrap bootstrap, UnaryOperator<Failure> explained)
      throws InterruptedException {
    serve(bootstrap);
    if (job.failure().isEmpty()) {
      awaitOutput();
    }
    return job.failure().isEmpty() ? Optional.empty() : conclude(bootstrap, explained);
  }

  private void serve(Bootstrap bootstrap) throws InterruptedException {
    // Each SSH login and TLS handshake costs this host CPU time, out of that agent's deadline.
    ExecutorService connecting =
        Executors.newFixedThreadPool(
            8 * Runtime.getRuntime().availableProcessors(), Thread.ofPlatform().daemon().factory());
    connector =
        (host, site) -> {
          awaited.set(site);
          connecting.execute(() -> connect(bootstrap, host, new Site(site)));
        };
    SignalHandlers.handleUnlessIgnored(Signal.TSTP, () -> events.add(this::suspend));
    SignalHandlers.handle(Signal.CONT, () -> events.add(job::resume));
    for (int site = 0; site < spec.placement().sites().size(); site++) {
      connector.accept(spec.placement().sites().get(site).host(), site);
    }
    for (Signal signal : List.of(Signal.INT, Signal.TERM, Signal.HUP, Signal.USR1)) {
      SignalHandlers.handle(signal, () -> events.add(() -> job.signal(signal)));
    }
    // In the background of a terminal, reading stdin must fail, and not stop mpiexec.
    SignalHandlers.ignore(Signal.TTIN);
    while (!job.isOver()) {
      step();
    }
    connecting.shutdownNow();
    awaited.clear();
    streams.stopReading();
  }

  private Optional<Failure> conclude(Bootstrap bootstrap, UnaryOperator<Failure> explained)
      throws InterruptedException {
    bootstrap.close();
    // A rank's failure is final already. A job that went well can still fail to write its output.
    if (job.failure().isEmpty()) {
      awaitOutput();
    }
    Optional<Failure> failure = job.failure().map(explained);
    Outcome outcome = job.outcome();
    // First, as printing may block.
    log.write(new Outcome(failure, outcome.fabrics(), outcome.warnings()));
    if (failure.isPresent()) {
      streams.say(Report.text(failure.get()));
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
    job.tick();
    // An agent that is being started has deadlines of its own, which no message can reach yet.
    if (job.isSuspended() && awaited.isEmpty()) {
      SignalHandlers.stopUntilContinued();
      clock.skip();
      job.resume();
    }
  }

  /** The terminal has also stopped ssh, srun and the agents of muster run, which must go on. */
  private void suspend() {
    Processes.continueOwnGroup();
    job.suspend();
  }

  @SuppressWarnings("CatchAndPrintStackTrace") // The fault is ours.
  private void connect(Bootstrap bootstrap, Host host, Site site) {
    Diagnosis diagnosis;
    try {
      bootstrap.connect(host, site);
      return;
    } catch (InterruptedException jobIsOver) {
      return;
    } catch (DiagnosedException failed) {
      diagnosis = failed.diagnosis();
    } catch (RuntimeException | LinkageError bug) {
      bug.printStackTrace();
      diagnosis = new Diagnosis("InternalError", "Cannot reach " + host.name() + ": " + bug, "");
    }
    Failure failure = Failure.ofHost(host.name(), diagnosis);
    events.add(
        () -> {
          awaited.clear(site.index);
          job.unreachable(site.index, failure);
        });
  }

  private String labelOf(int process) {
    return job.labelOf(process);
  }

  private void input(byte[] bytes) {
    job.input(bytes);
  }

  private void fail(Failure failure) {
    job.fail(failure);
  }

  /** The job's clock, which each step moves on. */
  private long now() {
    return now;
  }

  /** Brings one agent's events to the job's thread. */
  private final class Site implements Receiver {
    private final int index;

    Site(int index) {
      this.index = index;
    }

    @Override
    public void connected(Link link) {
      int seconds = (int) spec.settings().hostTimeout().limit().toSeconds();
      link.send(new Message.Lease(spec.name() + "-" + index, seconds));
      events.add(
          () -> {
            awaited.clear(index);
            job.connected(index, link);
          });
    }

    @Override
    public void silent(Silence silence) {
      events.add(() -> job.silent(index, silence));
    }

    @Override
    public void heard() {
      events.add(() -> job.heard(index));
    }

    @Override
    public void received(Message message) {
      events.add(() -> job.received(index, message));
    }

    @Override
    public void lost(String cause) {
      events.add(() -> job.lost(index, cause));
    }
  }
}
