package dev.muster.launcher.watch;

import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.report.JobReporter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * Suspends a job on Ctrl-Z. mpiexec itself stops only once every agent has stopped its ranks. One
 * agent may be a thread of mpiexec, and one that is unreachable needs its lease renewed until the
 * request arrives.
 */
public final class JobSuspension {
  /** An agent that takes longer to confirm is named. */
  private static final int CONFIRM_MILLIS = 5_000;

  private final AgentLinks agents;
  private final JobReporter reporter;
  private final LongSupplier clock;
  private final List<ControlLink> asked = new ArrayList<>();

  /**
   * How many confirmations each host index owes. Some may be for a suspension that was cancelled.
   */
  private final Map<Integer, Integer> pendingConfirmations = new HashMap<>();

  private boolean wanted;
  private boolean warned;
  private long confirmBy;

  public JobSuspension(AgentLinks agents, JobReporter reporter, LongSupplier clock) {
    this.agents = agents;
    this.reporter = reporter;
    this.clock = clock;
  }

  public void begin() {
    if (!wanted) {
      wanted = true;
      warned = false;
      agents.links().forEach(this::include);
    }
  }

  /**
   * Asks an agent to stop its ranks if a suspension is under way. The agent may have connected
   * since it began.
   */
  public void include(int hostIndex, ControlLink link) {
    if (wanted) {
      asked.add(link);
      pendingConfirmations.merge(hostIndex, 1, Integer::sum);
      confirmBy = clock.getAsLong() + CONFIRM_MILLIS;
      link.send(new ControlMessage.Suspend());
    }
  }

  public void confirmed(int hostIndex) {
    pendingConfirmations.computeIfPresent(hostIndex, (_, count) -> count == 1 ? null : count - 1);
  }

  public boolean isWanted() {
    return wanted;
  }

  /** Whether it is time for mpiexec itself to stop. */
  public boolean isReady() {
    return wanted && awaited().isEmpty();
  }

  /** Names the hosts that are overdue. A job that has failed does not wait for them, but ends. */
  public void tick(boolean failed) {
    if (!wanted || clock.getAsLong() < confirmBy || isReady()) {
      return;
    }
    if (failed) {
      end();
    } else if (!warned) {
      warned = true;
      String hosts = agents.names(awaited());
      reporter.say("Waiting for " + hosts + " to suspend the job. Ctrl-C ends it.", List.of());
    }
  }

  private BitSet awaited() {
    BitSet hostIndices = new BitSet();
    pendingConfirmations.keySet().forEach(hostIndices::set);
    hostIndices.and(agents.connectedHosts());
    return hostIndices;
  }

  /**
   * Resumes the agents. One that has finished meanwhile is resumed too, because it may be reused
   * for another job.
   */
  public void end() {
    wanted = false;
    asked.forEach(link -> link.send(new ControlMessage.Resume()));
    asked.clear();
  }
}
