package dev.muster.bootstrap.pmi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessMappingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "(vector,(0,2,2))|0 0 1 1 0",
        "(vector,(0,1,3),(1,2,1))|0 0 0 1 2",
        "(vector,(0,2,1))|0 1 0 1 0",
        "(vector,(0,0,0))|0 0 0 0 0",
        "unknown|0 0 0 0 0"
      })
  void blocksRepeatUntilEveryRankHasAHost(String map, String hosts) {
    assertThat(ProcessMapping.parse(map, 5))
        .containsExactly(Stream.of(hosts.split(" ", -1)).mapToInt(Integer::parseInt).toArray());
  }
}
