package dev.muster.settings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DigitsTest {
  @ParameterizedTest
  @CsvSource({
    "0, 1, 0",
    "007, 3, 7",
    "999999999, 9, 999999999",
    "1000, 3, -1",
    "'', 9, -1",
    "+1, 9, -1",
    "-5, 9, -1",
    "'1 ', 9, -1",
    "1e3, 9, -1",
    "٣, 9, -1"
  })
  void onlyAsciiDigitsWithinTheLimitAreANumber(String text, int most, int value) {
    assertThat(Digits.parse(text, most)).isEqualTo(value);
  }
}
