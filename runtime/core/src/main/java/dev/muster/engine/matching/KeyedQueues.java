package dev.muster.engine.matching;

import org.jspecify.annotations.Nullable;

/**
 * A hash table of first-in, first-out queues, one for each pair of envelope and source. Every
 * operation on a queue takes constant time.
 */
final class KeyedQueues<T> {
  /** The heads of the queues, found by linear probing. The table is at most half full. */
  private @Nullable QueueNode<T>[] heads = newTable(16);

  /** Leaves as many bits of a hash as the table needs. */
  private int shift = Long.numberOfLeadingZeros(heads.length - 1);

  private int queues;

  boolean isEmpty() {
    return queues == 0;
  }

  /** Counts the elements of all queues, by walking them. */
  int count() {
    int count = 0;
    for (QueueNode<T> head : heads) {
      if (head != null) {
        count++;
        for (QueueNode<T> node = head.next; node != head; node = node.next) {
          count++;
        }
      }
    }
    return count;
  }

  @Nullable QueueNode<T> first(long envelope, int source) {
    return queues == 0 ? null : heads[find(envelope, source)];
  }

  void add(QueueNode<T> node, long envelope, int source) {
    node.envelope = envelope;
    node.source = source;
    int slot = find(envelope, source);
    QueueNode<T> head = heads[slot];
    if (head != null) {
      node.appendTo(head);
      return;
    }
    heads[slot] = node;
    if (++queues > heads.length / 2) {
      grow();
    }
  }

  void remove(QueueNode<T> node) {
    int slot = find(node.envelope, node.source);
    if (node.isAlone()) {
      vacate(slot);
      queues--;
      return;
    }
    if (heads[slot] == node) {
      heads[slot] = node.next;
    }
    node.unlink();
  }

  /** The slot that holds the key's queue, or the empty one where it would go. */
  private int find(long envelope, int source) {
    int slot = home(envelope, source);
    for (QueueNode<T> head = heads[slot]; head != null; head = heads[slot]) {
      if (head.envelope == envelope && head.source == source) {
        break;
      }
      slot = (slot + 1) & (heads.length - 1);
    }
    return slot;
  }

  private int home(long envelope, int source) {
    long hash = (envelope + source * 0xC2B2AE3D27D4EB4FL) * 0x9E3779B97F4A7C15L;
    return (int) (hash >>> shift);
  }

  /** Empties a slot, and moves back the entries whose probes passed through it. */
  private void vacate(int slot) {
    int mask = heads.length - 1;
    int hole = slot;
    int at = (slot + 1) & mask;
    for (QueueNode<T> head = heads[at]; head != null; head = heads[at]) {
      if (((at - home(head.envelope, head.source)) & mask) >= ((at - hole) & mask)) {
        heads[hole] = head;
        hole = at;
      }
      at = (at + 1) & mask;
    }
    heads[hole] = null;
  }

  private void grow() {
    @Nullable QueueNode<T>[] old = heads;
    heads = newTable(old.length * 2);
    shift--;
    for (QueueNode<T> head : old) {
      if (head != null) {
        heads[find(head.envelope, head.source)] = head;
      }
    }
  }

  @SuppressWarnings("unchecked")
  private static <T> @Nullable QueueNode<T>[] newTable(int size) {
    return (@Nullable QueueNode<T>[]) new QueueNode<?>[size];
  }
}
