package dev.muster.os;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

class CrossMemoryAttachTest {
  private final CrossMemoryAttach self = new CrossMemoryAttach(ProcessHandle.current().pid());
  private final MemorySegment words = Arena.ofAuto().allocateFrom(JAVA_LONG, 1, 2, 3, 4);

  @Test
  void copiesBothWays() {
    assertThat(self.read(words.address(), words.address() + 8, 8)).isTrue();
    assertThat(self.write(words.address() + 16, words.address() + 24, 8)).isTrue();
    assertThat(words.toArray(JAVA_LONG)).containsExactly(1, 1, 4, 4);
  }

  @Test
  void onlyTheProcessWithTheValueAtTheAddressIsProven() {
    assertThat(self.holds(words.address(), 1)).isTrue();
    assertThat(self.holds(words.address(), 2)).isFalse();
    assertThat(self.holds(8, 1)).as("an unmapped address").isFalse();
    assertThat(new CrossMemoryAttach(Integer.MAX_VALUE).holds(words.address(), 1)).isFalse();
  }
}
