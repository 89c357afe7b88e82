package dev.muster.engine.matching;

/**
 * An element's place in a circular, doubly linked queue. Elements keep their nodes, so queueing
 * allocates nothing.
 */
public final class QueueNode<T> {
  static final long NOT_POSTED = -1;

  final T owner;
  long envelope;
  int source;

  /** For a posted receive, its place in the order of posting. */
  long sequence = NOT_POSTED;

  QueueNode<T> previous = this;
  QueueNode<T> next = this;

  public QueueNode(T owner) {
    this.owner = owner;
  }

  /** Joins the tail of the queue that begins with {@code head}. */
  void appendTo(QueueNode<T> head) {
    previous = head.previous;
    next = head;
    previous.next = this;
    head.previous = this;
  }

  void unlink() {
    previous.next = next;
    next.previous = previous;
    previous = this;
    next = this;
  }

  boolean isAlone() {
    return next == this;
  }
}
