package mpi;

import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.DOUBLE;
import static mpi.MPI.INT;
import static mpi.MPI.SUM;
import static mpi.Refusal.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.junit.Ranks;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@Ranks(value = 5, hosts = 2)
class CommunicatorsTest {
  private int me;

  @BeforeEach
  void findRank() {
    me = COMM_WORLD.getRank();
  }

  private static int[] worldRanks(Group group) {
    return Group.translateRanks(
        group, IntStream.range(0, group.getSize()).toArray(), COMM_WORLD.getGroup());
  }

  private int[] members(Comm comm) {
    int[] all = new int[comm.isInter() ? ((Intercomm) comm).getRemoteSize() : comm.getSize()];
    comm.allGather(new int[] {me}, all);
    return all;
  }

  /** Ranks 0, 2 and 4 face ranks 1 and 3. */
  private Intercomm evensAndOdds() {
    return COMM_WORLD.createIntercomm(COMM_WORLD.split(me % 2, 0), 1, 3 - me % 2, 9);
  }

  @Test
  void groupsAreOrderedSets() {
    Group world = COMM_WORLD.getGroup();
    Group some = world.incl(new int[] {4, 1, 2});
    Group evens = world.rangeIncl(new int[][] {{4, 0, -2}});
    assertThat(worldRanks(Group.union(some, evens))).containsExactly(4, 1, 2, 0);
    assertThat(worldRanks(Group.intersection(evens, some))).containsExactly(4, 2);
    assertThat(worldRanks(Group.difference(some, evens))).containsExactly(1);
    assertThat(worldRanks(world.rangeExcl(new int[][] {{0, 3, 2}}))).containsExactly(1, 3, 4);
    assertThat(evens.getRank()).isEqualTo(me % 2 == 0 ? 2 - me / 2 : MPI.UNDEFINED);
    assertThat(Group.compare(evens, world.excl(new int[] {1, 3}))).isEqualTo(MPI.SIMILAR);
    assertThat(Group.compare(Group.difference(some, world), MPI.GROUP_EMPTY)).isEqualTo(MPI.IDENT);
    refused(MPI.ERR_RANK, "rank 1 is listed twice", () -> world.incl(new int[] {1, 1}));
    refused(MPI.ERR_RANK, "rank 5", () -> world.rangeIncl(new int[][] {{0, Integer.MAX_VALUE, 1}}));
    refused(MPI.ERR_ARG, "stride", () -> world.rangeIncl(new int[][] {{0, 3, 0}}));
    some.free();
    refused(MPI.ERR_GROUP, "was freed", some::getSize);
  }

  @Test
  void communicatorOfAGroupHasItsOrder() {
    Group group = COMM_WORLD.getGroup().incl(new int[] {3, 0, 4});
    boolean member = group.getRank() != MPI.UNDEFINED;
    Intracomm all = COMM_WORLD.create(group);
    assertThat(all.isNull()).isEqualTo(!member);
    if (member) {
      Intracomm few = COMM_WORLD.createGroup(group, 0);
      assertThat(members(all)).containsExactly(3, 0, 4);
      assertThat(members(few)).containsExactly(3, 0, 4);
      assertThat(Comm.compare(all, few)).isEqualTo(MPI.CONGRUENT);
      refused(MPI.ERR_GROUP, "not in the communicator", () -> few.create(COMM_WORLD.getGroup()));
    }
    assertThat(Comm.compare(COMM_WORLD, COMM_WORLD.split(0, -me))).isEqualTo(MPI.SIMILAR);
    assertThat(members(COMM_WORLD.splitType(Comm.TYPE_SHARED, 0, MPI.INFO_NULL)))
        .isEqualTo(me < 3 ? new int[] {0, 1, 2} : new int[] {3, 4});
  }

