package dev.muster.engine.operation;

import dev.muster.diagnosis.Awaited;
import dev.muster.diagnosis.CallSite;
import dev.muster.diagnosis.RankNews.Whereabouts;
import dev.muster.engine.matching.Envelope;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects what a {@link WaitCondition} is waiting for. */
public final class WaitDescription {
  private final Set<Awaited> awaited = new LinkedHashSet<>();
  private long collective = Whereabouts.NO_COLLECTIVE;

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
    if (awaited.size() < Whereabouts.MAX_AWAITED) {
      int tag = collective == Whereabouts.NO_COLLECTIVE ? Envelope.tag(envelope) : Awaited.ANY;
      awaited.add(new Awaited(sending, peer, tag));
    }
  }

  public Whereabouts toReport(CallSite site, Duration idle) {
    return new Whereabouts(site, idle.toSeconds(), collective, List.copyOf(awaited));
  }
}
