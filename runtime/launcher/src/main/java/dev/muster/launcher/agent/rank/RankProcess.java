package dev.muster.launcher.agent.rank;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.launcher.agent.diagnosis.AddressSpaceErrors;
import dev.muster.launcher.agent.diagnosis.ExitDiagnoser;
import dev.muster.launcher.agent.diagnosis.LoaderErrors;
import dev.muster.launcher.agent.diagnosis.OpenMpiErrors;
import dev.muster.launcher.agent.diagnosis.RankExit;
import dev.muster.launcher.os.AddressSpace;
import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Poller;
import dev.muster.launcher.os.Processes.Exit;
import dev.muster.launcher.pmi.PmiCache;
import dev.muster.launcher.pmi.PmiSession;
import dev.muster.launcher.pmi.PmiSession.Action;
import dev.muster.launcher.pmi.PmiSession.Phase;
import dev.muster.launcher.pmix.PmixSession;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlMessage.Launch;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.protocol.Limits;
import dev.muster.launcher.protocol.UnavailableReason;
import dev.muster.launcher.python.PythonErrors;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The agent's side of one running rank. It handles the rank's output, PMI and PMIx requests,
 * reports and exit.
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
  private final PythonErrors pythonErrors = new PythonErrors();
  private @Nullable PmixSocket pmixSocket;
  private Phase phase = Phase.BEFORE_INIT;
  private boolean pastFirstBarrier;
  private boolean handledSignal;
  private boolean inPmiBarrier;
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
    stdout = new RankOutput(number, false, channels.stdout(), context.window(), limit, _ -> {});
    stderr =
        new RankOutput(number, true, channels.stderr(), context.window(), limit, this::readErrors);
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
    if (inPmiBarrier) {
      inPmiBarrier = false;
      pmi.send(PmiSession.BARRIER_OUT);
    }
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
    } else if (phase == Phase.FINALIZED) {
      why = UnavailableReason.FINALIZED;
    } else if (phase == Phase.BEFORE_INIT) {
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

  public void exited(Exit exit, BooleanSupplier outOfMemory, BooleanSupplier childRanAlone) {
    exited = true;
    reports.finish();
    pmi.finish();
    if (pmixSocket != null) {
      pmixSocket.readAvailable();
    }
    boolean clean = exit.signal() == 0 && exit.code() == 0 && phase != Phase.INITIALIZED;
    if (!clean && mayBeTheCause()) {
      stdout.drain();
      stderr.drain();
      String stderrTail = stderr.tail().text();
      JobFailure failure =
          new ExitDiagnoser(number, host)
              .diagnose(
                  new RankExit(
                      exit, phase, stdout.tail().all(), stderrTail, outOfMemory.getAsBoolean()));
      if (failure.diagnosis().reason().equals(JobFailure.LIBRARY_MISSING)) {
        LoaderErrors.missingLibrary(stderrTail).ifPresent(mpiexecLink::send);
      }
      if (reports.usesSessions() && exit.signal() == 0 && exit.code() == 0) {
        failure = new ExitDiagnoser(number, host).sessionLeftOpen().withStderr(stderrTail);
      }
      fail(pythonErrors.explain(failure));
    } else if (phase == Phase.BEFORE_INIT && mayBeTheCause() && childRanAlone.getAsBoolean()) {
      fail(new ExitDiagnoser(number, host).onlyChildStartedMpi());
    }
    mpiexecLink.send(new ControlMessage.Exited(number));
  }

  private void request(String line) {
    Phase before = session.phase();
    Action action = session.handle(line);
    if (session.phase() != before) {
      phase = session.phase();
      reports.readAvailable();
      if (!reports.hasJoined()) {
        mpiexecLink.send(
            phase == Phase.FINALIZED
                ? new ControlMessage.Finalized(number)
                : new ControlMessage.OtherMpiSeen());
      }
    }
    perform(action);
  }

  @SuppressWarnings("IfChainToSwitch") // The JVM takes milliseconds to link a switch on types.
  private void perform(Action action) {
    if (action instanceof Action.Reply reply) {
      pmi.send(reply.line());
    } else if (action instanceof Action.Publish publish) {
      values.put(publish.key(), publish.value());
      pmi.send(publish.reply());
    } else if (action instanceof Action.Fetch fetch) {
      values.get(fetch.key(), value -> pmi.send(PmiSession.answer(value)));
    } else if (action instanceof Action.Relay relay) {
      mpiexecLink.send(new ControlMessage.PmiRequest(number, relay.line()));
    } else if (action instanceof Action.EnterBarrier) {
      inPmiBarrier = true;
      reports.readAvailable(); // mpiexec must know by now whether the rank uses sessions
      mpiexecLink.send(new ControlMessage.BarrierEntered(number));
    } else if (action instanceof Action.FailJob fail) {
      // A rank that diagnoses itself may abort next, and the diagnosis is the better cause.
      reports.readAvailable();
      if (mayBeTheCause()) {
        stderr.drain();
        ExitDiagnoser diagnoser = new ExitDiagnoser(number, host);
        fail(diagnoser.aborted(fail.exitCode(), fail.diagnosis(), stderr.tail().text()));
      }
    } else {
      throw new IllegalArgumentException(action.toString());
    }
  }

  private void readErrors(byte[] lines) {
    pythonErrors.read(lines);
    findOpenMpiError(lines);
  }

  /** Looks for the errors after which a program of Open MPI does not end its job by itself. */
  private void findOpenMpiError(byte[] lines) {
    if (phase == Phase.BEFORE_INIT) {
      new OpenMpiErrors(number, host).beforeInit(new String(lines, UTF_8)).ifPresent(this::fail);
    } else if (phase == Phase.INITIALIZED && pmixSocket != null) {
      new OpenMpiErrors(number, host)
          .unreachablePeer(new String(lines, UTF_8))
          .ifPresent(this::fail);
    }
  }

  /** Returns what a session on this socket needs of the rank. */
  PmixSession.Rank pmixClient(PmixSocket socket) {
    return new PmixSession.Rank() {
      @Override
      public void initialized() {
        PmixSocket earlier = pmixSocket;
        if (earlier != null) {
          earlier.readAvailable();
          if (phase == Phase.INITIALIZED) {
            fail(new ExitDiagnoser(number, host).secondProgram(earlier.isOpen()));
          }
        }
        pmixSocket = socket;
        phase = Phase.INITIALIZED;
      }

      @Override
      public void enterBarrier() {
        // This follows the rank's commit, from which mpiexec knows that the MPI is Open MPI.
        mpiexecLink.send(new ControlMessage.OtherMpiSeen());
        mpiexecLink.send(new ControlMessage.BarrierEntered(number));
      }

      @Override
      public void log(String text) {
        stderr.insert((text.endsWith("\n") ? text : text + "\n").getBytes(UTF_8));
      }

      @Override
      public void failJob(Action.FailJob failure) {
        perform(failure);
      }

      @Override
      public void finalized() {
        phase = Phase.FINALIZED;
        mpiexecLink.send(new ControlMessage.Finalized(number));
      }
    };
  }

  private boolean mayBeTheCause() {
    return !failed && mpiexecLink.wantsFailures();
  }

  /** Reports only a rank's first failure, because any later one follows from it. */
  private void fail(JobFailure failure) {
    if (!failed) {
      failed = true;
      mpiexecLink.fail(
          AddressSpaceErrors.explain(failure, AddressSpace.limit()), phase == Phase.FINALIZED);
    }
  }
}
