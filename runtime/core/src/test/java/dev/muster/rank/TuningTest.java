package dev.muster.rank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.collective.CollectiveKind;
import dev.muster.collective.selection.Algorithm;
import dev.muster.collective.selection.TuningFile;
import dev.muster.collective.selection.TuningTable;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.memory.Memory;
import dev.muster.testing.TestJob;
import dev.muster.testing.TestJob.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TuningTest {
  /** This is what the first release writes. Every later one must read it. */
  private static final String VERSION_1 =
      """
      muster-tuning 1
      # Measured on 4 ranks.
      ring_all_reduce                3-7        0-64
      bruck_all_to_all               3-max      17-max
      end
      """;

  private static final List<TuningTable.Row> ROWS =
      List.of(
          new TuningTable.Row(Algorithm.RING_ALL_REDUCE, 3, 7, 0, 64),
          new TuningTable.Row(
              Algorithm.BRUCK_ALL_TO_ALL, 3, Integer.MAX_VALUE, 17, Long.MAX_VALUE));

  @TempDir Path directory;

  @Test
  void fileIsReadAsWrittenAndAsPeopleSaveIt() {
    String saved =
        "\uFEFF\r\n"
            + VERSION_1
                .toUpperCase(Locale.ROOT)
                .replace("\n", " # why\r\n\r\n")
                .replace("  ", "\t");

    assertThat(TuningFile.format(ROWS, "Measured on 4 ranks.")).isEqualTo(VERSION_1);
    assertThat(TuningFile.parse(VERSION_1)).isEqualTo(ROWS);
    assertThat(TuningFile.parse(saved)).isEqualTo(ROWS);
  }

  @Test
  void fileThatIsCutAnywhereIsRefused() {
    for (int length = 0; length < VERSION_1.length() - 1; length++) {
      String part = VERSION_1.substring(0, length);
      assertThatThrownBy(() -> TuningFile.parse(part))
          .isExactlyInstanceOf(IllegalArgumentException.class);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "SHM, 2, LINEAR_BARRIER",
    "SHM, 3, DISSEMINATION_BARRIER",
    "MIXED, 1, TWO_LEVEL_BARRIER"
  })
  void onlyOneHostWithTwiceAsManyRanksAsCpusIsOversubscribed(
      Layout layout, int cpus, Algorithm expected) {
    new TestJob(4, layout)
        .cpus(cpus)
        .run(rank -> assertThat(rank.algorithm(CollectiveKind.BARRIER, 0)).isEqualTo(expected));
  }

  @Test
  void allRanksFollowTheFileOfRankZero() throws IOException {
    Path first = Files.writeString(directory.resolve("first"), VERSION_1);
    Path other =
        Files.writeString(directory.resolve("other"), VERSION_1.replace("0-64", "1000-2000"));
    TestJob job =
        new TestJob(4, Layout.SHM)
            .set(0, "MUSTER_TUNING_FILE", first.toString())
            .set(1, "MUSTER_TUNING_FILE", other.toString());

    job.set(2, "MUSTER_TUNING_FILE", "absent")
        .run(rank -> assertSumsWith(Algorithm.RING_ALL_REDUCE, rank));
    assertThat(job.reports).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "tuning 1, tuning 2, has version 2",
    "ring_all, wrong_all, unknown algorithm in line 3",
    "3-7, 7-3, runs backwards in line 3",
    "end, '', cut short",
    "muster, '', does not begin"
  })
  void damagedFileGetsOneWarningAndTheDefaults(String right, String wrong, String warning)
      throws IOException {
    assertOneWarning(
        Files.writeString(directory.resolve("file"), VERSION_1.replace(right, wrong)), warning);
  }

  @Test
  void missingOrEndlessFileGetsOneWarningAndTheDefaults() {
    assertOneWarning(directory.resolve("absent"), "cannot be read");
    assertOneWarning(Path.of("/dev/zero"), "over the limit of 64 KiB");
  }

  private static void assertOneWarning(Path file, String warning) {
    TestJob job = new TestJob(4, Layout.SHM).set("MUSTER_TUNING_FILE", file.toString());
    job.run(rank -> assertSumsWith(Algorithm.RECURSIVE_DOUBLING_ALL_REDUCE, rank));
    assertThat(job.reports)
        .singleElement()
        .satisfies(
            report -> assertThat(report.diagnosis().text()).contains(file.toString(), warning));
  }

  private static void assertSumsWith(Algorithm algorithm, Rank rank) {
    int[] values = {1, rank.world().rank(), 0, 2};
    Memory memory = Memory.wrap(values);
    rank.world().collectives().allReduce(memory, memory, 4, Primitive.INT, PredefinedOp.SUM);
    assertThat(values).containsExactly(4, 6, 0, 8);
    assertThat(rank.algorithm(CollectiveKind.ALL_REDUCE, 4)).isEqualTo(algorithm);
  }
}
