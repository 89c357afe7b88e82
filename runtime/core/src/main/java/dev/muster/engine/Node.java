package dev.muster.engine;

/** An owner's place in a circular queue. Owners keep their nodes, so queueing allocates nothing. */
final class Node<T> {
  static final long NOT_POSTED = -1;

  final T owner;
  long envelope;
  int source;

  /** For a posted receive, its place in the order of posting. */
  long sequence = NOT_POSTED;

  Node<T> previous = this;
  Node<T> next = this;

  Node(T owner) {
    this.owner = owner;
  }

  /** Joins the tail of the queue that begins with {@code head}. */
  void appendTo(Node<T> head) {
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
