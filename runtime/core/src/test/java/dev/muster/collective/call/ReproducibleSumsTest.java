package dev.muster.collective.call;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.collective.CollectiveKind;
import dev.muster.collective.selection.Algorithm;
import dev.muster.communicator.Communicator;
import dev.muster.communicator.CommunicatorConstructors;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.memory.Memory;
import dev.muster.testing.TestJob;
import dev.muster.testing.TestJob.Layout;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class ReproducibleSumsTest {
  private static final int RANKS = 13;

  @Test
  void sumHasTheSameBitsWhetherOrNotTheHostIsOversubscribed() {
    assertThat(sums(1, Algorithm.LINEAR_ALL_REDUCE))
        .hasSize(RANKS * (RANKS + 1) / 2)
        .isEqualTo(sums(RANKS - 1, Algorithm.RECURSIVE_DOUBLING_ALL_REDUCE));
  }

  /** What each rank gets in communicators of every size, from terms whose order matters. */
  private static Map<String, List<Double>> sums(int cpus, Algorithm expected) {
    Map<String, List<Double>> sums = new ConcurrentHashMap<>();
    new TestJob(RANKS, Layout.SHM)
        .cpus(cpus)
        .run(
            rank -> {
              int me = rank.world().rank();
              assertThat(rank.algorithm(CollectiveKind.ALL_REDUCE, 64)).isEqualTo(expected);
              for (int size = 1; size <= RANKS; size++) {
                Communicator comm =
                    CommunicatorConstructors.split(rank.world(), me < size ? 0 : 1, 0);
                Random random = new Random(me);
                double[] terms =
                    DoubleStream.generate(() -> random.nextGaussian() / random.nextDouble())
                        .limit(64)
                        .toArray();
                Memory memory = Memory.wrap(terms);
                comm.collectives()
                    .allReduce(memory, memory, 64, Primitive.DOUBLE, PredefinedOp.SUM);
                if (me < size) {
                  sums.put(me + " of " + size, DoubleStream.of(terms).boxed().toList());
                }
              }
            });
    return sums;
  }
}
