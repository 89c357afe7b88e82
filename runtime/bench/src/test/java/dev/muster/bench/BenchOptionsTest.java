package dev.muster.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class BenchOptionsTest {
  @Test
  void noArgumentsMeansTheUsualBenchmarksOnDirectBuffers() {
    assertThat(BenchOptions.parse(List.of()))
        .isEqualTo(
            new BenchOptions(
                EnumSet.range(Benchmark.PINGPONG, Benchmark.ALLREDUCE),
                true,
                false,
                false,
                Optional.empty()));
  }

  @Test
  void benchmarksAreNamedInAnyLetterCase() {
    assertThat(BenchOptions.parse(List.of("allReduce", "--buffers", "array", "--json", "--quick")))
        .isEqualTo(
            new BenchOptions(EnumSet.of(Benchmark.ALLREDUCE), false, true, true, Optional.empty()));
  }

  @Test
  void wrongArgumentIsNamedWithTheRightOnes() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> BenchOptions.parse(List.of("pong")))
        .withMessageContainingAll("\"pong\"", "pingpong");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> BenchOptions.parse(List.of("--buffers")))
        .withMessageContaining("direct or array");
  }
}
