package dev.muster.collective.call;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.muster.collective.selection.Algorithm;
import dev.muster.collective.selection.TuningTable;
import dev.muster.communicator.Communicator;
import dev.muster.communicator.CommunicatorConstructors;
import dev.muster.context.CollectiveMode;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.diagnosis.CallException;
import dev.muster.group.SpecialRanks;
import dev.muster.memory.Memory;
import dev.muster.pointtopoint.PointToPoint;
import dev.muster.testing.ReceiveStatus;
import dev.muster.testing.TestJob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.GenerationMode;
import net.jqwik.api.Property;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.IntRange;

/** Every rank can compute every other's input from the seed, and so the result by definition. */
class CollectivePropertiesTest {
  private static final int MOST_RANKS = 17;

  /**
   * The n-th algorithm of every collective goes ahead of the default table. Ranks share hosts in
   * pairs; each size is tried with hosts in order, and with them shuffled.
   */
  @Tag("slow")
  @Property(generation = GenerationMode.EXHAUSTIVE)
  void everyAlgorithmAgreesWithTheModel(@ForAll @IntRange(min = 0, max = 3) int nth) {
    List<TuningTable.Row> rows =
        Arrays.stream(Algorithm.values())
            .collect(Collectors.groupingBy(Algorithm::collective))
            .values()
            .stream()
            .map(all -> new TuningTable.Row(all.get(nth % all.size()), 1, 0, Long.MAX_VALUE))
            .toList();
    new TestJob(MOST_RANKS, TestJob.Layout.MIXED)
        .table(TuningTable.DEFAULT.withFirst(rows))
        .run(
            rank -> {
              int me = rank.world().rank();
              for (int first = 0; first <= MOST_RANKS / 2; first++) {
                for (int key : new int[] {me, me * 7 % MOST_RANKS}) {
                  Communicator part =
                      CommunicatorConstructors.split(rank.world(), me < first ? 0 : 1, key);
                  Random random = new Random(31L * part.size() + nth);
                  for (int count : new int[] {0, 1, part.size() - 1, 20 + random.nextInt(50)}) {
                    new CollectiveCase(rank, part, random, count).checkAll();
                  }
                }
              }
            });
  }

  @Example
  void noCollectiveHasMoreAlgorithmsThanThePropertyTries() {
    assertThat(
            Arrays.stream(Algorithm.values())
                .collect(Collectors.groupingBy(Algorithm::collective, Collectors.counting()))
                .values())
        .allMatch(algorithms -> algorithms <= 4);
  }

  @Tag("slow")
  @Property(tries = 6, seed = "20262")
  void longVectorsAgreeWithTheModel(
      @ForAll @IntRange(min = 1, max = 9) int size,
      @ForAll TestJob.Layout layout,
      @ForAll long seed) {
    new TestJob(size, layout)
        .run(
            rank -> {
              Random random = new Random(seed);
              new CollectiveCase(rank, rank.world(), random, 20_001).checkAll();
              new CollectiveCase(rank, rank.world(), random, random.nextInt(300_000, 400_000))
                  .checkVectors();
            });
  }

  @Property(tries = 20, seed = "20263")
  void splitOrdersEachColorByKeyAndItsCollectivesStayInside(
      @ForAll @IntRange(min = 1, max = 9) int size,
      @ForAll TestJob.Layout layout,
      @ForAll long seed) {
    Random choices = new Random(seed);
    int[] colors = choices.ints(size, -1, 3).map(c -> c < 0 ? SpecialRanks.UNDEFINED : c).toArray();
    int[] keys = choices.ints(size, -2, 2).toArray();
    new TestJob(size, layout)
        .run(
            rank -> {
              int me = rank.world().rank();
              Communicator part =
                  CommunicatorConstructors.split(rank.world(), colors[me], keys[me]);
              if (colors[me] == SpecialRanks.UNDEFINED) {
                assertThat(part).isNull();
              } else {
                List<Integer> expected = new ArrayList<>();
                for (int key = -2; key < 2; key++) {
                  for (int other = 0; other < size; other++) {
                    if (colors[other] == colors[me] && keys[other] == key) {
                      expected.add(other);
                    }
                  }
                }
                int[] members = new int[part.size()];
                members[part.rank()] = me;
                part.exchanges(CollectiveMode.BLOCKING)
                    .allGather(null, CollectiveBuffer.even(Memory.wrap(members), 1, Primitive.INT));
                assertThat(Arrays.stream(members).boxed().toList()).isEqualTo(expected);
                new CollectiveCase(rank, CommunicatorConstructors.dup(part), new Random(seed), 5)
                    .checkAll();
              }
              // Ranks have now made different numbers of communicators, and must still agree.
              new CollectiveCase(
                      rank, CommunicatorConstructors.dup(rank.world()), new Random(seed), 5)
                  .checkAll();
            });
  }

