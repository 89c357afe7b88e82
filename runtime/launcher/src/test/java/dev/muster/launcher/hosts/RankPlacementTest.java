package dev.muster.launcher.hosts;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.launcher.pmi.ProcessMapping;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankPlacementTest {
  private static RankPlacement place(String hosts, Integer ranks, Integer slots) {
    List<HostEntry> entries = RankPlacement.withSlots(Hostfile.parseList(hosts), optional(slots));
    int size = ranks == null ? RankPlacement.slots(entries) : ranks;
    return RankPlacement.of(
        List.of(new RankPlacement.ProgramHosts(entries, size)), HostEntry::endpoint);
  }

  private static OptionalInt optional(Integer value) {
    return value == null ? OptionalInt.empty() : OptionalInt.of(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a:2,b:2   |   |   | aabb    | (vector,(0,2,2))
          a,b       | 5 |   | ababa   | (vector,(0,2,1))
          a:9,b:9   | 4 | 1 | abab    | (vector,(0,2,1))
          a,b       |   | 3 | aaabbb  | (vector,(0,2,3))
          a:2,b,c   | 7 |   | aabcaab | (vector,(0,1,2),(1,2,1))
          a:2,b:2,c | 3 |   | aab     | (vector,(0,1,2),(1,1,1))
          a,b,A     |   |   | aba     | (vector,(0,2,1),(0,1,1))
          """)
  void ranksFillSlotsInOrderAndGoRound(
      String hosts, Integer ranks, Integer slots, String expected, String mapping) {
    RankPlacement placement = place(hosts, ranks, slots);
    assertThat(
            IntStream.range(0, placement.size()).mapToObj(placement::hostNameOf).collect(joining()))
        .isEqualTo(expected);
    assertThat(placement.hosts()).hasSize((int) expected.chars().distinct().count());
    assertThat(ProcessMapping.of(placement.hostCycle())).hasValue(mapping);
  }

  @Test
  void mappingThatIsTooLongIsLeftOut() {
    assertThat(ProcessMapping.of(place("a,b,".repeat(200), null, null).hostCycle())).isEmpty();
  }

  @Test
  void tooManyRanksAreRefused() {
    assertThatThrownBy(() -> place("a", 4097, null)).hasMessageContaining("a would run 4097 ranks");
    assertThatThrownBy(() -> place("a:4096,".repeat(17), null, null))
        .hasMessageContaining("69632 slots");
  }
}
