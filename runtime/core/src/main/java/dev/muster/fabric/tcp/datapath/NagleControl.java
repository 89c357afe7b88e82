package dev.muster.fabric.tcp.datapath;

import org.jspecify.annotations.Nullable;

/**
 * Lets the kernel pack a burst of short frames to one peer into few packets, as a packet costs
 * several times what a write does. Nagle's algorithm is on from the burst's fourth frame until the
 * rank does anything else with the fabric.
 *
 * <p>A rank that goes off to compute leaves it on. The kernel then holds the last frames until the
 * earlier ones are acknowledged. So frames are marked from the third on, and their receiver makes
 * up for that with a {@link BurstAcknowledgement}.
 */
@SuppressWarnings("ReferenceEquality") // A call of equals is slow in the first tier.
final class NagleControl {
  /** A longer frame nearly fills an Ethernet packet by itself. */
  private static final int SHORT_BYTES = 1024;

  private static final int FRAMES_SENT_ALONE = 3;

  /** A rank that pauses for longer between frames is working, and its peer may wait for each. */
  private static final long MAX_PAUSE_NANOS = 5_000;

  private @Nullable DataSocket latest;
  private int frames;
  private long writtenAt;
  private boolean packing;

  /** Returns whether the frame is to be marked as part of a burst. */
  boolean beforeWrite(DataSocket socket, long length, long now) {
    if (socket != latest || length > SHORT_BYTES || now - writtenAt > MAX_PAUSE_NANOS) {
      end();
    }
    latest = socket;
    if (frames < FRAMES_SENT_ALONE) {
      frames++;
    } else if (!packing) {
      packing = true;
      socket.setNoDelay(true); // The kernel may have corked the marked frame, which must leave.
      socket.setNoDelay(false);
    }
    return frames == FRAMES_SENT_ALONE;
  }

  void afterWrite(long now) {
    writtenAt = now;
  }

  /** Ends the burst, which makes the kernel send what it has held back. */
  void end() {
    frames = 0;
    if (packing && latest != null) {
      packing = false;
      latest.setNoDelay(true);
    }
  }
}
