package dev.muster.fabric.tcp.datapath;

import dev.muster.memory.Cursor;
import java.io.IOException;
import java.net.SocketOption;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import jdk.net.ExtendedSocketOptions;

/** A socket that is used through the JDK's channel, where there is no libmuster. */
final class ChannelSocket implements DataSocket {
  private final SocketChannel channel;

  ChannelSocket(SocketChannel channel) {
    this.channel = channel;
  }

  @Override
  public boolean canUse(Cursor bytes) {
    return bytes.suitsSockets();
  }

  @Override
  public int read(StagingBuffer staging, int from, int to) throws IOException {
    return channel.read(staging.range(from, to));
  }

  @Override
  public long read(Cursor target, long most) throws IOException {
    return channel.read(target.window(most));
  }

  @Override
  public int write(StagingBuffer staging, int from, int to) throws IOException {
    return channel.write(staging.range(from, to));
  }

  @Override
  public long write(StagingBuffer staging, int from, int to, Cursor rest) throws IOException {
    return channel.write(new ByteBuffer[] {staging.range(from, to), rest.window(Long.MAX_VALUE)});
  }

  @Override
  public void setNoDelay(boolean on) {
    set(StandardSocketOptions.TCP_NODELAY, on);
  }

  @Override
  public void setQuickAck(boolean on) {
    if (channel.supportedOptions().contains(ExtendedSocketOptions.TCP_QUICKACK)) {
      set(ExtendedSocketOptions.TCP_QUICKACK, on);
    }
  }

  private void set(SocketOption<Boolean> option, boolean on) {
    try {
      channel.setOption(option, on);
    } catch (IOException closed) {
      // Its next read or write reports that.
    }
  }
}
