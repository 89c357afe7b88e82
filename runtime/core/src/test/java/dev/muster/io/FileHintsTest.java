package dev.muster.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.io.FileHints.Choice;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FileHintsTest {
  private final FileHints defaults = new FileHints(4);

  @Test
  void valueThatMeansNothingIsIgnored() {
    Map<String, String> given =
        Map.of("cb_nodes", "0", "cb_buffer_size", "4M", "romio_ds_read", "perhaps");
    assertThat(defaults.with(given).toMap()).isEqualTo(defaults.toMap());
  }

  @Test
  void valuesAreReportedAsTheyAreUsed() {
    FileHints hints =
        defaults.with(
            Map.of(
                "cb_nodes", "9",
                "ind_wr_buffer_size", " 1 ",
                "romio_cb_write", "ENABLE",
                "striping_unit", "x"));
    assertThat(hints.toMap())
        .containsEntry("cb_nodes", "4")
        .containsEntry("ind_wr_buffer_size", "4096")
        .containsEntry("striping_unit", "x");
    assertThat(hints.twoPhase(true)).isEqualTo(Choice.ENABLE);
    assertThat(hints.twoPhase(false)).isEqualTo(Choice.AUTOMATIC);
    assertThat(hints.with(Map.of("collective_buffering", "false")).twoPhase(true))
        .isEqualTo(Choice.DISABLE);
  }
}
