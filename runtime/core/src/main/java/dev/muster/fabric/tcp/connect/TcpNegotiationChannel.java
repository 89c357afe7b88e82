package dev.muster.fabric.tcp.connect;

import dev.muster.fabric.NegotiationChannel;
import io.netty.channel.nio.NioIoOps;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * A negotiation over a tcp connection, on the background event loop. No read goes past a message,
 * as frames may follow it.
 */
record TcpNegotiationChannel(
    Executor loop, EventLoopSocket<SocketChannel> connection, Runnable ending)
    implements NegotiationChannel {
  @Override
  public CompletableFuture<byte[]> exchange(byte[] ours) {
    Round round = new Round(connection, ours);
    loop.execute(round::advance);
    return round.answer;
  }

  @Override
  public void end() {
    loop.execute(ending);
  }

  private static final class Round {
    private final CompletableFuture<byte[]> answer = new CompletableFuture<>();
    private final EventLoopSocket<SocketChannel> connection;
    private final ByteBuffer out;
    private final ByteBuffer length = ByteBuffer.allocate(Character.BYTES);
    private ByteBuffer in = length;

    Round(EventLoopSocket<SocketChannel> connection, byte[] ours) {
      this.connection = connection;
      this.out = ByteBuffer.allocate(Character.BYTES + ours.length);
      out.putChar((char) ours.length).put(ours).flip();
    }

    void advance() {
      try {
        connection.socket.write(out);
        if (out.hasRemaining()) {
          connection.onReady(NioIoOps.WRITE, this::advance);
        } else if (read()) {
          connection.stopWatching();
          answer.complete(in.array());
        } else {
          connection.onReady(NioIoOps.READ, this::advance);
        }
      } catch (IOException e) {
        connection.stopWatching();
        answer.completeExceptionally(e);
      }
    }

    private boolean read() throws IOException {
      if (length.hasRemaining() && fill()) {
        in = ByteBuffer.allocate(length.getChar(0));
      }
      return !length.hasRemaining() && fill();
    }

    private boolean fill() throws IOException {
      if (in.hasRemaining() && connection.socket.read(in) < 0) {
        throw new EOFException("closed by the other end");
      }
      return !in.hasRemaining();
    }
  }
}
