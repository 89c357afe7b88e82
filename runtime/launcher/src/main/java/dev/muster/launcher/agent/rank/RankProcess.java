package dev.muster.launcher.agent.rank;

import dev.muster.launcher.agent.diagnosis.ExitDiagnoser;
import dev.muster.launcher.agent.diagnosis.LoaderErrors;
import dev.muster.launcher.agent.diagnosis.OpenMpiDetector;
import dev.muster.launcher.agent.diagnosis.RankExit;
import dev.muster.launcher.agent.diagnosis.StartFailures;
import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Poller;
import dev.muster.launcher.os.Processes.Exit;
import dev.muster.launcher.pmi.PmiCache;
import dev.muster.launcher.pmi.PmiSession;
import dev.muster.launcher.pmi.PmiSession.Action;
import dev.muster.launcher.pmi.PmiSession.Phase;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlMessage.Launch;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.protocol.Limits;
import dev.muster.launcher.protocol.UnavailableReason;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;

/**
 * The agent's side of one running rank. It handles the rank's output, PMI requests, reports and
 * exit.
 */
public final class RankProcess {
  /** What all of an agent's ranks have in common. */
  public record Context(
      Launch launch, MpiexecLink mpiexecLink, OutputWindow window, PmiCache values) {}

  /** The agent's ends of a rank's channels. */
  public record Channels(
      Descriptor stdout, Descriptor stderr, Descriptor pmi, Descriptor reports) {}

  private final int number;
  private final String host;
  private final MpiexecLink mpiexecLink;
  private final PmiCache values;
  private final PmiSession session;
  private final RankOutput stdout;
  private final RankOutput stderr;
  private final LineSocket pmi;
  private final RankReportSocket reports;
  private boolean pastFirstBarrier;
  private boolean handledSignal;
  private boolean openMpiDetected;
  private boolean failed;
  private boolean exited;

  public RankProcess(int number, Context context, Channels channels) {
    this.number = number;
    Launch launch = context.launch();
    host = launch.host();
    pastFirstBarrier = launch.size() == 1; // A single rank needs no barrier.
    mpiexecLink = context.mpiexecLink();
    values = context.values();
    session = new PmiSession(launch.job(), launch.size(), launch.appOf(number).number());
    int limit = RankOutput.lineLimit(launch.ranks().size());
    stdout =
        new RankOutput(
            number, false, channels.stdout(), context.window(), limit, this::filterOutput);
    stderr =
        new RankOutput(
            number, true, channels.stderr(), context.window(), limit, this::filterOutput);
    pmi =
        new LineSocket(
            channels.pmi(),
            Limits.PMI_LINE_BYTES,
            this::request,
            () -> perform(PmiSession.lineTooLong()));
    reports = new RankReportSocket(number, host, channels.reports(), mpiexecLink, this::fail);
  }

  public void watch(Poller poller) {
    stdout.watch(poller);
    stderr.watch(poller);
    pmi.watch(poller);
    reports.watch(poller);
  }

  public void leaveBarrier() {
    pastFirstBarrier = true;
    pmi.send(PmiSession.BARRIER_OUT);
  }

  public void answer(String line) {
    pmi.send(line);
  }

  public void handledSignal() {
    handledSignal = true;
  }

  /** Asks the rank what it is doing, or tells mpiexec why it cannot be asked. */
  public void queryState() {
    UnavailableReason why;
    if (exited) {
      why = UnavailableReason.EXITED;
    } else if (session.phase() == Phase.FINALIZED) {
      why = UnavailableReason.FINALIZED;
    } else if (session.phase() == Phase.BEFORE_INIT) {
      why = handledSignal ? UnavailableReason.TOOK_SIGNAL : UnavailableReason.BEFORE_INIT;
    } else if (!pastFirstBarrier) {
      why = UnavailableReason.IN_INIT;
    } else if (!reports.hasJoined()) {
      why = UnavailableReason.OTHER_MPI;
    } else {
      reports.queryState();
      return;
    }
    mpiexecLink.send(new ControlMessage.RankUnavailable(number, why));
  }

