package dev.muster.os;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

class LibcTest {
  private static final int EBADF = 9;

  @Test
  void oneSignatureServesPlainAndVariadicFunctions() {
    assertThat(Libc.call("getpid")).isEqualTo(ProcessHandle.current().pid());
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(32);
      Libc.call(
          "snprintf",
          text.address(),
          32,
          arena.allocateFrom("%d %d %ld").address(),
          1,
          -2,
          1L << 40);
      assertThat(text.getString(0)).isEqualTo("1 -2 1099511627776");
    }
  }

  @Test
  void failureGivesItsErrnoByNameAndByNumber() {
    assertThat(Libc.call("close", -1)).isEqualTo(-EBADF);
    assertThat(Syscall.CLOSE.call(-1, 0, 0)).isEqualTo(-EBADF);
    assertThatExceptionOfType(OsException.class)
        .isThrownBy(() -> Libc.check("close", -1))
        .withMessage(Libc.describe(EBADF))
        .matches(failure -> failure.errno() == EBADF);
  }
}
