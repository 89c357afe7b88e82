package dev.muster.engine.matching;

import org.jspecify.annotations.Nullable;

/**
 * The receives that wait for a message. A message can match four keys, with and without each
 * wildcard. Sequence numbers say which of the receives at the heads of those queues was posted
 * earliest.
 *
 * @param <R> a receive
 */
public final class PostedReceiveQueue<R> {
  private final KeyedQueues<R> queues = new KeyedQueues<>();
  private long nextSequence;
  private int withWildcards;

  /**
   * The earliest receive, if no other was there when it was posted. Most receives are, and so need
   * no hashing.
   */
  private @Nullable QueueNode<R> first;

  public static boolean isPosted(QueueNode<?> receive) {
    return receive.sequence != QueueNode.NOT_POSTED;
  }

  public void add(QueueNode<R> receive, long envelope, int source) {
    receive.sequence = nextSequence++;
    if (first == null && queues.isEmpty()) {
      first = receive;
      receive.envelope = envelope;
      receive.source = source;
      return;
    }
    queues.add(receive, envelope, source);
    if (Wildcards.pattern(envelope, source) != 0) {
      withWildcards++;
    }
  }

  /** Removes and returns the earliest receive that matches a message, if there is one. */
  public @Nullable R take(long envelope, int source) {
    QueueNode<R> lone = first;
    if (lone != null && Wildcards.match(lone.envelope, lone.source, envelope, source)) {
      remove(lone);
      return lone.owner;
    }
    QueueNode<R> earliest = queues.first(envelope, source);
    for (int pattern = 1; withWildcards > 0 && pattern < Wildcards.PATTERNS; pattern++) {
      QueueNode<R> node =
          queues.first(Wildcards.envelope(pattern, envelope), Wildcards.source(pattern, source));
      if (node != null && (earliest == null || node.sequence < earliest.sequence)) {
        earliest = node;
      }
    }
    if (earliest == null) {
      return null;
    }
    remove(earliest);
    return earliest.owner;
  }

  /** Counts the receives, by walking them. */
  public int count() {
    return queues.count() + (first == null ? 0 : 1);
  }

  public void remove(QueueNode<R> receive) {
    receive.sequence = QueueNode.NOT_POSTED;
    if (receive == first) {
      first = null;
      return;
    }
    queues.remove(receive);
    if (Wildcards.pattern(receive.envelope, receive.source) != 0) {
      withWildcards--;
    }
  }
}
