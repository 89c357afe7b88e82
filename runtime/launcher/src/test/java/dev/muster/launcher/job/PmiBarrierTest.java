package dev.muster.launcher.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.hosts.RankPlacement;
import dev.muster.launcher.hosts.RankPlacement.PlacedHost;
import dev.muster.settings.Settings;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

/** The barrier of three ranks, of which some use sessions. */
class PmiBarrierTest {
  private static final long AN_HOUR = 3_600_000;

  private final PmiBarrier barrier =
      new PmiBarrier(
          new RankPlacement(
              3,
              List.of(
                  new PlacedHost(
                      new HostEntry("a", 3, OptionalInt.empty(), "a"), List.of(0, 1, 2))),
              List.of(0)),
          Settings.from(Map.of()));

  @Test
  void sessionsGoOnWithoutARankThatExitsAndNeverWaitForItAgain() {
    barrier.usesSessions(0);
    barrier.usesSessions(2);

    assertThat(List.of(barrier.enter(0, 0), barrier.enter(2, 0), barrier.exited(1)))
        .containsExactly(false, false, true);
    assertThat(barrier.absent().map(BitSet::toString)).hasValue("{1}");
    assertThat(List.of(barrier.enter(2, 0), barrier.enter(0, 0))).containsExactly(false, true);
  }

  @Test
  void oneRankInMpiInitMakesTheExitAFailure() {
    barrier.usesSessions(0);
    barrier.exited(1);
    barrier.enter(0, 0);
    assertThat(barrier.failure(0)).isEmpty();

    assertThat(barrier.enter(2, 0)).isFalse();
    assertThat(barrier.failure(0).orElseThrow().diagnosis().reason()).isEqualTo("InitMissing");
  }

  @Test
  void rankThatDelaysSessionsIsNamedButFailsNothing() {
    barrier.usesSessions(0);
    barrier.enter(0, 0);
    barrier.exited(1);

    assertThat(barrier.warning(1)).isEmpty();
    assertThat(barrier.warning(AN_HOUR).orElseThrow().evidence())
        .matches("rank 2 .*has not started MPI.*");
    assertThat(barrier.failure(AN_HOUR)).isEmpty();
  }
}
