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

  /** It spares a poll the queue's code, which is slow until it has been optimised. */
  private volatile boolean mayHaveMore;

  public ConnectResults(Doorbell doorbell) {
    this.doorbell = doorbell;
  }

  void put(Result result) {
    queue.add(result);
    mayHaveMore = true;
    doorbell.ring();
  }

  /** Whether {@link #take} may have a result. */
  public boolean mayHaveMore() {
    return mayHaveMore;
  }

  public @Nullable Result take() {
    mayHaveMore = false;
    Result result = queue.poll();
    if (result != null) {
      mayHaveMore = true;
    }
    return result;
  }
}
