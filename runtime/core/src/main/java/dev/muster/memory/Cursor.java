package dev.muster.memory;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A position in the bytes of one message, so that a transfer can stop and resume anywhere.
 *
 * <p>Under an {@link AddressSanitizer} it offers no direct access, so that every byte is copied and
 * checked.
 */
public final class Cursor {
  private static final int MAX_WINDOW = 1 << 30;

  private Memory memory = Memory.NONE;
  private long start;
  private long length;
  private long position;
  private @Nullable WriteInterceptor interceptor;

  /** Points at the first of {@code length} bytes from {@code start}. */
  public void reset(Memory memory, long start, long length) {
    this.memory = memory;
    this.start = start;
    this.length = length;
    this.position = 0;
    this.interceptor = null;
  }

  /**
   * Offers all that is {@linkplain #write written} to an interceptor. What that takes is not
   * stored.
   */
  public void intercept(@Nullable WriteInterceptor interceptor) {
    this.interceptor = interceptor;
  }

  /** Whether an interceptor wants the bytes, which it gets only from {@link #write}. */
  public boolean isIntercepted() {
    return interceptor != null;
  }

  public Memory memory() {
    return memory;
  }

  /** Where the next byte is in its {@link #memory}. */
  public long offset() {
    return start + position;
  }

  public long length() {
    return length;
  }

  public long position() {
    return position;
  }

  public void seek(long position) {
    this.position = position;
  }

  public long remaining() {
    return length - position;
  }

  /** Copies the next {@code bytes} out. */
  public void read(Memory to, long offset, long bytes) {
    Memory.copy(memory, start + position, to, offset, bytes);
    position += bytes;
  }

  /** Copies {@code bytes} in. Those past the end are dropped, which truncates a long message. */
  public void write(Memory from, long offset, long bytes) {
    long kept = Math.min(bytes, remaining());
    if (interceptor == null || !interceptor.take(position, from, offset, kept)) {
      Memory.copy(from, offset, memory, start + position, kept);
    }
    position += kept;
  }

  /** Copies all that remains of {@code from} in, as {@link #write} does. */
  public void writeRest(Cursor from) {
    write(from.memory, from.start + from.position, from.remaining());
    from.position = from.length;
  }

  /** Whether the bytes lie outside the heap, so that the kernel may use them where they are. */
  public boolean isDirect() {
    return !Memory.SANITIZED && memory.isDirect();
  }

  /** Whether the bytes are {@linkplain #isDirect direct}, and a socket may use them in place. */
  public boolean suitsSockets() {
    return !Memory.SANITIZED && memory.suitsSockets();
  }

  /** Whether the program is unable to free the bytes, so that a device may write to them. */
  public boolean staysOpen() {
    return memory.staysOpen();
  }

  /** False once the arena of the message's memory is closed, after which its bytes are dropped. */
  public boolean isAlive() {
    return memory.isAlive();
  }

  /** Where the first byte of a {@linkplain #isDirect direct} message is. */
  public long address() {
    return memory.locate(start, 0);
  }

  /**
   * The address of the first byte, if another process may use it until this cursor is reset; or 0.
   */
  public long lastingAddress() {
    return !Memory.SANITIZED && interceptor == null && memory.isRaw()
        ? memory.locate(start, length)
        : 0;
  }

  /**
   * The next bytes, up to {@code most}, of a message that {@linkplain #suitsSockets suits sockets}.
   */
  public ByteBuffer window(long most) {
    long size = Math.min(Math.min(most, remaining()), MAX_WINDOW);
    return memory.segment().asSlice(start + position, size).asByteBuffer();
  }
}
