package dev.muster.engine;

import org.jspecify.annotations.Nullable;

/**
 * Messages that wait for a receive. Each is queued under the key of every pattern of receive that
 * the program has used, so that a wildcard is as quick as an exact match and costs others nothing.
 */
final class UnexpectedMessages<M extends MessageHeader> {
  private final KeyedQueues<MessageHeader> queues = new KeyedQueues<>();

  /** The offers once more, by their send's id and their peer, for a cancel to find. */
  private final KeyedQueues<MessageHeader> offers = new KeyedQueues<>();

  private final boolean[] indexed = new boolean[Wildcards.PATTERNS];

  /** The sentinel of the list of all, in order of arrival, from which a new index is built. */
  private final Node<MessageHeader> all = new MessageHeader().order;

  void add(M message) {
    message.order.appendTo(all);
    if (message.sendId() != MessageHeader.EAGER) {
      offers.add(message.node(MessageHeader.BY_SEND_ID), message.sendId(), message.peer());
    }
    for (int pattern = 0; pattern < Wildcards.PATTERNS; pattern++) {
      if (indexed[pattern]) {
        index(message, pattern);
      }
    }
  }

  /** The earliest message that matches a receive. */
  @Nullable M first(long envelope, int source) {
    if (all.isAlone()) {
      return null;
    }
    int pattern = Wildcards.pattern(envelope, source);
    if (!indexed[pattern]) {
      indexed[pattern] = true;
      for (Node<MessageHeader> node = all.next; node != all; node = node.next) {
        index(node.owner, pattern);
      }
    }
    return message(queues.first(envelope, source));
  }

  /** The offer that a peer made under this id, unless a receive has taken it. */
  @Nullable M offer(int peer, int sendId) {
    return message(offers.first(sendId, peer));
  }

  @SuppressWarnings("unchecked") // only an M is ever added
  private @Nullable M message(@Nullable Node<MessageHeader> node) {
    return node == null ? null : (M) node.owner;
  }

  void remove(M message) {
    message.order.unlink();
    if (message.sendId() != MessageHeader.EAGER) {
      offers.remove(message.node(MessageHeader.BY_SEND_ID));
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
