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

/** A rank's second channel to its agent, beside PMI. */
final class AgentSocket implements Reporter, RankObserver {
  private final InheritedSocket socket;
  private final BufferedReader questions;
  private final StderrReporter ifAgentIsGone;

  AgentSocket(InheritedSocket socket, StderrReporter ifAgentIsGone) {
    this.socket = socket;
    this.questions = new BufferedReader(new InputStreamReader(socket.input(), UTF_8));
    this.ifAgentIsGone = ifAgentIsGone;
  }

  @Override
  public void report(RankReport report) {
    if (!write(report.encode())) {
      ifAgentIsGone.report(report);
    }
  }

  @Override
  public void send(RankEvent news) {
    if (!write(news.encode())) {
      ifAgentIsGone.send(news);
    }
  }

  @Override
  public boolean awaitActivityQuery() {
    try {
      for (String line = questions.readLine(); line != null; line = questions.readLine()) {
        if (line.equals(RankEvent.WHERE)) {
          return true;
        }
      }
      return false;
    } catch (IOException agentIsGone) {
      return false;
    }
  }

  @Override
  public void stopQueries() {
    socket.shutdownInput();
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
