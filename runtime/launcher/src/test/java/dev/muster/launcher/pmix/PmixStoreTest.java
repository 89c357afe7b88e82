package dev.muster.launcher.pmix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlMessage.GroupDone;
import dev.muster.launcher.protocol.ControlMessage.GroupEntered;
import dev.muster.launcher.protocol.ControlMessage.PmixCommit;
import dev.muster.launcher.protocol.ControlMessage.PmixData;
import dev.muster.launcher.protocol.Limits;
import dev.muster.launcher.testing.JobFixture;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class PmixStoreTest {
  private record Sent(ControlMessage message, int host) {}

  private final List<Sent> sent = new ArrayList<>();
  private final PmixStore store =
      new PmixStore((message, host) -> sent.add(new Sent(message, host)));

  @Test
  void hostThatWantsEveryRankGetsEachOnceInFewMessages() {
    int size = 4_096;
    for (int rank = 0; rank < size; rank++) {
      assertThat(store.commit(new PmixCommit(rank, new byte[300]))).isTrue();
    }
    assertThat(sent).isEmpty();

    BitSet has = new BitSet();
    int delivered = 0;
    for (int rank = size - 1; rank >= 0; rank = has.previousClearBit(rank)) {
      store.get(1, rank);
      List<PmixCommit> block = ((PmixData) sent.getLast().message).commits();
      block.forEach(commit -> has.set(commit.rank()));
      delivered += block.size();
    }
    assertThat(delivered).isEqualTo(size);
    assertThat(sent).hasSize(size / 64);
  }

  @Test
  void getThatComesBeforeTheCommitIsAnsweredByIt() {
    store.get(2, 5);
    assertThat(sent).isEmpty();

    PmixCommit commit = new PmixCommit(5, new byte[1]);
    store.commit(commit);
    assertThat(sent).containsExactly(new Sent(new PmixData(List.of(commit)), 2));
  }

  @Test
  void limitCountsOnlyEachRanksLastCommit() {
    byte[] largest = new byte[Limits.PMIX_REQUEST_BYTES];
    int fit = Limits.PMI_STORE_BYTES / largest.length;
    for (int i = 0; i < 2 * fit; i++) {
      assertThat(store.commit(new PmixCommit(i % fit, largest))).isTrue();
    }
    assertThat(store.commit(new PmixCommit(fit, new byte[1]))).isFalse();

    store.get(0, 3);
    assertThat(((PmixData) sent.getFirst().message).commits()).hasSize(1);
  }

  @Test
  void groupIsDoneWithItsLastMemberAndGetsANewContextEachTime() {
    store.enter(0, new GroupEntered(0, "g", 2));
    store.enter(1, new GroupEntered(1, "other", 2));
    assertThat(sent).isEmpty();
    store.enter(2, new GroupEntered(2, "g", 2));
    store.enter(0, new GroupEntered(0, "g", 1));

    assertThat(sent)
        .containsExactly(
            new Sent(new GroupDone("g", 1), 0),
            new Sent(new GroupDone("g", 1), 2),
            new Sent(new GroupDone("g", 2), 0));
  }

  @Test
  void jobThatMixesOpenMpiWithAnotherFailsAtOnce() {
    JobFixture fixture = new JobFixture();
    fixture.start();
    fixture.from(0, new ControlMessage.PmiGet("PMI_process_mapping"));
    fixture.from(1, new PmixCommit(1, new byte[1]));

    assertThat(fixture.job.failure().orElseThrow().diagnosis().evidence())
        .isEqualTo("rank 1 on b runs on Open MPI, but a rank on a runs on another MPI.");
  }
}
