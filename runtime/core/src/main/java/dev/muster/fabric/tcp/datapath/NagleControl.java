package dev.muster.fabric.tcp.datapath;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets the kernel pack a burst of short frames to one peer into few packets, as a packet costs
 * several times what a write does. Nagle's algorithm is on from the burst's fourth frame until the
 * rank does anything else with the fabric. A timer ends it for a rank that has gone off to compute.
 */
final class NagleControl {
  static final int TIMER_MILLIS = 1;

  /** Too few longer frames fit in an Ethernet packet to pay for the wait. */
  private static final int SHORT_BYTES = 256;

  private static final int FRAMES_SENT_ALONE = 3;

  /** A rank that pauses for longer between frames is working, and its peer may wait for each. */
  private static final long MAX_PAUSE_NANOS = 5_000;

  private final Consumer<Runnable> timer;
  private final LongSupplier nanos;
  private final Runnable tick = this::tick;

  private @Nullable SocketChannel latest;
  private int frames;
  private long writtenAt;

  /** These three are shared with the timer's thread, and changed under the lock. */
  private volatile @Nullable SocketChannel packing;

  private boolean packedSinceTick;
  private boolean ticking;

  /**
   * Creates it with no burst under way.
   *
   * @param timer runs a task on another thread after {@link #TIMER_MILLIS}
   * @param nanos the clock
   */
  NagleControl(Consumer<Runnable> timer, LongSupplier nanos) {
    this.timer = timer;
    this.nanos = nanos;
  }

  void beforeWrite(SocketChannel socket, long length) {
    if (frames > 0
        && (!socket.equals(latest)
            || length > SHORT_BYTES
            || nanos.getAsLong() - writtenAt > MAX_PAUSE_NANOS)) {
      end();
    }
    latest = socket;
    if (frames < FRAMES_SENT_ALONE) {
      frames++;
    } else if (packing == null) {
      pack(socket);
    }
  }

  void afterWrite() {
    writtenAt = nanos.getAsLong();
  }

  /** Ends the burst, which makes the kernel send what it has held back. */
  void end() {
    frames = 0;
    if (packing != null) {
      release();
    }
  }

  private synchronized void pack(SocketChannel socket) {
    setNoDelay(socket, false);
    packing = socket;
    packedSinceTick = true;
    if (!ticking) {
      ticking = true;
      timer.accept(tick);
    }
  }

  private synchronized void release() {
    SocketChannel socket = packing;
    if (socket != null) {
      setNoDelay(socket, true);
      packing = null;
    }
  }

  /**
   * The timer keeps running while bursts come, so that the rank need not wake its thread for each.
   */
  private synchronized void tick() {
    release();
    ticking = packedSinceTick;
    packedSinceTick = false;
    if (ticking) {
      timer.accept(tick);
    }
  }

  private static void setNoDelay(SocketChannel socket, boolean on) {
    try {
      socket.setOption(StandardSocketOptions.TCP_NODELAY, on);
    } catch (IOException closed) {
      // Its next read or write reports that.
    }
  }
}
