package dev.muster.fabric.tcp.datapath;

import dev.muster.fabric.Doorbell;
import dev.muster.fabric.tcp.connect.EventLoopSocket;
import io.netty.channel.IoEventLoop;
import io.netty.channel.nio.NioIoOps;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Rings the doorbell of a sleeping rank when one of its sockets is ready. The background loop does
 * it, because shared memory needs the rank to sleep on a futex, which no socket can wake. A socket
 * rings once, and then costs nothing until the rank next sleeps.
 */
final class SocketWatcher {
  private final IoEventLoop loop;
  private final Doorbell doorbell;

  /** Used on the loop's thread only. */
  private final Map<EventLoopSocket<?>, Runnable> watches = new LinkedHashMap<>();

  private final Runnable renewal = this::renew;

  SocketWatcher(IoEventLoop loop, Doorbell doorbell) {
    this.loop = loop;
    this.doorbell = doorbell;
  }

  void add(EventLoopSocket<?> connection, TcpLink link) {
    Runnable ring =
        () -> {
          connection.stopWatching();
          doorbell.ring();
        };
    Runnable watch =
        () -> connection.onReady(link.isFull() ? NioIoOps.READ_AND_WRITE : NioIoOps.READ, ring);
    loop.execute(() -> watches.put(connection, watch));
  }

  void close(EventLoopSocket<?> connection) {
    loop.execute(
        () -> {
          watches.remove(connection);
          connection.close();
        });
  }

  /** Has the doorbell rung when a socket is readable, or a full one is writable. */
  void watch() {
    loop.execute(renewal);
  }

  private void renew() {
    watches.values().forEach(Runnable::run);
  }
}
