package dev.muster.launcher.resources;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.protocol.BindTo;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourceDividerTest {
  /** Two cores of two threads: CPUs 0 and 2, and 1 and 3. */
  private static final List<BitSet> CORES =
      List.of(BitSet.valueOf(new long[] {0b0101}), BitSet.valueOf(new long[] {0b1010}));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # bind | ranks | quota | container | online | each rank's CPUs | threads
          AUTO | 1 | 99 | false | 4 | {0, 1, 2, 3}       | 4
          AUTO | 2 | 99 | false | 4 | {0, 2}{1, 3}       | 2
          AUTO | 4 | 99 | false | 4 | {0}{2}{1}{3}       | 1
          AUTO | 5 | 99 | false | 4 | -----              | 1
          AUTO | 2 | 2  | false | 4 | --                 | 1
          AUTO | 2 | 99 | true  | 4 | --                 | 2
          AUTO | 2 | 99 | true  | 8 | --                 | 2
          AUTO | 2 | 4  | true  | 4 | --                 | 2
          AUTO | 2 | 4  | true  | 8 | {0, 2}{1, 3}       | 2
          CORE | 1 | 99 | true  | 4 | {0, 2}             | 2
          CORE | 5 | 99 | false | 4 | {0}{2}{1}{3}{0}    | 1
          CORE:2 | 1 | 99 | true | 4 | {0, 1, 2, 3}      | 4
          CORE:2 | 2 | 99 | true | 4 | {0, 2}{1, 3}      | 2
          HWTHREAD | 2 | 99 | true | 4 | {0}{2}          | 1
          NONE | 2 | .5 | false | 4 | --                 | 1
          """)
  void cpusAreDivided(
      String binding,
      int ranks,
      double quota,
      boolean container,
      int online,
      String cpus,
      int threads) {
    String[] parts = (binding + ":1").split(":", -1);
    BindTo bindTo = new BindTo(BindTo.Unit.valueOf(parts[0]), Integer.parseInt(parts[1]), false);
    ResourceDivider divider =
        new ResourceDivider(
            new MachineResources(CORES, online, quota, 1L << 30, container),
            bindTo,
            ranks,
            ranks,
            0);
    assertThat(
            IntStream.range(0, ranks)
                .mapToObj(rank -> divider.of(rank).binding().map(BitSet::toString).orElse("-"))
                .collect(joining()))
        .isEqualTo(cpus);
    assertThat(divider.of(0).cpus()).isEqualTo(threads);
  }

  @Test
  void agentsOnOneMachineDivideItAndDoNotBind() {
    MachineResources machine = new MachineResources(CORES, 4, 99, (4096L + 96) << 20, false);
    assertThat(new ResourceDivider(machine, BindTo.AUTO, 2, 4, 0).of(0))
        .isEqualTo(new ResourceDivider.RankResources(Optional.empty(), 1, 1L << 30, 2));
  }

  @Test
  void ranksThatAreBoundToCoresStartAfterThoseOfOtherJobs() {
    MachineResources machine = new MachineResources(CORES, 4, 99, 1L << 30, false);
    assertThat(new ResourceDivider(machine, BindTo.CORE, 1, 2, 1).of(0).binding())
        .contains(CORES.get(1));
  }

  /** One rank that is told of one CPU would spin. */
  @Test
  void agentWithLessThanOneCpuIsToldOfNone() {
    MachineResources machine = new MachineResources(CORES, 4, 99, 1L << 30, false);
    assertThat(new ResourceDivider(machine, BindTo.AUTO, 1, 5, 0).of(0).hostCpus()).isZero();
    assertThat(new ResourceDivider(machine, BindTo.AUTO, 1, 4, 0).of(0).hostCpus()).isOne();
  }
}
