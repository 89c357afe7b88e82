package dev.muster.launcher.stall;

import static dev.muster.diagnosis.RankEvent.Activity.NO_COLLECTIVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.diagnosis.AwaitedMessage;
import dev.muster.diagnosis.CallSite;
import dev.muster.diagnosis.RankEvent.Activity;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StallReportTest {
  private static final Activity COMPUTING =
      new Activity(new CallSite("", "A:9"), 0, NO_COLLECTIVE, List.of());

  private static List<String> report(int size, IntFunction<Activity> ranks) {
    RankStates states = new RankStates(size);
    for (int rank = 0; rank < size; rank++) {
      states.add(rank, ranks.apply(rank));
    }
    return StallReport.lines(states, rank -> "h" + rank / 16);
  }

  private static Activity in(String call, AwaitedMessage... awaited) {
    return new Activity(new CallSite(call, "A:1"), 60, NO_COLLECTIVE, List.of(awaited));
  }

  private static AwaitedMessage from(int rank) {
    return new AwaitedMessage(false, rank, 7);
  }

  @Test
  @Tag("slow")
  void deadlockedRingOfAnySizeIsTwoLines() {
    assertThat(report(65_536, rank -> in("recv", from((rank + 1) % 65_536))))
        .containsExactly(
            "Deadlock: 65536 ranks wait for each other, in the cycle"
                + " 0 -> 1 -> 2 -> 3 -> ... -> 65535 -> 0.",
            "ranks 0-65535 on 4096 hosts have waited 60 s in recv at A:1"
                + " to receive from own rank+1 with tag 7.");
  }

  @Test
  void workersThatWaitForABusyMasterAreNoDeadlock() {
    assertThat(report(32, rank -> rank == 0 ? COMPUTING : in("recv", from(0))))
        .containsExactly(
            "ranks 1-31 on h0, h1 have waited 60 s in recv at A:1 to receive from rank 0 with tag 7.",
            "rank 0 on h0 is outside MPI at A:9.");
  }

  @Test
  void rankThatNeverEnteredACollectiveIsNamedThoughOthersWaitForTheirNeighbours() {
    CallSite site = new CallSite("barrier", "A:1");
    IntFunction<Activity> inside =
        rank ->
            new Activity(
                site, 60, 1L << 32, List.of(new AwaitedMessage(false, (rank + 1) % 4_096, -1)));
    assertThat(report(4_096, rank -> rank == 77 ? COMPUTING : inside.apply(rank)))
        .containsExactly(
            "ranks 0-76,78-4095 on 256 hosts have waited 60 s in barrier at A:1"
                + " for rank 77, which has not entered it.",
            "rank 77 on h4 is outside MPI at A:9.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"waitAny", "MPI_Waitany", "MPI_Waitsome"})
  void waitThatAnotherRankCanEndIsNoDeadlock(String call) {
    List<Activity> ranks = List.of(in(call, from(1), from(2)), in("recv", from(0)), COMPUTING);
    assertThat(report(3, ranks::get)).hasSize(3).noneMatch(line -> line.contains("Deadlock"));
  }

  @Test
  void messageThatIsUnderWayIsNoDeadlock() {
    List<Activity> ranks = List.of(in("send", new AwaitedMessage(true, 1, 7)), in("recv", from(0)));
    assertThat(report(2, ranks::get)).hasSize(2).noneMatch(line -> line.contains("Deadlock"));
  }
}
