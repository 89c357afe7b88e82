package dev.muster.memory;

/** Gets the first look at the bytes that are written to a {@link Cursor}, and may consume them. */
public interface WriteInterceptor {
  /**
   * Offers the bytes that belong at {@code position} of the message.
   *
   * @return true if it has consumed all of them, or false if the cursor is to store them
   */
  boolean take(long position, Memory from, long offset, long bytes);
}
