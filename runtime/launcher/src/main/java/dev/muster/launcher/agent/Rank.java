package dev.muster.launcher.agent;

import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Poller;
import dev.muster.launcher.os.Processes.Exit;
import dev.muster.launcher.pmi.PmiSession;
import dev.muster.launcher.pmi.PmiSession.Action;
import dev.muster.launcher.pmi.PmiSession.Phase;
import dev.muster.launcher.protocol.Absence;
import dev.muster.launcher.protocol.Failure;
import dev.muster.launcher.protocol.Limits;
import dev.muster.launcher.protocol.Message;
import dev.muster.launcher.protocol.Message.Launch;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;

/** One running rank, as its agent hears it: output, PMI requests, reports and its exit. */
final class Rank {
  /** What all of an agent's ranks have in common. */
  record Context(Launch launch, Uplink uplink, OutputWindow window, PmiCache values) {}

  /** The agent's ends of a rank's channels. */
  record Channels(Descriptor stdout, Descriptor stderr, Descriptor pmi, Descriptor reports) {}

  private final int number;
  private final String host;
  private final Uplink uplink;
  private final PmiCache values;
  private final PmiSession session;
  private final RankOutput stdout;
  private final RankOutput stderr;
  private final LineSocket pmi;
  private final RankReports reports;
  private boolean pastFirstBarrier;
  private boolean tookSignal;
  private boolean trapped;
  private boolean failed;
  private boolean exited;

  Rank(int number, Context context, Channels channels) {
    this.number = number;
    Launch launch = context.launch();
    host = launch.host();
    pastFirstBarrier = launch.size() == 1; // a lone rank needs none
    uplink = context.uplink();
    values = context.values();
    session = new PmiSession(launch.job(), launch.size(), launch.appOf(number).number());
    int limit = RankOutput.lineLimit(launch.ranks().size());
    stdout = new RankOutput(number, false, channels.stdout(), context.window(), limit, this::sift);
    stderr = new RankOutput(number, true, channels.stderr(), context.window(), limit, this::sift);
    pmi =
        new LineSocket(
            channels.pmi(),
            Limits.PMI_LINE_BYTES,
            this::request,
            () -> act(PmiSession.lineTooLong()));
    reports = new RankReports(number, host, channels.reports(), uplink, this::fail);
  }

  void watch(Poller poller) {
    stdout.watch(poller);
    stderr.watch(poller);
    pmi.watch(poller);
    reports.watch(poller);
  }

  void leaveBarrier() {
    pastFirstBarrier = true;
    pmi.send(PmiSession.BARRIER_OUT);
  }

  void answer(String line) {
    pmi.send(line);
  }

  void tookSignal() {
    tookSignal = true;
  }

  /** Has the rank say where it is, or says why it cannot. */
  void askWhere() {
    Absence why;
    if (exited) {
      why = Absence.EXITED;
    } else if (session.phase() == Phase.FINALIZED) {
      why = Absence.FINALIZED;
    } else if (session.phase() == Phase.BEFORE_INIT) {
      why = tookSignal ? Absence.TOOK_SIGNAL : Absence.BEFORE_INIT;
    } else if (!pastFirstBarrier) {
      why = Absence.IN_INIT;
    } else if (!reports.hasJoined()) {
      why = Absence.OTHER_MPI;
    } else {
      reports.askWhere();
      return;
    }
    uplink.send(new Message.Absent(number, why));
  }

  void showPrompt(long idleNanos) {
    stdout.showPrompt(idleNanos);
    stderr.showPrompt(idleNanos);
  }

  /** Whether the rank, or a process that it started, can still write output. */
  boolean hasOpenOutput() {
    return stdout.isOpen() || stderr.isOpen();
  }

  /** See {@link RankOutput#finish}. */
  boolean finishOutput() {
    return stdout.finish() && stderr.finish();
  }

  void exited(Exit exit, BooleanSupplier outOfMemory) {
    exited = true;
    reports.finish();
    pmi.finish();
    boolean clean = exit.signal() == 0 && exit.code() == 0 && session.phase() != Phase.INITIALIZED;
    if (!clean && mayBeTheCause()) {
      stdout.drain();
      stderr.drain();
      String said = stderr.tail().text();
      Failure failure =
          new Autopsy(number, host)
              .of(
                  new Remains(
                      exit,
                      session.phase(),
                      stdout.tail().all(),
                      said,
                      outOfMemory.getAsBoolean()));
      if (failure.diagnosis().reason().equals(Failure.LIBRARY_MISSING)) {
        StartErrors.missingLibrary(said).ifPresent(uplink::send);
      }
      fail(failure);
    }
    uplink.send(new Message.Exited(number));
  }

  private void request(String line) {
    boolean first = session.phase() == Phase.BEFORE_INIT;
    act(session.handle(line));
    if (first && session.phase() == Phase.INITIALIZED) {
      reports.catchUp();
      if (!reports.hasJoined()) {
        uplink.send(new Message.OtherMpi());
      }
    }
  }

  private void act(Action action) {
    switch (action) {
      case Action.Reply reply -> pmi.send(reply.line());
      case Action.Publish publish -> {
        values.put(publish.key(), publish.value());
        pmi.send(publish.reply());
      }
      case Action.Fetch fetch ->
          values.get(fetch.key(), value -> pmi.send(PmiSession.answer(value)));
      case Action.Relay relay -> uplink.send(new Message.Request(number, relay.line()));
      case Action.EnterBarrier _ -> uplink.send(new Message.BarrierEntered(number));
      case Action.Fail fail -> {
        // A rank that diagnoses itself may abort next, and the diagnosis is the better cause.
        reports.catchUp();
        if (mayBeTheCause()) {
          stderr.drain();
          Autopsy autopsy = new Autopsy(number, host);
          fail(autopsy.aborted(fail.exitCode(), fail.diagnosis(), stderr.tail().text()));
        }
      }
    }
  }

  /** Gives what to pass on of some output: nothing of Open MPI's complaint, which would mislead. */
  private byte[] sift(byte[] lines) {
    if (trapped) {
      return new byte[0];
    }
    OptionalInt complaint =
        session.phase() == Phase.BEFORE_INIT ? OpenMpi.complaint(lines) : OptionalInt.empty();
    if (complaint.isEmpty()) {
      return lines;
    }
    trapped = true;
    fail(new Verdicts(number, host).openMpi());
    return Arrays.copyOf(lines, complaint.getAsInt());
  }

  private boolean mayBeTheCause() {
    return !failed && uplink.wantsFailures();
  }

  /** A rank fails once: what it does after that follows from it. */
  private void fail(Failure failure) {
    if (!failed) {
      failed = true;
      uplink.fail(failure, session.phase() == Phase.FINALIZED);
    }
  }
}
