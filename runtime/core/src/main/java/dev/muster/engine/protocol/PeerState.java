package dev.muster.engine.protocol;

import dev.muster.diagnosis.CallException;
import dev.muster.fabric.Link;
import dev.muster.fabric.NextFrame;
import org.jspecify.annotations.Nullable;

/**
 * What the protocol knows of one peer. A peer is a rank of this job or of a remote job, by the
 * number that the engine has for it.
 */
final class PeerState {
  static final long NEVER = -1;

  final int id;

  /** Null until there is first a frame to send. */
  @Nullable Link link;

  /** The link's {@linkplain Link#incoming incoming} frames, once it has shown them. */
  @Nullable NextFrame incoming;

  /** Null unless native code exchanges messages with it too. */
  @Nullable NativePeer nativePeer;

  /** Whether the router has said that its link does not use shared memory. */
  boolean isFar;

  /** The bytes that we may still spend on eager messages to it. */
  long credit;

  /** The credit for its eager messages that we have received, and have not yet given back. */
  long creditOwed;

  /** How many of our RTS frames it has not answered. */
  int unansweredRts;

  /** How many RTS frames have ever gone to it, and come from it. */
  long rtsSent;

  long rtsReceived;

  /** The {@link #rtsSent} when we last asked whether it has called Finalize. */
  long rtsSentAtQuery = NEVER;

  /**
   * How many of our RTS frames it had received when it last answered that it has called Finalize.
   */
  long rtsReceivedAtFinalize = NEVER;

  /** Its outbox: the transfers whose frames wait for room in the link, in order. */
  @Nullable Transfer outboxHead;

  @Nullable Transfer outboxTail;

  /**
   * Where the message that is now arriving goes: to a receive, or else into an unexpected message.
   */
  @Nullable Transfer inboundReceive;

  @Nullable UnexpectedMessage inboundUnexpected;

  /** Whether that message is incomplete until a CONFIRM or ABORT frame follows. */
  boolean inboundUnconfirmed;

  /** The encoded error, if that message was aborted. */
  byte @Nullable [] inboundFailure;

  /** The note about the message that it sends next. */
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
