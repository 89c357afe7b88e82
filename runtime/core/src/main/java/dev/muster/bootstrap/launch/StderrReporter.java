package dev.muster.bootstrap.launch;

import dev.muster.diagnosis.RankEvent;
import dev.muster.diagnosis.RankObserver;
import dev.muster.diagnosis.RankReport;
import dev.muster.diagnosis.Reporter;

/** Where a rank with no agent says what it has to say. */
record StderrReporter(int rank, String host) implements Reporter, RankObserver {
  /** Prints warnings only, as a failure is also the exception of the call that met it. */
  @Override
  public void report(RankReport report) {
    if (report.kind() == RankReport.Kind.WARNING) {
      warn(": " + report.diagnosis().text());
    }
  }

  @Override
  public void send(RankEvent news) {
    if (news instanceof RankEvent.Stalled stalled) {
      warn(" " + stalled.activity().text() + ".");
    } else if (news instanceof RankEvent.Threw threw) {
      System.err.print(threw.text());
    }
  }

  @Override
  public boolean awaitActivityQuery() {
    return false;
  }

  @Override
  public void stopQueries() {
    // Nobody asks.
  }

  private void warn(String rest) {
    System.err.println("muster: warning: rank " + rank + " on " + host + rest);
  }
}
