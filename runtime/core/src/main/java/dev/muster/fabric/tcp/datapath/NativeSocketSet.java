package dev.muster.fabric.tcp.datapath;

import dev.muster.fabric.tcp.connect.Descriptors;
import dev.muster.os.Libc;
import java.io.IOException;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.HashMap;
import java.util.Map;

/** A set of {@link NativeSocket}s, in an epoll instance. */
final class NativeSocketSet implements SocketSet {
  /**
   * The JDK does not release the descriptor of a closed channel while a selector has its key. So
   * whatever the event loop closes, no descriptor in this set can come to mean another file.
   */
  private final Selector holder = Selector.open();

  private final int epoll = (int) NativeSocket.moved(epollCreate());

  /**
   * The peer of each descriptor that epoll does not have yet. It would slow every packet down, and
   * a rank with few peers never selects.
   */
  private final Map<Integer, Integer> unwatched = new HashMap<>();

  private boolean hasUnwatched;

  NativeSocketSet() throws IOException {}

  @Override
  public DataSocket add(SocketChannel channel, int peer) throws IOException {
    channel.register(holder, 0);
    int descriptor = Descriptors.of(channel);
    if (descriptor < 0) {
      throw new IOException("a " + channel.getClass().getName() + " does not show its descriptor");
    }
    unwatched.put(descriptor, peer);
    hasUnwatched = true;
    return new NativeSocket(descriptor);
  }

  @Override
  public void remove(SocketChannel channel) throws IOException {
    int descriptor = Descriptors.of(channel);
    if (unwatched.remove(descriptor) == null) {
      NativeSocket.moved(epollDelete(epoll, descriptor));
    }
    channel.keyFor(holder).cancel();
    holder.selectNow(); // a selector drops a cancelled key when it next selects
  }

  @Override
  public int select(int[] peers) throws IOException {
    if (hasUnwatched) {
      watchAll();
    }
    return (int) NativeSocket.moved(epollWait(epoll, peers, peers.length));
  }

  private void watchAll() throws IOException {
    for (Map.Entry<Integer, Integer> socket : unwatched.entrySet()) {
      NativeSocket.moved(epollAdd(epoll, socket.getKey(), socket.getValue()));
    }
    unwatched.clear();
    hasUnwatched = false;
  }

  @Override
  public void close() throws IOException {
    if (holder.isOpen()) {
      Libc.call("close", epoll);
      holder.close();
    }
  }

  private static native int epollCreate();

  private static native int epollAdd(int epoll, int socket, int peer);

  private static native int epollDelete(int epoll, int socket);

  private static native int epollWait(int epoll, int[] peers, int room);
}
