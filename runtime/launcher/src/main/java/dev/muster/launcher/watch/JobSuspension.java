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
 * Ctrl-Z. mpiexec stops only once every agent has stopped its ranks: one may be a thread of
 * mpiexec, and one that is cut off needs its lease renewed until the request reaches it.
 */
public final class JobSuspension {
  /** An agent that takes longer to confirm is named. */
  private static final int CONFIRM_MILLIS = 5_000;

  private final AgentLinks agents;
  private final JobReporter reporter;
  private final LongSupplier clock;
  private final List<ControlLink> asked = new ArrayList<>();

  /** By site. Some may be owed for a suspension that was called off. */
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

  /** Takes an agent, which may have connected since the suspension began. */
  public void include(int site, ControlLink link) {
    if (wanted) {
      asked.add(link);
      pendingConfirmations.merge(site, 1, Integer::sum);
      confirmBy = clock.getAsLong() + CONFIRM_MILLIS;
      link.send(new ControlMessage.Suspend());
    }
  }

  public void confirmed(int site) {
    pendingConfirmations.computeIfPresent(site, (_, count) -> count == 1 ? null : count - 1);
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
    BitSet sites = new BitSet();
    pendingConfirmations.keySet().forEach(sites::set);
    sites.and(agents.connectedHosts());
    return sites;
  }

  /** An agent that has finished meanwhile hears it too, as it may be kept for another job. */
  public void end() {
    wanted = false;
    asked.forEach(link -> link.send(new ControlMessage.Resume()));
    asked.clear();
  }
}
