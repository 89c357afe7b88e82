package dev.muster.bootstrap.launch;

import dev.muster.diagnosis.RankEvent;
import dev.muster.diagnosis.RankObserver;
import dev.muster.diagnosis.RankReport;
import dev.muster.diagnosis.Reporter;

/** Prints the reports and events of a rank that has no agent on standard error. */
record StderrReporter(int rank, String host) implements Reporter, RankObserver {
  /** Prints only warnings, because a failure is also thrown by the call that met it. */
  @Override
  public void report(RankReport report) {
    if (report.kind() == RankReport.Kind.WARNING) {
      warn(": " + report.diagnosis().text());
    }
  }

  @Override
  public void send(RankEvent event) {
    if (event instanceof RankEvent.Stalled stalled) {
      warn(" " + stalled.activity().text() + ".");
    } else if (event instanceof RankEvent.Threw threw) {
      System.err.print(threw.text());
    }
  }

  @Override
  public boolean awaitActivityQuery() {
    return false;
  }

  @Override
  public void stopQueries() {
    // There is no agent to send queries.
  }

  private void warn(String rest) {
    System.err.println("muster: warning: rank " + rank + " on " + host + rest);
  }
}
