package dev.muster.fabric.tcp.connect;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.fabric.Doorbell;
import java.nio.channels.SocketChannel;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Passes the result of each handshake from the background thread to the thread that drives the
 * fabric.
 */
public final class ConnectResults {
  /** What came of a handshake. */
  public sealed interface Result {}

  /** An authenticated connection to the peer. */
  public record Connected(int peer, EventLoopSocket<SocketChannel> connection) implements Result {}

  /** No address of a peer worked. */
  public record Unreachable(int peer, Diagnosis diagnosis) implements Result {}

  /** The fabric cannot go on. */
  public record Failed(Diagnosis diagnosis) implements Result {}

  private final Queue<Result> queue = new ConcurrentLinkedQueue<>();
  private final Doorbell doorbell;

  public ConnectResults(Doorbell doorbell) {
    this.doorbell = doorbell;
  }

  void put(Result result) {
    queue.add(result);
    doorbell.ring();
  }

  public @Nullable Result take() {
    return queue.poll();
  }
}
