package mpi;

import static java.util.Objects.requireNonNull;

import dev.muster.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes the slices of {@code MPI.slice}, and finds the memory before a slice, which a datatype with
 * negative displacements may reach. A slice on the heap reveals its array. A direct one reveals
 * nothing, so its origin is kept in a table.
 */
final class Slices {
  private static final Map<Key, Origin> ORIGINS = new ConcurrentHashMap<>();
  private static final ReferenceQueue<Buffer> COLLECTED = new ReferenceQueue<>();

  /**
   * Where a direct slice begins. The slice is made from the segment {@code whole}, and keeps it
   * reachable. So the table needs to keep no memory alive.
   */
  private record Origin(
      WeakReference<MemorySegment> whole,
      long offset,
      Function<ByteBuffer, ? extends Buffer> view,
      ByteOrder order) {
    MemorySegment wholeOf(Buffer slice) {
      try {
        return requireNonNull(whole.get());
      } finally {
        Reference.reachabilityFence(slice);
      }
    }
  }

  private Slices() {}

  /**
   * Returns the elements of a buffer from {@code offset} on.
   *
   * @param view turns bytes into a buffer of this type
   */
  @SuppressWarnings("unchecked") // a slice has its buffer's type
  static <B extends Buffer> B from(
      B buf,
      int offset,
      int elementBytes,
      Function<B, ByteOrder> order,
      Function<ByteBuffer, B> view) {
    Buffer all = Indices.sliceable(buf, offset).duplicate().clear();
    if (!all.isDirect()) {
      return (B) all.position(offset).slice();
    }
    Origin outer = ORIGINS.get(new Key(buf, null));
    MemorySegment whole = outer == null ? MemorySegment.ofBuffer(all) : outer.wholeOf(buf);
    long start = (outer == null ? 0 : outer.offset()) + (long) offset * elementBytes;
    ByteOrder kept = order.apply(buf);
    B slice = view.apply(whole.asByteBuffer().position((int) start).slice().order(kept));
    for (Object key; (key = COLLECTED.poll()) != null; ) {
      ORIGINS.remove((Key) key);
    }
    ORIGINS.put(
        new Key(slice, COLLECTED), new Origin(new WeakReference<>(whole), start, view, kept));
    return slice;
  }

  /**
   * Works like {@link Memory#wrap}, but a slice becomes the {@linkplain Memory#tail tail} of its
   * whole.
   */
  static Memory wrap(Object data) {
    Memory tail =
        data instanceof Buffer buffer
            ? buffer.isDirect() ? directTail(buffer) : arrayTail(buffer)
            : null;
    return tail == null ? Memory.wrap(data) : tail;
  }

  private static @Nullable Memory arrayTail(Buffer slice) {
    if (!slice.hasArray() || slice.arrayOffset() == 0) {
      return null;
    }
    Memory array =
        Memory.wrap(
            slice instanceof ByteBuffer bytes
                ? ByteBuffer.wrap((byte[]) slice.array()).order(bytes.order())
                : slice.array());
    long start = (long) slice.arrayOffset() * array.element().size();
    long end = start + (long) slice.capacity() * array.element().size();
    return (end == array.size() ? array : array.slice(0, end)).tail(start);
  }

  private static @Nullable Memory directTail(Buffer slice) {
    Origin origin = ORIGINS.isEmpty() ? null : ORIGINS.get(new Key(slice, null));
    if (origin == null) {
      return null;
    }
    MemorySegment whole = origin.wholeOf(slice);
    ByteOrder order = slice instanceof ByteBuffer bytes ? bytes.order() : origin.order();
    return Memory.wrap(origin.view().apply(whole.asByteBuffer().order(order)))
        .tail(origin.offset());
  }

  /** A buffer by its identity, since NIO buffers are "equal" if their contents are. */
  private static final class Key extends WeakReference<Buffer> {
    private final int hash;

    Key(Buffer buffer, @Nullable ReferenceQueue<Buffer> queue) {
      super(buffer, queue);
      hash = System.identityHashCode(buffer);
    }

    @Override
    public int hashCode() {
      return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      Buffer buffer = get();
      return this == other || (buffer != null && other instanceof Key key && key.refersTo(buffer));
    }
  }
}
