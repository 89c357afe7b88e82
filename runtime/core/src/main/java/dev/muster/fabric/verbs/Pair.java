package dev.muster.fabric.verbs;

import dev.muster.fabric.FrameSink;
import dev.muster.fabric.Link;
import dev.muster.memory.Cursor;
import dev.muster.settings.FabricKind;
import org.jspecify.annotations.Nullable;

/**
 * The link to a peer that has verbs too. It is blocked until the two have negotiated. Then it is
 * their connection, or the fallback's link; and if the connection is lost, a detour to that link.
 */
final class Pair implements Link {
  final int peer;

  @Nullable Connection connection;
  @Nullable Detour detour;

  /** Whether it is in the fabric's list of those that wait for room. */
  boolean listed;

  private final Fallback fallback;
  private @Nullable Link instead;
  private @Nullable FabricKind sentOn;

  Pair(int peer, Fallback fallback) {
    this.peer = peer;
    this.fallback = fallback;
  }

  @Override
  public Outcome send(long word0, long word1, long word2, Cursor payload) {
    if (instead != null) {
      sendingOn(FabricKind.TCP);
      return detour == null
          ? instead.send(word0, word1, word2, payload)
          : detour.send(word0, word1, word2, payload);
    }
    if (connection == null) {
      return Outcome.BLOCKED;
    }
    sendingOn(FabricKind.VERBS);
    return connection.sender.send(word0, word1, word2, payload);
  }

  private void sendingOn(FabricKind fabric) {
    if (sentOn != fabric) {
      sentOn = fabric;
      fallback.sendsOn(fabric);
    }
  }

  @Override
  public int eagerLimit() {
    return instead == null ? Message.MAX_SHORT : instead.eagerLimit();
  }

  /** Any connection must be halted and quiet. */
  void stepDown() {
    instead = fallback.link(peer);
    if (connection != null) {
      detour = new Detour(connection, instead);
    }
    fallback.steppedDown(peer);
  }

  boolean hasSteppedDown() {
    return instead != null;
  }

  /** Does what it could not when it first had to, and returns whether that was anything. */
  boolean advance(FrameSink sink) {
    if (detour != null) {
      return detour.advance();
    }
    return connection != null
        && !connection.channel.isHalted()
        && connection.receiver.advance(sink);
  }

  boolean isWaiting() {
    if (detour != null) {
      return !detour.isSent();
    }
    return connection != null && connection.receiver.isWaiting();
  }

  /** Whether all that was sent is with the peer's adapter, or with the fallback. */
  boolean isFlushed() {
    if (detour != null) {
      return detour.isSent();
    }
    return connection == null || !connection.channel.hasSendsUnderWay();
  }
}
