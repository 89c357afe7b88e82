package dev.muster.launcher.os;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Memory for the arguments of calls to C, which stays valid until this is closed. An {@code Arena}
 * would do, but the JVM generates classes when one is first used, which delays every job.
 */
final class NativeBuffers implements AutoCloseable {
  private final List<ByteBuffer> buffers = new ArrayList<>();

  /** Returns zeros, aligned as by malloc, which stay valid as long as the buffer is reachable. */
  static ByteBuffer lasting(int bytes) {
    return ByteBuffer.allocateDirect(bytes).order(ByteOrder.nativeOrder());
  }

  /** The address of a buffer's position. */
  static long address(ByteBuffer buffer) {
    return MemorySegment.ofBuffer(buffer).address();
  }

  /** Returns zeros, aligned as by malloc. */
  ByteBuffer allocate(int bytes) {
    buffers.add(lasting(bytes));
    return buffers.getLast();
  }

  /** The address of a copy of some {@link NativeText}, as a C string. */
  long string(String text) {
    byte[] bytes = NativeText.encode(text);
    return address(allocate(bytes.length + 1).put(0, bytes));
  }

  /** The address of a null-terminated array of C strings. */
  long strings(Collection<String> texts) {
    ByteBuffer array = allocate((texts.size() + 1) * Long.BYTES);
    for (String text : texts) {
      array.putLong(string(text));
    }
    return address(array.rewind());
  }

  @Override
  @SuppressWarnings(
      "ReachabilityFenceUsage") // A try with resources calls this in its finally block.
  public void close() {
    Reference.reachabilityFence(buffers);
  }
}
