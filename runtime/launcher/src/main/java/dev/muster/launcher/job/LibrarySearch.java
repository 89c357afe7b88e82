package dev.muster.launcher.job;

import dev.muster.launcher.protocol.ControlMessage.FindLibrary;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.watch.AgentLinks;
import java.util.BitSet;

/** Asks a few other hosts where they have a library that one host lacks. */
final class LibrarySearch {
  private static final int HOSTS_ASKED = 8;
  private static final int ANSWER_MILLIS = 2_500;

  private final AgentLinks agents;
  private final JobTermination termination;
  private final BitSet asked = new BitSet();
  private String lackingHost = "";
  private long answerBy;

  LibrarySearch(AgentLinks agents, JobTermination termination) {
    this.agents = agents;
    this.termination = termination;
  }

  void start(int hostIndex, FindLibrary library, long now) {
    if (lackingHost.isEmpty() && termination.isRunning()) {
      lackingHost = agents.name(hostIndex);
      answerBy = now + ANSWER_MILLIS;
      agents.connectedHosts().stream()
          .filter(other -> other != hostIndex)
          .limit(HOSTS_ASKED)
          .forEach(asked::set);
      asked.stream().forEach(other -> agents.send(other, library));
    }
  }

  void answered(int hostIndex, String directory) {
    if (asked.get(hostIndex) && !directory.isEmpty()) {
      asked.clear();
      termination.amendFailure(
          failure -> withLocation(failure, agents.name(hostIndex) + " has it at " + directory));
    }
    asked.clear(hostIndex);
  }

  /** Whether the job's end should wait for an answer. */
  boolean isUnderWay(long now) {
    return !asked.isEmpty() && now < answerBy;
  }

  private JobFailure withLocation(JobFailure failure, String find) {
    boolean ours =
        failure.diagnosis().reason().equals(JobFailure.LIBRARY_MISSING)
            && failure.host().equals(lackingHost);
    return ours ? failure.withRemedy(find + ". " + failure.diagnosis().remedy()) : failure;
  }
}
