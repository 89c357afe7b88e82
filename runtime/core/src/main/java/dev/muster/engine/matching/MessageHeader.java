package dev.muster.engine.matching;

import org.jspecify.annotations.Nullable;

/**
 * What matching knows of a message that waits for its receive, and the message's places in the
 * queues of {@link UnexpectedMessageQueue}.
 */
public class MessageHeader {
  /** In place of the id of a send, for a message whose bytes came with it. */
  public static final int EAGER = -1;

  /** The index for {@link #node} of its place in the queue that is keyed by the id of its send. */
  static final int BY_SEND_ID = Wildcards.PATTERNS;

  /** Its place in the list of all unexpected messages, in order of arrival. */
  final QueueNode<MessageHeader> order = new QueueNode<>(this);

  @SuppressWarnings("unchecked")
  private final @Nullable QueueNode<MessageHeader>[] nodes =
      (@Nullable QueueNode<MessageHeader>[]) new QueueNode<?>[BY_SEND_ID + 1];

  private int peer;
  private long envelope;
  private int source;
  private int sendId;

  protected MessageHeader() {}

  /** Describes a new message. It must not be in a queue. */
  public final void set(int peer, long envelope, int source, int sendId) {
    this.peer = peer;
    this.envelope = envelope;
    this.source = source;
    this.sendId = sendId;
  }

  public final int peer() {
    return peer;
  }

  public final long envelope() {
    return envelope;
  }

  /** The sender's rank in the communicator. */
  public final int source() {
    return source;
  }

  /** The id of the sender's transfer in a rendezvous, or {@link #EAGER}. */
  public final int sendId() {
    return sendId;
  }

  /** Its place among the messages that one pattern of receive would match alike. */
  final QueueNode<MessageHeader> node(int pattern) {
    QueueNode<MessageHeader> node = nodes[pattern];
    if (node == null) {
      node = new QueueNode<>(this);
      nodes[pattern] = node;
    }
    return node;
  }
}