  @Property
  void noRankLeavesABarrierBeforeAllHaveEntered(@ForAll @IntRange(min = 1, max = 9) int size) {
    AtomicInteger entered = new AtomicInteger();
    new TestJob(size, TestJob.Layout.MIXED)
        .run(
            rank -> {
              for (int round = 1; round <= 50; round++) {
                entered.incrementAndGet();
                rank.world().collectives().barrier();
                assertThat(entered.get()).isGreaterThanOrEqualTo(round * size);
              }
            });
  }

  @Property
  void allRanksGetTheSameBitsFromAnInexactSum(@ForAll @IntRange(min = 2, max = 9) int size) {
    Set<String> results = ConcurrentHashMap.newKeySet();
    new TestJob(size, TestJob.Layout.SHM)
        .run(
            rank -> {
              for (int count : new int[] {100, 100_000}) {
                double[] values = new Random(rank.world().rank()).doubles(count).toArray();
                Memory memory = Memory.wrap(values);
                rank.world()
                    .collectives()
                    .allReduce(memory, memory, count, Primitive.DOUBLE, PredefinedOp.SUM);
                results.add(count + ":" + Arrays.hashCode(values));
              }
            });
    assertThat(results).hasSize(2);
  }

  @Example
  void wildcardReceiveNeverTakesACollectivesMessage() {
    new TestJob(3, TestJob.Layout.MIXED)
        .run(
            rank -> {
              PointToPoint world = rank.world().pointToPoint();
              int me = rank.world().rank();
              var receive =
                  world.startReceive(
                      null, 0, Primitive.BYTE, PointToPoint.ANY_SOURCE, PointToPoint.ANY_TAG);
              new CollectiveCase(rank, rank.world(), new Random(1), 3).checkAll();
              world.send(null, 0, Primitive.BYTE, (me + 1) % 3, 9, false);
              assertThat(rank.requests().await(receive, ReceiveStatus::new))
                  .isEqualTo(new ReceiveStatus((me + 2) % 3, 9, 0));
            });
  }

  @Example
  void aCallWithNoDataWaitsForNoOtherRank() {
    CountDownLatch firstIsThrough = new CountDownLatch(1);
    new TestJob(3, TestJob.Layout.SHM)
        .run(
            rank -> {
              if (rank.world().rank() > 0) {
                assertThat(firstIsThrough.await(20, TimeUnit.SECONDS)).isTrue();
              }
              Collectives world = rank.world().collectives();
              Exchanges exchanges = rank.world().exchanges(CollectiveMode.BLOCKING);
              Memory none = Memory.wrap(new int[0]);
              CollectiveBuffer blocks = CollectiveBuffer.even(none, 0, Primitive.INT);
              for (int repeat = 0; repeat < 3; repeat++) {
                world.broadcast(none, 0, Primitive.INT, 1);
                world.reduce(none, none, 0, Primitive.INT, PredefinedOp.SUM, 0);
                world.allReduce(none, none, 0, Primitive.INT, PredefinedOp.SUM);
                world.reduceScatterBlock(none, none, 0, Primitive.INT, PredefinedOp.SUM);
                exchanges.gather(blocks, blocks, 0, true);
                exchanges.scatter(blocks, blocks, 1, true);
                exchanges.allGather(blocks, blocks);
                exchanges.allToAll(blocks, blocks);
              }
              firstIsThrough.countDown();
              int[] sum = {1};
              Memory one = Memory.wrap(sum);
              world.allReduce(one, one, 1, Primitive.INT, PredefinedOp.SUM);
              assertThat(sum).containsExactly(3);
            });
  }

  @Example
  void countsThatDisagreeAreNamed() {
    new TestJob(2, TestJob.Layout.SHM)
        .run(
            rank -> {
              int me = rank.world().rank();
              Memory buffer = Memory.wrap(new int[2]);
              Collectives world = rank.world().collectives();
              assertThatExceptionOfType(CallException.class)
                  .isThrownBy(
                      () ->
                          world.allReduce(buffer, buffer, me + 1, Primitive.INT, PredefinedOp.SUM))
                  .withMessageContaining(
                      me == 0
                          ? "rank 1 sent 8 bytes where this rank expected 4"
                          : "rank 0 sent 4 bytes where this rank expected 8");
            });
  }
}
