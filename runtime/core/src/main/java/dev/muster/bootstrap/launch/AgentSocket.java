package dev.muster.bootstrap.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.diagnosis.RankEvent;
import dev.muster.diagnosis.RankObserver;
import dev.muster.diagnosis.RankReport;
import dev.muster.diagnosis.Reporter;
import dev.muster.os.InheritedSocket;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/**
 * A rank's second socket to its agent, beside PMI. It carries the rank's reports and events, and
 * the agent's queries.
 */
final class AgentSocket implements Reporter, RankObserver {
  private final InheritedSocket socket;
  private final BufferedReader queries;
  private final StderrReporter ifAgentIsGone;

  AgentSocket(InheritedSocket socket, StderrReporter ifAgentIsGone) {
    this.socket = socket;
    this.queries = new BufferedReader(new InputStreamReader(socket.input(), UTF_8));
    this.ifAgentIsGone = ifAgentIsGone;
  }

  @Override
  public void report(RankReport report) {
    if (!write(report.encode())) {
      ifAgentIsGone.report(report);
    }
  }

  @Override
  public void send(RankEvent event) {
    if (!write(event.encode())) {
      ifAgentIsGone.send(event);
    }
  }

  @Override
  public boolean awaitActivityQuery() {
    try {
      for (String line = queries.readLine(); line != null; line = queries.readLine()) {
        if (line.equals(RankEvent.WHERE) || line.equals(RankEvent.NO_MORE_QUERIES)) {
          return line.equals(RankEvent.WHERE);
        }
      }
      return false;
    } catch (IOException agentIsGone) {
      return false;
    }
  }

  /** The socket stays open, as a session may start the rank again. */
  @Override
  public void stopQueries() {
    write(RankEvent.NO_MORE_QUERIES);
  }

  private synchronized boolean write(String line) {
    try {
      socket.output().write((line + "\n").getBytes(UTF_8));
      return true;
    } catch (IOException agentIsGone) {
      return false;
    }
  }
}