  public void showPrompt(long idleNanos) {
    stdout.showPrompt(idleNanos);
    stderr.showPrompt(idleNanos);
  }

  /** Whether the rank, or a process that it started, can still write output. */
  public boolean hasOpenOutput() {
    return stdout.isOpen() || stderr.isOpen();
  }

  /** See {@link RankOutput#finish}. */
  public boolean finishOutput() {
    return stdout.finish() && stderr.finish();
  }

  public void exited(Exit exit, BooleanSupplier outOfMemory) {
    exited = true;
    reports.finish();
    pmi.finish();
    boolean clean = exit.signal() == 0 && exit.code() == 0 && session.phase() != Phase.INITIALIZED;
    if (!clean && mayBeTheCause()) {
      stdout.drain();
      stderr.drain();
      String stderrTail = stderr.tail().text();
      JobFailure failure =
          new ExitDiagnoser(number, host)
              .diagnose(
                  new RankExit(
                      exit,
                      session.phase(),
                      stdout.tail().all(),
                      stderrTail,
                      outOfMemory.getAsBoolean()));
      if (failure.diagnosis().reason().equals(JobFailure.LIBRARY_MISSING)) {
        LoaderErrors.missingLibrary(stderrTail).ifPresent(mpiexecLink::send);
      }
      fail(failure);
    }
    mpiexecLink.send(new ControlMessage.Exited(number));
  }

  private void request(String line) {
    boolean first = session.phase() == Phase.BEFORE_INIT;
    perform(session.handle(line));
    if (first && session.phase() == Phase.INITIALIZED) {
      reports.readAvailable();
      if (!reports.hasJoined()) {
        mpiexecLink.send(new ControlMessage.OtherMpiSeen());
      }
    }
  }

  private void perform(Action action) {
    switch (action) {
      case Action.Reply reply -> pmi.send(reply.line());
      case Action.Publish publish -> {
        values.put(publish.key(), publish.value());
        pmi.send(publish.reply());
      }
      case Action.Fetch fetch ->
          values.get(fetch.key(), value -> pmi.send(PmiSession.answer(value)));
      case Action.Relay relay ->
          mpiexecLink.send(new ControlMessage.PmiRequest(number, relay.line()));
      case Action.EnterBarrier _ -> mpiexecLink.send(new ControlMessage.BarrierEntered(number));
      case Action.FailJob fail -> {
        // A rank that diagnoses itself may abort next, and the diagnosis is the better cause.
        reports.readAvailable();
        if (mayBeTheCause()) {
          stderr.drain();
          ExitDiagnoser diagnoser = new ExitDiagnoser(number, host);
          fail(diagnoser.aborted(fail.exitCode(), fail.diagnosis(), stderr.tail().text()));
        }
      }
    }
  }

  /**
   * Returns the part of some output to pass on. Open MPI's error about the missing component would
   * mislead, so it and all later output are dropped.
   */
  private byte[] filterOutput(byte[] lines) {
    if (openMpiDetected) {
      return new byte[0];
    }
    OptionalInt error =
        session.phase() == Phase.BEFORE_INIT
            ? OpenMpiDetector.findErrorMessage(lines)
            : OptionalInt.empty();
    if (error.isEmpty()) {
      return lines;
    }
    openMpiDetected = true;
    fail(new StartFailures(number, host).openMpi());
    return Arrays.copyOf(lines, error.getAsInt());
  }

  private boolean mayBeTheCause() {
    return !failed && mpiexecLink.wantsFailures();
  }

  /** Reports only a rank's first failure, because any later one follows from it. */
  private void fail(JobFailure failure) {
    if (!failed) {
      failed = true;
      mpiexecLink.fail(failure, session.phase() == Phase.FINALIZED);
    }
  }
}
