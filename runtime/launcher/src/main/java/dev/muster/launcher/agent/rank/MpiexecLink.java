package dev.muster.launcher.agent.rank;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.RankEvent;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.JobFailure;
import java.util.HashSet;
import java.util.Set;

/**
 * An agent's link to mpiexec. It drops repeated facts, and failures that could not change the
 * diagnosis.
 */
public final class MpiexecLink implements ControlLink {
  private static final int MAX_SENT_ONCE = 64;

  private final ControlLink link;

  /** The facts that mpiexec needs only once. The set is bounded, whatever a rank sends. */
  private final Set<String> sentOnce = new HashSet<>();

  private boolean effectSent;
  private boolean causeSent;

  public MpiexecLink(ControlLink link) {
    this.link = link;
  }

  /** Whether a failure from now on may be the job's first cause. */
  boolean wantsFailures() {
    return !causeSent;
  }

  /** Drops all later failures. The job is ending, so the agent itself causes them. */
  public void ignoreFailures() {
    causeSent = true;
  }

  public void fail(JobFailure failure, boolean finalized) {
    if (!causeSent && !(failure.isEffect() && effectSent)) {
      link.send(new ControlMessage.Failed(failure, finalized));
      effectSent = true;
      causeSent = !failure.isEffect();
    }
  }

  public void warn(Diagnosis diagnosis) {
    if (isNew("warning " + diagnosis.reason())) {
      link.send(new ControlMessage.Warning(diagnosis));
    }
  }

  @Override
  public void send(ControlMessage message) {
    if (!isRepeated(message)) {
      link.send(message);
    }
  }

  private boolean isRepeated(ControlMessage message) {
    if (message instanceof ControlMessage.RankUpdate(int _, RankEvent.Uses uses)) {
      return !isNew("uses " + uses.fabric());
    }
    return message instanceof ControlMessage.OtherMpiSeen && !isNew("another MPI");
  }

  private boolean isNew(String fact) {
    return sentOnce.size() < MAX_SENT_ONCE && sentOnce.add(fact);
  }

  @Override
  public void close() {
    link.close();
  }
}
