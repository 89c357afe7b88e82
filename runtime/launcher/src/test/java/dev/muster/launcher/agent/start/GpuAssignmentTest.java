package dev.muster.launcher.agent.start;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.testing.ProcessFixture;
import org.junit.jupiter.api.Test;

class GpuAssignmentTest extends ProcessFixture {
  @Test
  void ranksTakeTheVisibleGpusInTurnAsTheirProgramsAsk() throws Exception {
    environment.put("CUDA_VISIBLE_DEVICES", "7,6,5,4,3");
    write("show", "echo $RANK $CUDA_VISIBLE_DEVICES");
    String programs =
        "-n 1 sh show : -n 2 -env MUSTER_GPUS_PER_RANK 2 sh show"
            + " : -n 1 -env MUSTER_GPUS_PER_RANK 1 sh show";
    assertThat(mpiexec(programs.split(" ", -1)).output())
        .containsExactlyInAnyOrder("0 7,6,5,4,3", "1 7,6", "2 5,4", "3 3");
  }

  @Test
  void noRankStartsIfThereAreTooFew() throws Exception {
    environment.put("ROCR_VISIBLE_DEVICES", "0,1");
    assertThat(ranks("-n 3 -genv MUSTER_GPUS_PER_RANK 1", "touch started").failure(1))
        .contains(
            "the ranks need 3 GPUs for MUSTER_GPUS_PER_RANK=1, but the host has 2 in"
                + " ROCR_VISIBLE_DEVICES.");
    assertThat(directory.resolve("started")).doesNotExist();
  }
}
