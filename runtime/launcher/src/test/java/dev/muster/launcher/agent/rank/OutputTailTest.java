package dev.muster.launcher.agent.rank;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class OutputTailTest {
  private final OutputTail tail = new OutputTail();

  @Test
  void keepsTheLastTwentyLines() {
    for (int line = 1; line <= 1000; line++) {
      tail.add((line + "\n").getBytes(UTF_8));
    }
    assertThat(tail.text().lines()).hasSize(20).startsWith("981").endsWith("1000");
  }

  @Test
  void lineWhoseStartIsGoneIsKeptOnlyIfItIsAllThereIs() {
    tail.add("x".repeat(5000).getBytes(UTF_8));
    assertThat(tail.text()).isEqualTo("x".repeat(2048));
    tail.add("\nlast".getBytes(UTF_8));
    assertThat(tail.text()).isEqualTo("last");
  }
}
