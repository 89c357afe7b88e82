package dev.muster.fabric.tcp.connect;

import io.netty.channel.IoEventLoop;
import io.netty.channel.IoRegistration;
import io.netty.channel.nio.NioIoOps;
import io.netty.channel.nio.NioSelectableChannelIoHandle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;

/**
 * A non-blocking socket that is registered with the background event loop. Only that loop's thread
 * may call its methods.
 */
public final class EventLoopSocket<S extends SelectableChannel> {
  public final S socket;

  private final IoRegistration registration;
  private NioIoOps interest = NioIoOps.NONE;
  private Runnable action = () -> {};

  EventLoopSocket(IoEventLoop loop, S socket) throws IOException {
    socket.configureBlocking(false);
    var handle =
        new NioSelectableChannelIoHandle<S>(socket) {
          @Override
          protected void handle(S channel, SelectionKey key) {
            action.run();
          }
        };
    this.socket = socket;
    var registered = loop.register(handle).awaitUninterruptibly();
    if (!registered.isSuccess()) {
      socket.close();
      throw new IOException(registered.cause().getMessage(), registered.cause());
    }
    this.registration = registered.getNow();
  }

  /** From now on, runs the action whenever the socket is ready for one of the operations. */
  public void onReady(NioIoOps operations, Runnable action) {
    this.action = action;
    if (interest.value() != operations.value()) {
      interest = operations;
      registration.submit(operations);
    }
  }

  public void stopWatching() {
    onReady(NioIoOps.NONE, action);
  }

  public void close() {
    registration.cancel();
    try {
      socket.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