  @Test
  void duplicatesThatAreStartedInDifferentOrdersStayApart() {
    Intracomm other = COMM_WORLD.dup();
    int key = Comm.createKeyval();
    other.setAttr(key, "kept");
    Intracomm early = (me % 2 == 0 ? other : COMM_WORLD).iDup();
    Intracomm late = (me % 2 == 0 ? COMM_WORLD : other).iDup();
    refused(MPI.ERR_COMM, "iDup", early::getRank);
    Request.waitAll(new Request[] {late.getRequest(), early.getRequest()});
    Intracomm ofOther = me % 2 == 0 ? early : late;
    Intracomm ofWorld = me % 2 == 0 ? late : early;
    ofOther.send(new int[] {1}, (me + 1) % 5, 0);
    ofWorld.send(new int[] {2}, (me + 1) % 5, 0);
    int[] in = new int[1];
    ofWorld.recv(in, MPI.ANY_SOURCE, MPI.ANY_TAG);
    assertThat(in[0]).isEqualTo(2);
    ofOther.recv(in, MPI.ANY_SOURCE, MPI.ANY_TAG);
    assertThat(in[0]).isEqualTo(1);
    assertThat(ofOther.getAttr(key)).isEqualTo("kept");
    assertThat(ofWorld.getAttr(key)).isNull();
    assertThat(COMM_WORLD.getAttr(MPI.TAG_UB)).isEqualTo(Integer.MAX_VALUE);
  }

  @Test
  void intercommunicatorAddressesTheRemoteGroup() {
    Intercomm inter = evensAndOdds().dup();
    int[] remote = me % 2 == 0 ? new int[] {1, 3} : new int[] {0, 2, 4};
    assertThat(worldRanks(inter.getRemoteGroup())).isEqualTo(remote);
    assertThat(members(inter)).isEqualTo(remote);
    assertThat(inter.getRank()).isEqualTo(me / 2);
    if (me < 4) {
      int[] in = new int[1];
      Status status = inter.sendRecv(new int[] {me}, me / 2, in, MPI.ANY_SOURCE, 0);
      assertThat(in[0]).isEqualTo(me ^ 1);
      assertThat(status.getSource()).isEqualTo(me / 2);
    }
    assertThat(members(inter.merge(me % 2 == 0))).containsExactly(1, 3, 0, 2, 4);
    assertThat(members(inter.merge(me % 2 == 1))).containsExactly(0, 2, 4, 1, 3);
    assertThat(members(inter.merge(true))).containsExactlyInAnyOrder(0, 1, 2, 3, 4);
    refused(MPI.ERR_COMM, "in place", () -> inter.allGather(new int[3], 1, INT));
    inter.disconnect();
    assertThat(inter.isNull()).isTrue();
  }

  @Test
  void intercommunicatorsCollectivesCrossBetweenTheGroups() {
    Intercomm inter = evensAndOdds();
    int root = me == 3 ? MPI.ROOT : me == 1 ? MPI.PROC_NULL : 1;
    boolean even = me % 2 == 0;
    int[] value = {me};
    inter.bcast(value, root);
    assertThat(value[0]).isEqualTo(even ? 3 : me);
    int[] sum = {-1};
    inter.iReduce(new int[] {me}, sum, 1, INT, SUM, root).waitFor();
    assertThat(sum[0]).isEqualTo(me == 3 ? 6 : -1);
    assertThat(inter.allReduce(me, SUM)).isEqualTo(even ? 4 : 6);
    int[] all = new int[3];
    inter.gather(new int[] {me}, all, root);
    assertThat(all).isEqualTo(me == 3 ? new int[] {0, 2, 4} : new int[3]);
    inter.scatterv(
        new int[] {7, 8, 9}, new int[] {1, 1, 1}, new int[] {2, 1, 0}, INT, value, 1, INT, root);
    assertThat(value[0]).isEqualTo(even ? 9 - me / 2 : me);
    int[] column = new int[inter.getRemoteSize()];
    inter.allToAll(new int[] {10 * me, 10 * me + 1, 10 * me + 2}, 1, INT, column, 1, INT);
    assertThat(column)
        .isEqualTo(Arrays.stream(members(inter)).map(from -> 10 * from + me / 2).toArray());
    int[] share = new int[6 / inter.getSize()];
    inter.reduceScatterBlock(new int[] {0, 1, 2, 3, 4, 5}, share, share.length, INT, SUM);
    assertThat(share)
        .isEqualTo(
            IntStream.range(0, share.length)
                .map(i -> (me / 2 * share.length + i) * inter.getRemoteSize())
                .toArray());
    inter.barrier();
  }

  @Test
  void intercommunicatorIsSplitAndNarrowedOnBothSides() {
    Intercomm inter = evensAndOdds();
    Intercomm pairs = inter.split(me / 2, 0);
    Intercomm seconds = inter.create(inter.getGroup().incl(new int[] {1}));

    assertThat(pairs.isNull()).isEqualTo(me == 4);
    assertThat(seconds.isNull()).isEqualTo(me / 2 != 1);
    for (Intercomm made : new Intercomm[] {pairs, seconds}) {
      if (!made.isNull()) {
        assertThat(members(made)).containsExactly(me ^ 1);
      }
    }
  }

