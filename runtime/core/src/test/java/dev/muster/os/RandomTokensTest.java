package dev.muster.os;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class RandomTokensTest {
  @Test
  void noWordRepeats() {
    Set<Long> words = new HashSet<>();
    for (int i = 0; i < 100; i++) {
      UUID token = RandomTokens.nextUuid();
      words.add(token.getMostSignificantBits());
      words.add(token.getLeastSignificantBits());
      words.add(RandomTokens.nextLong());
    }
    assertThat(words).hasSize(300);
  }
}
