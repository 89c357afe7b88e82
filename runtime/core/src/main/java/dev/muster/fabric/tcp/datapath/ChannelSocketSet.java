package dev.muster.fabric.tcp.datapath;

import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.function.Consumer;

/** A set of {@link ChannelSocket}s, in a selector. */
final class ChannelSocketSet implements SocketSet {
  private final Selector selector = Selector.open();
  private final Consumer<SelectionKey> noteReady = this::noteReady;
  private int[] ready = {};
  private int count;

  ChannelSocketSet() throws IOException {}

  @Override
  public DataSocket add(SocketChannel channel, int peer) throws IOException {
    channel.register(selector, SelectionKey.OP_READ, peer);
    return new ChannelSocket(channel);
  }

  @Override
  public void remove(SocketChannel channel) throws IOException {
    channel.keyFor(selector).cancel();
    selector.selectNow(_ -> {}); // a selector holds the descriptor until it next selects
  }

  @Override
  public int select(int[] peers) throws IOException {
    ready = peers;
    count = 0;
    selector.selectNow(noteReady);
    return count;
  }

  private void noteReady(SelectionKey key) {
    ready[count++] = (Integer) key.attachment();
  }

  @Override
  public void close() throws IOException {
    selector.close();
  }
}
