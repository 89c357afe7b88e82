package dev.muster.launcher.agent.rank;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.RankEvent;
import dev.muster.diagnosis.RankReport;
import dev.muster.launcher.agent.diagnosis.ExitDiagnoser;
import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Poller;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.protocol.Limits;
import java.util.function.Consumer;

/** The socket on which a rank that runs on Muster's library sends its diagnoses and events. */
final class RankReportSocket {
  private final int rank;
  private final String host;
  private final MpiexecLink mpiexecLink;
  private final Consumer<JobFailure> onFailure;
  private final LineSocket socket;
  private boolean joined;
  private boolean usesSessions;

  RankReportSocket(
      int rank,
      String host,
      Descriptor descriptor,
      MpiexecLink mpiexecLink,
      Consumer<JobFailure> onFailure) {
    this.rank = rank;
    this.host = host;
    this.mpiexecLink = mpiexecLink;
    this.onFailure = onFailure;
    socket = new LineSocket(descriptor, Limits.REPORT_LINE_BYTES, this::read, this::tooLong);
  }

  void watch(Poller poller) {
    socket.watch(poller);
  }

  /**
   * Handles the lines that have arrived. Call it first when an event on another channel may have
   * come after them.
   */
  void readAvailable() {
    socket.readAvailable();
  }

  void finish() {
    socket.finish();
  }

  /** Whether the rank has said that it runs on Muster's library. */
  boolean hasJoined() {
    return joined;
  }

  boolean usesSessions() {
    return usesSessions;
  }

  void queryState() {
    socket.send(RankEvent.WHERE);
  }

  /** A line of a kind that this release lacks is dropped. */
  private void read(String line) {
    if (line.equals(RankEvent.NO_MORE_QUERIES)) {
      socket.send(line);
      return;
    }
    RankEvent.decode(line)
        .ifPresentOrElse(this::handleUpdate, () -> RankReport.decode(line).ifPresent(this::report));
  }

  private void handleUpdate(RankEvent event) {
    if (event instanceof RankEvent.Joined) {
      joined = true;
    } else if (event instanceof RankEvent.OpenedSession) {
      usesSessions = true;
      mpiexecLink.send(new ControlMessage.RankUpdate(rank, event));
    } else if (event instanceof RankEvent.Threw threw) {
      onFailure.accept(new ExitDiagnoser(rank, host).threw(threw.thread(), threw.trace()));
    } else {
      mpiexecLink.send(new ControlMessage.RankUpdate(rank, event));
    }
  }

  private void report(RankReport report) {
    Diagnosis given = report.diagnosis();
    boolean failure = report.kind() == RankReport.Kind.FAILURE;
    String evidence = (failure ? "failed: " : "reports: ") + given.evidence();
    JobFailure named =
        JobFailure.ofRank(rank, host, 1, new Diagnosis(given.reason(), evidence, given.remedy()));
    if (failure) {
      onFailure.accept(named);
    } else {
      mpiexecLink.warn(named.diagnosis());
    }
  }

  private void tooLong() {
    String evidence = "A report was longer than " + Limits.REPORT_LINE_BYTES + " bytes.";
    report(new RankReport(RankReport.Kind.FAILURE, new Diagnosis("BadReport", evidence, "")));
  }
}
