package dev.muster.rma;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WindowLockTest {
  private final WindowLock locks = new WindowLock();

  @Test
  void readerPassesAWaitingWriterOnlyOnce() {
    assertThat(locks.acquire(0, false)).isTrue();
    assertThat(locks.acquire(1, true)).isFalse();
    assertThat(locks.acquire(2, false)).isTrue();
    assertThat(locks.release()).isFalse();
    assertThat(locks.acquire(2, false)).isFalse();
    assertThat(locks.release()).isTrue();
    assertThat(locks.acquire(1, true)).isTrue();
    assertThat(locks.acquire(0, false)).isFalse();
  }

  @Test
  void writersTakeTheirTurnsInOrder() {
    assertThat(locks.acquire(0, true)).isTrue();
    assertThat(locks.acquire(2, true)).isFalse();
    assertThat(locks.acquire(1, true)).isFalse();
    locks.release();
    assertThat(locks.acquire(1, true)).isFalse();
    assertThat(locks.acquire(2, true)).isTrue();
  }
}
