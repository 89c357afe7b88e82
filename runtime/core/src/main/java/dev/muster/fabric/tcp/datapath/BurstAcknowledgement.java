package dev.muster.fabric.tcp.datapath;

/**
 * The receiver's side of {@link NagleControl}, for one socket. The sender's kernel holds the rest
 * of a burst until what has arrived is acknowledged, and this kernel would delay that by 40 ms.
 */
final class BurstAcknowledgement {
  /**
   * A sender needs about this long for a few dozen frames, and then usually ends the burst itself.
   */
  static final long DELAY_NANOS = 30_000;

  private final DataSocket socket;
  private boolean owed;
  private long dueAt;

  BurstAcknowledgement(DataSocket socket) {
    this.socket = socket;
  }

  /** Notes that a marked frame has arrived. */
  void owe(long now) {
    if (!owed) {
      owed = true;
      dueAt = now + DELAY_NANOS;
    }
  }

  /** Notes that the burst is over, or that a frame of our own has carried the acknowledgement. */
  void cancel() {
    owed = false;
  }

  boolean isOwed() {
    return owed;
  }

  void sendIfDue(long now) {
    if (owed && now - dueAt >= 0) {
      owed = false;
      socket.setQuickAck(true);
      socket.setQuickAck(false); // Otherwise each later packet would get one of its own.
    }
  }
}
