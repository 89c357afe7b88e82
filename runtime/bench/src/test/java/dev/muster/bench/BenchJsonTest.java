package dev.muster.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class BenchJsonTest {
  @Test
  void eachMeasurementHasALineOfItsOwn() throws IOException {
    List<Measurement> rows =
        List.of(
            new Measurement(Benchmark.PINGPONG, 8, 4096, 0.12345, 2),
            new Measurement(Benchmark.BARRIER, 0, 1, 1e7, 0));

    assertThat(BenchJson.of(2, "direct", rows))
        .isEqualTo(
            """
            {"version": 1, "ranks": 2, "buffers": "direct", "rows": [
              {"benchmark": "pingpong", "bytes": 8, "repetitions": 4096, "microseconds": 0.123, "p99": 2.000},
              {"benchmark": "barrier", "bytes": 0, "repetitions": 1, "microseconds": 10000000.000, "p99": 0.000}
            ]}""");
  }
}
