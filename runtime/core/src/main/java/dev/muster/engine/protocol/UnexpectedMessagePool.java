package dev.muster.engine.protocol;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps released {@link UnexpectedMessage}s for reuse, by their capacity in powers of two. Past a
 * limit, they are left to the garbage collector.
 */
final class UnexpectedMessagePool {
  /** About what a message's objects take on the heap, beside its bytes. */
  private static final int OVERHEAD = 320;

  /** Shorter messages cost the same, which spares them finding their size class. */
  private static final int MIN_COSTED_BYTES = 64;

  private static final long MAX_FREE_BYTES = 8 << 20;

  private final List<ArrayDeque<UnexpectedMessage>> freeLists = new ArrayList<>();
  private long freeBytes;

  /** The memory that holding an eager message takes, and so the credit that sending one costs. */
  static long cost(long length) {
    return (length <= MIN_COSTED_BYTES ? MIN_COSTED_BYTES : capacity(sizeClass(length))) + OVERHEAD;
  }

  UnexpectedMessage take(long length) {
    int sizeClass = sizeClass(length);
    UnexpectedMessage message = freeList(sizeClass).pollLast();
    if (message == null) {
      return new UnexpectedMessage((int) capacity(sizeClass));
    }
    freeBytes -= cost(length);
    message.released = false;
    return message;
  }

  void release(UnexpectedMessage message) {
    assert !message.released : "the message has been received already";
    message.released = true;
    long capacity = message.storage.size();
    if (freeBytes + cost(capacity) <= MAX_FREE_BYTES) {
      freeBytes += cost(capacity);
      message.receive = null;
      message.failure = null;
      freeList(sizeClass(capacity)).addLast(message);
    }
  }

  private ArrayDeque<UnexpectedMessage> freeList(int sizeClass) {
    while (freeLists.size() <= sizeClass) {
      freeLists.add(new ArrayDeque<>());
    }
    return freeLists.get(sizeClass);
  }

  private static int sizeClass(long length) {
    return length == 0 ? 0 : 65 - Long.numberOfLeadingZeros(length - 1);
  }

  private static long capacity(int sizeClass) {
    return (1L << sizeClass) >>> 1;
  }
}
