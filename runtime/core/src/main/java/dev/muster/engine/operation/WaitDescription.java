package dev.muster.engine.operation;

import dev.muster.diagnosis.AwaitedMessage;
import dev.muster.diagnosis.CallSite;
import dev.muster.diagnosis.RankEvent.Activity;
import dev.muster.engine.matching.Envelope;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Collects the messages that a {@link WaitCondition} waits for, for the report on a job that has
 * stalled.
 */
public final class WaitDescription {
  private final Set<AwaitedMessage> awaited = new LinkedHashSet<>();
  private long collective = Activity.NO_COLLECTIVE;
  private String operation = "";

  /**
   * Says what kind of operation is awaited, where the name of the call that waits does not tell.
   * The report shows it after that name, unless it is empty.
   */
  public void setOperation(String text) {
    operation = text;
  }

  /**
   * Says that the messages to come are those of a collective, whose tag is not the user's.
   *
   * @param envelope a number that is the same in every rank of this call, and in no other call
   */
  public void inCollective(long envelope) {
    collective = envelope;
  }

  /** Adds a message to or from one of the engine's peers. */
  public void add(boolean sending, int peer, long envelope) {
    if (awaited.size() < Activity.MAX_AWAITED) {
      int tag = collective == Activity.NO_COLLECTIVE ? Envelope.tag(envelope) : AwaitedMessage.ANY;
      awaited.add(new AwaitedMessage(sending, peer, tag));
    }
  }

  public Activity toReport(CallSite site, Duration idle) {
    CallSite named =
        operation.isEmpty() || site.call().isEmpty()
            ? site
            : new CallSite(site.call() + " (" + operation + ")", site.source());
    return new Activity(named, idle.toSeconds(), collective, List.copyOf(awaited));
  }
}
