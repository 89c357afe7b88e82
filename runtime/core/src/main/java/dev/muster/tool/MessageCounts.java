package dev.muster.tool;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What has been counted since a tool first asked for it. It has a lock of its own, so any thread
 * can read it without entering the engine, also after Finalize.
 */
final class MessageCounts {
  private static final class Traffic {
    long messagesSent;
    long bytesSent;
    long messagesReceived;
    long bytesReceived;
  }

  private final Traffic total = new Traffic();
  private final List<Traffic> byPeer = new ArrayList<>();

  /** The high-water marks of the unexpected queue that are started. */
  private final List<AtomicLong> marks = new ArrayList<>();

  private long rendezvousSent;
  private long unexpectedArrivals;
  private long posted;
  private long unexpected;
  private long unexpectedBytes;

  synchronized void sent(int peer, long length, boolean rendezvous) {
    Traffic traffic = of(peer);
    traffic.messagesSent++;
    traffic.bytesSent += length;
    total.messagesSent++;
    total.bytesSent += length;
    rendezvousSent += rendezvous ? 1 : 0;
  }

  synchronized void arrived(int peer, long length, boolean isUnexpected) {
    Traffic traffic = of(peer);
    traffic.messagesReceived++;
    traffic.bytesReceived += length;
    total.messagesReceived++;
    total.bytesReceived += length;
    unexpectedArrivals += isUnexpected ? 1 : 0;
  }

  synchronized void setQueues(long posted, long unexpected, long unexpectedBytes) {
    this.posted = posted;
    this.unexpected = unexpected;
    this.unexpectedBytes = unexpectedBytes;
    for (int i = 0; i < marks.size(); i++) {
      marks.get(i).accumulateAndGet(unexpected, Math::max);
    }
  }

  /** Keeps a mark at or above the length of the unexpected queue, until {@link #stopRaising}. */
  synchronized void raise(AtomicLong mark) {
    marks.add(mark);
    mark.accumulateAndGet(unexpected, Math::max);
  }

  synchronized void stopRaising(AtomicLong mark) {
    marks.remove(mark);
  }

  /** A variable's present value. The peer matters only to one that is bound to a communicator. */
  synchronized long value(PerformanceVariable variable, int peer) {
    return switch (variable) {
      case MESSAGES_SENT -> total.messagesSent;
      case BYTES_SENT -> total.bytesSent;
      case MESSAGES_RECEIVED -> total.messagesReceived;
      case BYTES_RECEIVED -> total.bytesReceived;
      case RENDEZVOUS_MESSAGES_SENT -> rendezvousSent;
      case UNEXPECTED_MESSAGES -> unexpectedArrivals;
      case POSTED_RECVQ_LENGTH -> posted;
      case UNEXPECTED_RECVQ_LENGTH, UNEXPECTED_RECVQ_MAX_LENGTH -> unexpected;
      case UNEXPECTED_RECVQ_BUFFER_SIZE -> unexpectedBytes;
      case MESSAGES_SENT_TO -> of(peer).messagesSent;
      case BYTES_SENT_TO -> of(peer).bytesSent;
      case MESSAGES_RECEIVED_FROM -> of(peer).messagesReceived;
      case BYTES_RECEIVED_FROM -> of(peer).bytesReceived;
      case JVM_HEAP_USED -> Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
      case JVM_HEAP_LIMIT -> Runtime.getRuntime().maxMemory();
    };
  }

  private Traffic of(int peer) {
    while (byPeer.size() <= peer) {
      byPeer.add(new Traffic());
    }
    return byPeer.get(peer);
  }
}
