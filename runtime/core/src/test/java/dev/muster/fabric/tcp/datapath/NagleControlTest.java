package dev.muster.fabric.tcp.datapath;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class NagleControlTest {
  private final NagleControl nagle = new NagleControl();
  private final OptionsOnlySocket socket = new OptionsOnlySocket();
  private final OptionsOnlySocket other = new OptionsOnlySocket();
  private long now;

  @Test
  void onlyTheFourthShortFrameInARowAndLaterOnesMayBeHeld() {
    write(socket, 3, 8);
    assertThat(socket.noDelay).isTrue();
    write(socket, 1, 8);
    assertThat(socket.noDelay).isFalse();
  }

  @Test
  void lastFrameThatLeavesAtOnceIsMarkedAndSoIsEachThatMayBeHeld() {
    assertThat(write(socket, 5, 8)).containsExactly(false, false, true, true, true);
    assertThat(write(socket, 5, 2000)).containsOnly(false);
  }

  @Test
  void pollOrPauseOrLongFrameOrAnotherPeerEndsABurst() {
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
      assertThat(socket.noDelay).isFalse();
      ending.run();
      assertThat(socket.noDelay).isTrue();
    }
  }

  /** Returns whether each frame was marked. */
  private List<Boolean> write(DataSocket to, int frames, int length) {
    List<Boolean> marks = new ArrayList<>();
    for (int i = 0; i < frames; i++) {
      marks.add(nagle.beforeWrite(to, length, now));
      now += 20_000;
      nagle.afterWrite(now);
    }
    return marks;
  }
}
