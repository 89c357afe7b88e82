package dev.muster.fabric.tcp.datapath;

import static java.net.StandardSocketOptions.TCP_NODELAY;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NagleControlTest {
  private final ArrayDeque<Runnable> timer = new ArrayDeque<>();
  private long now;
  private final NagleControl nagle = new NagleControl(timer::add, () -> now);
  private SocketChannel socket;
  private SocketChannel other;

  @BeforeEach
  void open() throws IOException {
    socket = SocketChannel.open().setOption(TCP_NODELAY, true);
    other = SocketChannel.open().setOption(TCP_NODELAY, true);
  }

  @AfterEach
  void close() throws IOException {
    socket.close();
    other.close();
  }

  @Test
  void onlyTheFourthShortFrameInARowAndLaterOnesMayBeHeld() throws IOException {
    write(socket, 3, 8);
    assertThat(isHeld()).isFalse();
    write(socket, 1, 8);
    assertThat(isHeld()).isTrue();
  }

  @Test
  void pollOrPauseOrLongFrameOrAnotherPeerEndsABurst() throws IOException {
    Runnable[] endings = {
      nagle::end,
      () -> {
        now += 10_000;
        write(socket, 1, 8);
      },
      () -> write(socket, 1, 2000),
      () -> write(other, 1, 8)
    };
    for (Runnable ending : endings) {
      write(socket, 5, 8);
      assertThat(isHeld()).isTrue();
      ending.run();
      assertThat(isHeld()).isFalse();
    }
  }

  @Test
  void timerReleasesWhatARankLeftBehindAndStopsWhenBurstsDo() throws IOException {
    for (int round = 0; round < 2; round++) {
      for (int tick = 0; tick < 3; tick++) {
        write(socket, 5, 8);
        assertThat(isHeld()).isTrue();
        assertThat(timer).hasSize(1);
        timer.remove().run();
        assertThat(isHeld()).isFalse();
      }
      timer.remove().run();
      assertThat(timer).isEmpty();
    }
  }

  private void write(SocketChannel to, int frames, int length) {
    for (int i = 0; i < frames; i++) {
      nagle.beforeWrite(to, length);
      now += 20_000;
      nagle.afterWrite();
    }
  }

  private boolean isHeld() throws IOException {
    return !socket.getOption(TCP_NODELAY);
  }
}
