package dev.muster.cli.check;

import static dev.muster.datatype.Primitive.BYTE;

import dev.muster.memory.Memory;
import dev.muster.pointtopoint.PointToPoint;
import java.lang.foreign.Arena;
import java.time.Duration;

/**
 * Times round trips between two ranks. One measures, and the other echoes until it is told to stop.
 */
final class PingPong {
  static final int SHORT_BYTES = 8;
  static final int LONG_BYTES = 1 << 20;

  private static final int ECHO = 0;
  private static final int STOP = 1;

  /** This many trips include at least one that nothing delays, such as the JIT compiler. */
  private static final int MIN_TRIPS = 5;

  private record Received(int tag, long bytes) {}

  private final PointToPoint world;
  private final Memory buffer = Memory.of(Arena.ofAuto().allocate(LONG_BYTES));

  PingPong(PointToPoint world) {
    this.world = world;
  }

  /**
   * Returns half of the fastest round trip, in seconds. Other work on a host only ever adds time.
   */
  double measure(int peer, int bytes, Duration duration) {
    long best = Long.MAX_VALUE;
    long now = System.nanoTime();
    long end = now + duration.toNanos();
    for (int trips = 0; trips < MIN_TRIPS || now - end < 0; trips++) {
      long start = now;
      world.send(buffer, bytes, BYTE, peer, ECHO, false);
      receive(peer);
      now = System.nanoTime();
      best = Math.min(best, now - start);
    }
    return best / 2e9;
  }

  void stop(int peer) {
    world.send(buffer, 0, BYTE, peer, STOP, false);
  }

  void echo(int peer) {
    for (Received next = receive(peer); next.tag() == ECHO; next = receive(peer)) {
      world.send(buffer, next.bytes(), BYTE, peer, ECHO, false);
    }
  }

  private Received receive(int peer) {
    return world.receive(
        buffer, LONG_BYTES, BYTE, peer, PointToPoint.ANY_TAG, (_, tag, n) -> new Received(tag, n));
  }
}
