package dev.muster.engine.protocol;

import dev.muster.diagnosis.CallException;
import dev.muster.fabric.Link;
import org.jspecify.annotations.Nullable;

/** What the engine knows of one other rank. */
final class PeerState {
  static final long NEVER = -1;

  final int id;

  /** Null until there is first a frame to send. */
  @Nullable Link link;

  /** What we may still spend on eager messages to it. */
  long credit;

  /** What its eager messages cost, which we have received and not yet given back. */
  long creditOwed;

  /** How many of our offers it has not answered. */
  int unansweredRts;

  /** How many offers have ever gone to it, and come from it. */
  long rtsSent;

  long rtsReceived;

  /** The {@link #rtsSent} when we last asked whether it has called Finalize. */
  long rtsSentAtQuery = NEVER;

  /** How many of them it had heard when it last said that it has. */
  long rtsReceivedAtFinalize = NEVER;

  /** Frames that found no room, in order. */
  @Nullable Transfer outboxHead;

  @Nullable Transfer outboxTail;

  /** Where the frame that is now arriving goes: to a receive, or else into storage. */
  @Nullable Transfer inboundReceive;

  @Nullable UnexpectedMessage inboundUnexpected;

  /** Whether that message is not complete before the next frame. */
  boolean inboundUnconfirmed;

  /** Why that message failed at its end. */
  byte @Nullable [] inboundFailure;

  /** What it said about the message that it sends next. */
  byte @Nullable [] note;

  PeerState(int id) {
    this.id = id;
  }

  @Nullable CallException takeFailure() {
    byte[] taken = inboundFailure;
    inboundFailure = null;
    return taken == null ? null : CallException.decode(taken);
  }

  byte @Nullable [] takeNote() {
    byte[] taken = note;
    note = null;
    return taken;
  }
}