  @Test
  void leadersWrongArgumentReachesItsWholeGroup() {
    refused(
        MPI.ERR_RANK, "remoteLeader 99", () -> COMM_WORLD.createIntercomm(COMM_WORLD, 0, 99, 0));
  }

  @Test
  void manyCollectivesAtOnceCompleteInAnyOrder() {
    int[][] sums = new int[100][];
    Request[] requests = new Request[sums.length];
    for (int i = 0; i < sums.length; i++) {
      sums[i] = new int[] {me + i};
      requests[sums.length - 1 - i] = COMM_WORLD.iAllReduce(sums[i], 1, INT, SUM);
    }
    refused(MPI.ERR_REQUEST, "cannot be cancelled", requests[0]::cancel);
    Request.waitAll(requests);
    assertThat(IntStream.range(0, sums.length)).allMatch(i -> sums[i][0] == 10 + 5 * i);
  }

  @Test
  void allToAllwTakesADatatypeAndAByteDisplacementForEachRank() {
    ByteBuffer out = MPI.newByteBuffer(40);
    ByteBuffer in = MPI.newByteBuffer(40);
    Datatype[] sent = new Datatype[5];
    Datatype[] coming = new Datatype[5];
    for (int rank = 0; rank < 5; rank++) {
      sent[rank] = rank % 2 == 0 ? INT : DOUBLE;
      coming[rank] = me % 2 == 0 ? INT : DOUBLE;
      if (rank % 2 == 0) {
        out.putInt(8 * rank, 10 * me + rank);
      } else {
        out.putDouble(8 * rank, 10 * me + rank);
      }
    }
    int[] ones = {1, 1, 1, 1, 1};
    COMM_WORLD.allToAllw(
        out,
        ones,
        new int[] {0, 8, 16, 24, 32},
        sent,
        in,
        ones,
        new int[] {32, 24, 16, 8, 0},
        coming);
    for (int from = 0; from < 5; from++) {
      int at = 32 - 8 * from;
      assertThat(me % 2 == 0 ? in.getInt(at) : in.getDouble(at)).isEqualTo(10.0 * from + me);
    }
  }

  @Test
  void gatherOfAResizedColumnTransposes() {
    Datatype column = Datatype.createResized(Datatype.createVector(2, 1, 5, INT), 0, Integer.BYTES);
    column.commit();
    int[] matrix = new int[10];
    COMM_WORLD.allGather(new int[] {me, 10 + me}, 2, INT, matrix, 1, column);
    assertThat(matrix).containsExactly(0, 1, 2, 3, 4, 10, 11, 12, 13, 14);
  }

  @Test
  void wrongArgumentsOfACollectiveAreNamedAndStartNothing() {
    int[] five = new int[5];
    int[] ones = {1, 1, 1, 1, 1};
    refused(
        MPI.ERR_ARG,
        "recvcount has 2 entries",
        () -> COMM_WORLD.allGatherv(five, new int[2], five, INT));
    refused(MPI.ERR_ARG, "displs is null", () -> COMM_WORLD.allGatherv(five, ones, null, INT));
    refused(
        MPI.ERR_COUNT,
        "receive buffer",
        () -> COMM_WORLD.allGatherv(five, ones, new int[] {0, 1, 2, 3, 5}, INT));
    refused(
        MPI.ERR_COUNT,
        "recvcounts[1] is negative",
        () -> COMM_WORLD.reduceScatter(five, new int[] {1, -1, 1, 1, 1}, INT, SUM));
    refused(MPI.ERR_COUNT, "2 for each of 5 ranks", () -> COMM_WORLD.allGather(new int[2], five));
    refused(MPI.ERR_ROOT, "form of the call", () -> COMM_WORLD.gatherv(five, 1, INT, me));
    refused(
        MPI.ERR_TOPOLOGY,
        "no topology",
        () -> COMM_WORLD.neighborAllGather(five, 1, INT, five, 1, INT));
    refused(MPI.ERR_BUFFER, "is null", () -> COMM_WORLD.allReduce((double[]) null, SUM));
    assertThat(COMM_WORLD.allReduce(1, SUM)).isEqualTo(5);
  }
}
