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
   * The sentinel of the receives that are not in {@link #queues}, all of which are later than those
   * that are. Most messages match the earliest receive, so receives are hashed only once one does
   * not.
   */
  private final QueueNode<?> unhashed = new QueueNode<>(this);

  public static boolean isPosted(QueueNode<?> receive) {
    return receive.sequence != QueueNode.NOT_POSTED;
  }

  public void add(QueueNode<R> receive, long envelope, int source) {
    receive.sequence = nextSequence++;
    receive.envelope = envelope;
    receive.source = source;
    receive.appendTo(unhashed());
  }

  /** Removes and returns the earliest receive that matches a message, if there is one. */
  public @Nullable R take(long envelope, int source) {
    QueueNode<R> first = unhashed().next;
    return queues.isEmpty() && first != unhashed && takeIfMatching(first, envelope, source)
        ? first.owner
        : search(envelope, source);
  }

  /** Whether a receive is the earliest, and can be taken with no search. */
  public boolean isFirst(QueueNode<R> receive) {
    return unhashed.next == receive && queues.isEmpty();
  }

  /** Removes a receive that {@linkplain #isFirst is first} if it matches a message, and says so. */
  public boolean takeIfMatching(QueueNode<R> first, long envelope, int source) {
    boolean matches = Wildcards.match(first.envelope, first.source, envelope, source);
    if (matches) {
      first.sequence = QueueNode.NOT_POSTED;
      first.unlink();
    }
    return matches;
  }

  private @Nullable R search(long envelope, int source) {
    hashAll();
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

  private void hashAll() {
    while (!unhashed.isAlone()) {
      QueueNode<R> receive = unhashed().next;
      receive.unlink();
      queues.add(receive, receive.envelope, receive.source);
      if (Wildcards.pattern(receive.envelope, receive.source) != 0) {
        withWildcards++;
      }
    }
  }

  /** Counts the receives, by hashing and walking them. */
  public int count() {
    hashAll();
    return queues.count();
  }

  public void remove(QueueNode<R> receive) {
    hashAll();
    receive.sequence = QueueNode.NOT_POSTED;
    queues.remove(receive);
    if (Wildcards.pattern(receive.envelope, receive.source) != 0) {
      withWildcards--;
    }
  }

  @SuppressWarnings("unchecked") // The sentinel's owner is never read.
  private QueueNode<R> unhashed() {
    return (QueueNode<R>) unhashed;
  }
}
