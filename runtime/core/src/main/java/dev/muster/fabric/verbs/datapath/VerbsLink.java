package dev.muster.fabric.verbs.datapath;

import dev.muster.fabric.FrameSink;
import dev.muster.fabric.Link;
import dev.muster.memory.Cursor;
import dev.muster.settings.FabricKind;
import org.jspecify.annotations.Nullable;

/**
 * The link to a peer that has verbs too. It is blocked until the two have negotiated. Then it uses
 * their reliable connection, or else the fallback fabric's link. If the connection is lost, a
 * {@link Failover} moves it to that link.
 */
final class VerbsLink implements Link {
  final int peer;

  @Nullable ReliableConnection connection;
  @Nullable Failover failover;

  /** Whether it is in the fabric's list of those that wait for room. */
  boolean listed;

  private final FallbackFabric fallback;
  private @Nullable Link fallbackLink;
  private @Nullable FabricKind sentOn;

  VerbsLink(int peer, FallbackFabric fallback) {
    this.peer = peer;
    this.fallback = fallback;
  }

  @Override
  public Outcome send(long word0, long word1, long word2, Cursor payload) {
    if (fallbackLink != null) {
      sendingOn(FabricKind.TCP);
      return failover == null
          ? fallbackLink.send(word0, word1, word2, payload)
          : failover.send(word0, word1, word2, payload);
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
    return fallbackLink == null ? VerbsMessage.MAX_SHORT : fallbackLink.eagerLimit();
  }

  /** Switches to the fallback fabric. If there is a connection, it must be stopped and drained. */
  void fallBack() {
    fallbackLink = fallback.link(peer);
    if (connection != null) {
      failover = new Failover(connection, fallbackLink);
    }
    fallback.fellBack(peer);
  }

  boolean hasFallenBack() {
    return fallbackLink != null;
  }

  /** Does the work that had to wait for room, and returns whether there was any. */
  boolean advance(FrameSink sink) {
    if (failover != null) {
      return failover.advance();
    }
    return connection != null
        && !connection.sendQueue.isStopped()
        && connection.receiver.advance(sink);
  }

  boolean isWaiting() {
    if (failover != null) {
      return !failover.isSent();
    }
    return connection != null && connection.receiver.isWaiting();
  }

  /** Whether all that was sent is with the peer's adapter, or with the fallback. */
  boolean isFlushed() {
    if (failover != null) {
      return failover.isSent();
    }
    return connection == null || !connection.sendQueue.hasSendsUnderWay();
  }
}
