package dev.muster.communicator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.muster.context.ContextIds;
import dev.muster.group.SpecialRanks;
import dev.muster.testing.TestJob;
import dev.muster.testing.TestJob.Layout;
import org.junit.jupiter.api.Test;

class CommunicatorLimitTest {
  @Test
  void oneFullRankFailsTheCallOnAllUntilItFreesOne() {
    new TestJob(3, Layout.SHM)
        .run(
            rank -> {
              Communicator world = rank.world();
              ContextIds ids = world.context().resources().contextIds();
              boolean full = world.rank() == 1;
              ids.countHeld(full ? ContextIds.MAX_HELD : 0);

              assertThatThrownBy(() -> CommunicatorConstructors.dup(world))
                  .hasMessageContaining("the limit");
              assertThatThrownBy(() -> CommunicatorConstructors.split(world, world.rank(), 0))
                  .hasMessageContaining("the limit");
              Communicator others =
                  CommunicatorConstructors.split(world, full ? SpecialRanks.UNDEFINED : 0, 0);
              assertThat(others == null).isEqualTo(full);

              ids.countHeld(full ? -1 : 0);
              assertThat(CommunicatorConstructors.dup(world).size()).isEqualTo(3);
            });
  }
}
