package dev.muster.rma;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.testing.TestJob;
import java.io.File;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedWindowMemoryTest {
  private static final long PAGE = 4096;

  @TempDir Path temporary;

  /** Each of two ranks has a page. Rank 1 sees the directory as if rank 0 had reserved its own. */
  @ParameterizedTest
  @CsvSource({
    "WHERE_POSSIBLE, 16, 8, true",
    "WHERE_POSSIBLE, 16, 7, false",
    "CONTIGUOUS, 16, 2, true",
    "CONTIGUOUS, 0, 0, true"
  })
  void freeSpaceBeforeAnyPartIsReservedDecides(
      Sharing sharing, long totalPages, long freePages, boolean shared) {
    new TestJob(2, TestJob.Layout.SHM)
        .run(
            rank -> {
              File directory =
                  new File(temporary.toString()) {
                    @Override
                    public long getTotalSpace() {
                      return totalPages * PAGE;
                    }

                    @Override
                    public long getUsableSpace() {
                      return Math.max(0, freePages - rank.world().rank()) * PAGE;
                    }
                  };
              try (Arena arena = Arena.ofConfined()) {
                SharedWindowMemory memory =
                    SharedWindowMemory.create(rank.world(), PAGE, sharing, directory, arena);
                assertThat(memory != null).isEqualTo(shared);
              }
            });
    assertThat(temporary).isEmptyDirectory();
  }
}
