package dev.muster.fabric.tcp.datapath;

import dev.muster.os.Libmuster;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.nio.channels.spi.SelectorProvider;

/** The connected sockets of a fabric. It does not close them. */
interface SocketSet extends Closeable {
  static SocketSet open() throws IOException {
    // A program may have installed channels of its own, which need not have a descriptor.
    boolean areJdkChannels =
        SelectorProvider.provider().getClass().getModule().equals(Object.class.getModule());
    return Libmuster.IS_LOADED && areJdkChannels ? new NativeSocketSet() : new ChannelSocketSet();
  }

  /** Adds a non-blocking channel. The result may be used until the channel is removed. */
  DataSocket add(SocketChannel channel, int peer) throws IOException;

  void remove(SocketChannel channel) throws IOException;

  /**
   * Finds the peers whose sockets are readable, without waiting, and returns how many it has
   * stored. The array must have room for all peers in the set.
   */
  int select(int[] peers) throws IOException;
}
