package dev.muster.tool;

/**
 * One instance of an {@link EventType}. {@link Enumeration#MESSAGE_ELEMENTS} names its first three
 * components.
 *
 * @param peer the other process's rank in {@code COMM_WORLD}, or a higher number for one of another
 *     job
 * @param timestamp the {@link #now} at which it happened
 */
public record Event(int peer, int tag, long bytes, long timestamp) {
  // These describe the one source of events. As events may be held back, it is unordered.
  public static final String SOURCE_NAME = "engine";
  public static final String SOURCE_DESCRIPTION =
      "The engine that moves this rank's messages. Its clock is the host's monotonic one.";
  public static final long TICKS_PER_SECOND = 1_000_000_000;

  public static long now() {
    return System.nanoTime();
  }
}
