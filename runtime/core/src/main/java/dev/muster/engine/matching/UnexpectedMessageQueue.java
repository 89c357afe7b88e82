package dev.muster.engine.matching;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The messages that have arrived before their receives. Each is queued under its key for every
 * {@linkplain Wildcards pattern} of receive that the program has used. So a wildcard is as quick as
 * an exact match, and costs nothing in a program that uses none.
 */
public final class UnexpectedMessageQueue<M extends MessageHeader> {
  private final KeyedQueues<MessageHeader> queues = new KeyedQueues<>();

  /**
   * The rendezvous messages once more, by their send's id and their peer, so that a cancel finds
   * them.
   */
  private final KeyedQueues<MessageHeader> bySendId = new KeyedQueues<>();

  private final boolean[] indexed = new boolean[Wildcards.PATTERNS];

  /**
   * The sentinel of the list of all messages in order of arrival, from which a new pattern's index
   * is built.
   */
  private final QueueNode<MessageHeader> all = new MessageHeader().order;

  public void add(M message) {
    message.order.appendTo(all);
    if (message.sendId() != MessageHeader.EAGER) {
      bySendId.add(message.node(MessageHeader.BY_SEND_ID), message.sendId(), message.peer());
    }
    for (int pattern = 0; pattern < Wildcards.PATTERNS; pattern++) {
      if (indexed[pattern]) {
        index(message, pattern);
      }
    }
  }

  public boolean isEmpty() {
    return all.isAlone();
  }

  /** The earliest message that matches a receive. */
  public @Nullable M first(long envelope, int source) {
    return all.isAlone() ? null : search(envelope, source);
  }

  private @Nullable M search(long envelope, int source) {
    int pattern = Wildcards.pattern(envelope, source);
    if (!indexed[pattern]) {
      indexed[pattern] = true;
      for (QueueNode<MessageHeader> node = all.next; node != all; node = node.next) {
        index(node.owner, pattern);
      }
    }
    return message(queues.first(envelope, source));
  }

  /** The rendezvous message of the peer's send with this id, unless a receive has taken it. */
  public @Nullable M rendezvous(int peer, int sendId) {
    return message(bySendId.first(sendId, peer));
  }

  @SuppressWarnings("unchecked") // only an M is ever added
  private @Nullable M message(@Nullable QueueNode<MessageHeader> node) {
    return node == null ? null : (M) node.owner;
  }

  /** Visits the messages in order of arrival. */
  public void forEach(Consumer<M> action) {
    for (QueueNode<MessageHeader> node = all.next; node != all; node = node.next) {
      action.accept(requireNonNull(message(node)));
    }
  }

  public void remove(M message) {
    message.order.unlink();
    if (message.sendId() != MessageHeader.EAGER) {
      bySendId.remove(message.node(MessageHeader.BY_SEND_ID));
    }
    for (int pattern = 0; pattern < Wildcards.PATTERNS; pattern++) {
      if (indexed[pattern]) {
        queues.remove(message.node(pattern));
      }
    }
  }

  private void index(MessageHeader message, int pattern) {
    queues.add(
        message.node(pattern),
        Wildcards.envelope(pattern, message.envelope()),
        Wildcards.source(pattern, message.source()));
  }
}
