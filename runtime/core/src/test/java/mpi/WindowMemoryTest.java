package mpi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INFO_NULL;
import static mpi.MPI.INT;
import static mpi.Refusal.refused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.muster.junit.Ranks;
import java.lang.foreign.MemorySegment;
import java.nio.IntBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class WindowMemoryTest {
  @Test
  @Ranks(3)
  void sharedPartsFollowEachOtherAndAreGoneAfterFree() {
    int me = COMM_WORLD.getRank();
    Win win = Win.allocateShared(4L * me, 4, INFO_NULL, COMM_WORLD);
    MemorySegment own = win.getMemory();
    MemorySegment last = win.sharedQuery(2);
    win.fence(0);
    if (me == 0) {
      win.put(new int[] {7}, 1, INT, 2, 1, 1, INT);
    } else {
      own.set(JAVA_INT, 0, 10 * me);
    }
    win.fence(0);

    assertThat(win.getSharedMemory().toArray(JAVA_INT)).containsExactly(10, 20, 7);
    assertThat(last.toArray(JAVA_INT)).containsExactly(20, 7);
    assertThat(win.sharedQuery(MPI.PROC_NULL).toArray(JAVA_INT)).containsExactly(10);
    assertThat(win.sharedQuery(0)).isEqualTo(MemorySegment.NULL);
    assertThat(win.getAttr(MPI.WIN_BASE)).isEqualTo(own.address());
    refused(MPI.ERR_RANK, "sharedQuery: rank 3", () -> win.sharedQuery(3));
    win.free();
    assertThatIllegalStateException().isThrownBy(() -> last.get(JAVA_INT, 0));
    refused(MPI.ERR_BUFFER, "closed", () -> COMM_WORLD.send(last, me, 0));

    Info apart = new Info();
    apart.set("alloc_shared_noncontig", "true");
    Win paged = Win.allocateShared(4, 4, apart, COMM_WORLD);
    assertThat(paged.sharedQuery(1).address() - paged.sharedQuery(0).address()).isEqualTo(4096);
    paged.free();

    refused(
        me == 1 ? MPI.ERR_SIZE : MPI.ERR_WIN,
        "allocateShared: ",
        () -> Win.allocateShared(me == 1 ? -1 : 4, 4, INFO_NULL, COMM_WORLD));
    refused(
        MPI.ERR_NO_MEM,
        "MUSTER_SHM_DIR",
        () -> Win.allocateShared(Long.MAX_VALUE, 4, INFO_NULL, COMM_WORLD));
    refused(MPI.ERR_NO_MEM, "no room", () -> Win.allocate(1L << 49, 4, INFO_NULL, COMM_WORLD));
  }

  @Test
  @Ranks(2)
  void loadAfterAFlushSeesWhatAFetchingAccumulateWrote() {
    int count = 4096;
    Win win = Win.allocateShared(4L * count, 4, INFO_NULL, COMM_WORLD);
    if (COMM_WORLD.getRank() == 0) {
      MemorySegment target = win.sharedQuery(1);
      int[] ones = new int[count];
      int[] old = new int[count];
      Arrays.fill(ones, 1);
      win.lockAll(0);
      for (int round = 1; round <= 500; round++) {
        win.getAccumulate(ones, count, INT, old, count, INT, 1, 0, count, INT, MPI.SUM);
        win.flush(1);
        assertThat(target.getAtIndex(JAVA_INT, count - 1)).isEqualTo(round);
      }
      win.unlockAll();
    }
    win.free();
  }

  @Test
  @Ranks(value = 3, hosts = 2)
  void allocatedMemoryIsReachedByItsOwnerAndByTheRanksOfItsHost() {
    int me = COMM_WORLD.getRank();
    Group host = COMM_WORLD.splitType(Comm.TYPE_SHARED, 0, INFO_NULL).getGroup();
    int[] onHost = Group.translateRanks(COMM_WORLD.getGroup(), new int[] {0, 1, 2}, host);
    Win win = new Win(2, 1, INFO_NULL, COMM_WORLD, MPI.newIntBuffer(0), Win.FLAVOR_SHARED);
    win.fence(0);
    win.put(new int[] {(me + 1) % 3}, 1, INT, (me + 1) % 3, 1, 1, INT);
    win.fence(0);

    MemorySegment own = win.getMemory();
    assertThat(own.toArray(JAVA_INT)).containsExactly(0, me);
    for (int rank = 0; rank < 3; rank++) {
      assertThat(win.sharedQuery(rank).toArray(JAVA_INT))
          .isEqualTo(onHost[rank] == MPI.UNDEFINED ? new int[0] : new int[] {0, rank});
    }
    refused(MPI.ERR_RMA_FLAVOR, "allocateShared", win::getSharedMemory);
    win.free();
    assertThatIllegalStateException().isThrownBy(() -> own.get(JAVA_INT, 0));
  }

  @Test
  @Ranks(2)
  void programsOwnBufferIsNotSharedAndOutlivesTheWindow() {
    int me = COMM_WORLD.getRank();
    IntBuffer base = MPI.newIntBuffer(3).put(1, 5);
    Win win = new Win(2, 1, INFO_NULL, COMM_WORLD, base, Win.FLAVOR_SHARED);
    MemorySegment own = win.sharedQuery(me);

    assertThat(win.sharedQuery(1 - me).byteSize()).isZero();
    win.free();
    assertThat(own.toArray(JAVA_INT)).containsExactly(0, 5);
    refused(
        MPI.ERR_SIZE,
        "new Win: size 4 is beyond",
        () -> new Win(base, 4, 1, INFO_NULL, COMM_WORLD));
  }
}
