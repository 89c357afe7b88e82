package dev.muster.fabric.tcp.datapath;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.muster.memory.Cursor;
import dev.muster.memory.Memory;
import dev.muster.os.Libmuster;
import dev.muster.testing.Storage;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import jdk.net.ExtendedSocketOptions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Both kinds of socket, over real connections. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SocketSetTest {
  enum Kind {
    CHANNEL,
    NATIVE
  }

  private record Pair(DataSocket socket, SocketChannel near, SocketChannel far) {}

  private final StagingBuffer staging = new StagingBuffer();
  private final List<SocketChannel> channels = new ArrayList<>();
  private SocketSet set;

  private Pair connect(Kind kind, int peer) throws IOException {
    assumeTrue(kind == Kind.CHANNEL || Libmuster.IS_LOADED);
    if (set == null) {
      set = kind == Kind.NATIVE ? new NativeSocketSet() : new ChannelSocketSet();
    }
    try (ServerSocketChannel listener = ServerSocketChannel.open()) {
      listener.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      SocketChannel near = SocketChannel.open(listener.getLocalAddress());
      SocketChannel far = listener.accept();
      channels.addAll(List.of(near, far));
      near.configureBlocking(false);
      return new Pair(set.add(near, peer), near, far);
    }
  }

  @AfterEach
  void close() throws IOException {
    for (SocketChannel channel : channels) {
      channel.close();
    }
    if (set != null) {
      set.close();
    }
  }

  @ParameterizedTest
  @EnumSource
  void bytesGoFromAndToTheMiddleOfEachMemoryThatTheSocketCanUse(Kind kind) throws IOException {
    Pair pair = connect(kind, 0);
    pair.far.configureBlocking(false);
    DataSocket far = set.add(pair.far, 1);
    byte[] noise = Storage.noise(1000, 1);
    for (Storage storage :
        kind == Kind.NATIVE ? Storage.values() : new Storage[] {Storage.DIRECT}) {
      Cursor out = cursor(storage.holding(noise), 100, 500);
      Cursor in = cursor(storage.empty(1000), 200, 503);
      assertThat(far.canUse(in)).isTrue();
      assertThat(pair.socket.write(staging, 5, 8, out)).isEqualTo(503);
      while (in.remaining() > 0) {
        in.seek(in.position() + far.read(in, 64));
      }
      byte[] expected = new byte[1000];
      System.arraycopy(noise, 100, expected, 203, 500);
      assertArrayEquals(expected, Storage.contents(in.memory()));
    }
  }

  @ParameterizedTest
  @EnumSource
  void selectFindsTheReadablePeersThatAreStillInTheSet(Kind kind) throws IOException {
    Pair first = connect(kind, 7);
    int[] peers = new int[3];
    assertThat(set.select(peers)).isZero();
    Pair second = connect(kind, 9);
    connect(kind, 11);
    first.far.write(ByteBuffer.allocate(1));
    second.far.write(ByteBuffer.allocate(1));
    while (set.select(peers) < 2) {
      Thread.onSpinWait();
    }
    assertThat(peers).containsExactlyInAnyOrder(7, 9, 0);
    set.remove(first.near);
    assertThat(set.select(peers)).isOne();
    assertThat(peers[0]).isEqualTo(9);
  }

  @ParameterizedTest
  @EnumSource
  void fullOrEmptySocketMovesNothingAndAClosedOneEnds(Kind kind) throws IOException {
    Pair pair = connect(kind, 0);
    assertThat(pair.socket.read(staging, 0, 8)).isZero();
    while (pair.socket.write(staging, 0, StagingBuffer.CAPACITY) > 0) {
      Thread.onSpinWait();
    }
    pair.far.shutdownOutput();
    assertThat(awaitRead(pair.socket)).isEqualTo(-1);
  }

  @ParameterizedTest
  @EnumSource
  void resetFailsReadsAndWrites(Kind kind) throws IOException {
    Pair pair = connect(kind, 0);
    pair.far.setOption(StandardSocketOptions.SO_LINGER, 0).close();
    assertThatIOException()
        .isThrownBy(() -> awaitRead(pair.socket))
        .withMessage("Connection reset");
    assertThatIOException().isThrownBy(() -> pair.socket.write(staging, 0, 8));
  }

  @ParameterizedTest
  @EnumSource
  void optionsReachTheKernel(Kind kind) throws IOException {
    Pair pair = connect(kind, 0);
    for (boolean on : new boolean[] {true, false, true}) {
      pair.socket.setNoDelay(on);
      pair.socket.setQuickAck(!on);
      assertThat(pair.near.getOption(StandardSocketOptions.TCP_NODELAY)).isEqualTo(on);
      assertThat(pair.near.getOption(ExtendedSocketOptions.TCP_QUICKACK)).isEqualTo(!on);
    }
  }

  @Test
  void descriptorOfAClosedChannelIsNotReusedWhileItIsInTheSet() throws IOException {
    Pair pair = connect(Kind.NATIVE, 0);
    pair.near.close();
    connect(Kind.NATIVE, 1);
    pair.far.write(ByteBuffer.allocate(3));
    assertThat(awaitRead(pair.socket)).isEqualTo(3);
  }

  @Test
  void nativeSocketUsesNoMemoryThatAnotherThreadCouldFree() throws IOException {
    DataSocket socket = connect(Kind.NATIVE, 0).socket;
    try (Arena shared = Arena.ofShared();
        Arena confined = Arena.ofConfined()) {
      Cursor own = cursor(Memory.of(confined.allocate(8)), 0, 8);
      own.memory().allowOtherThreads();
      assertThat(socket.canUse(cursor(Memory.of(shared.allocate(8)), 0, 8))).isFalse();
      assertThat(socket.canUse(own)).isTrue();
      assertThat(
              CompletableFuture.supplyAsync(
                      () -> socket.canUse(own), task -> new Thread(task).start())
                  .join())
          .isFalse();
    }
  }

  private int awaitRead(DataSocket socket) throws IOException {
    int count;
    do {
      count = socket.read(staging, 0, 8);
    } while (count == 0);
    return count;
  }

  private static Cursor cursor(Memory memory, long start, long length) {
    Cursor cursor = new Cursor();
    cursor.reset(memory, start, length);
    return cursor;
  }
}
