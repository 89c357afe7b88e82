package mpi;

import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INFO_NULL;
import static mpi.MPI.INT;
import static mpi.MPI.LOCK_EXCLUSIVE;
import static mpi.MPI.LOCK_SHARED;
import static mpi.MPI.LONG;
import static mpi.MPI.SUM;
import static mpi.Refusal.refused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import com.sun.management.ThreadMXBean;
import dev.muster.junit.Ranks;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rank 0 reaches rank 1 over shm, and rank 2 over tcp. */
@Ranks(value = 3, hosts = 2)
class WindowsTest extends RingOfThreeRanks {

  private static Win over(int[] memory) {
    return new Win(memory, memory.length, 1, INFO_NULL, COMM_WORLD);
  }

  private static Group group(int... ranks) {
    return COMM_WORLD.getGroup().incl(ranks);
  }

  @Test
  void sizesAndDisplacementsCountTheElementsOfTheTargetsBuffer() {
    IntBuffer memory = MPI.newIntBuffer(20);
    Win win = new Win(memory, 10 + me, me + 1, INFO_NULL, COMM_WORLD);
    win.fence(MPI.MODE_NOPRECEDE);
    win.put(MPI.newIntBuffer(1).put(0, 7 + me), 1, INT, next, 2, 1, INT);
    win.put(MPI.newIntBuffer(1), 1, INT, MPI.PROC_NULL, 99, 1, INT);
    win.fence(MPI.MODE_NOSUCCEED);
    assertThat(memory.get(2 * (me + 1))).isEqualTo(7 + previous);
    assertThat(win.getAttr(MPI.WIN_SIZE)).isEqualTo(4 * (10 + me));
    assertThat(win.getAttr(MPI.WIN_DISP_UNIT)).isEqualTo(4 * (me + 1));
    assertThat(win.getAttr(MPI.WIN_BASE)).isEqualTo(MemorySegment.ofBuffer(memory).address());

    int key = Win.createKeyval();
    win.setAttr(key, "kept");
    assertThat(win.getAttr(key)).isEqualTo("kept");
    win.deleteAttr(key);
    assertThat(win.getAttr(key)).isNull();
    Win.freeKeyval(key);
    Info info = new Info();
    info.set("no_locks", "true");
    win.setInfo(info);
    win.setName("halo");
    refused(MPI.ERR_RMA_SYNC, "lockAll: the window has the hint no_locks", () -> win.lockAll(0));
    assertThat(win.getInfo().get("no_locks")).isEqualTo("true");
    assertThat(win.getName()).isEqualTo("halo");
    assertThat(win.getGroup().getRank()).isEqualTo(me);
    win.free();
    refused(MPI.ERR_WIN, "freed", () -> win.fence(0));
  }

  @Test
  void allocatingConstructorUsesItsBufferIfThatIsLargeEnoughAndMayStayUnfreed() {
    IntBuffer base = MPI.newIntBuffer(me == 0 ? 100 : 2);
    Win win = new Win(100, 1, INFO_NULL, COMM_WORLD, base, Win.FLAVOR_PRIVATE);
    int[] back = {0};
    win.fence(0);
    win.put(new int[] {5 + me}, 1, INT, next, 99, 1, INT);
    win.fence(0);
    win.get(back, 1, INT, me, 99, 1, INT);
    win.fence(0);
    assertThat(back).containsExactly(5 + previous);
    assertThat(base.get(base.capacity() - 1)).isEqualTo(me == 0 ? 7 : 0);
  }

  @Test
  void accessAfterStartWaitsForTheTargetsPost() {
    int[] memory = new int[1];
    Win win = over(memory);
    for (int round = 1; round <= 4; round++) {
      win.start(group(next), 0);
      win.put(new int[] {10 * round + me}, 1, INT, next, 0, 1, INT);
      COMM_WORLD.barrier();
      memory[0] = -1;
      win.post(group(previous), 0);
      win.complete();
      if (round % 2 == 0) {
        win.waitFor();
      } else {
        while (!win.test()) {
          Thread.onSpinWait();
        }
      }
      assertThat(memory).containsExactly(10 * round + previous);
    }
    win.free();
  }

  @Test
  void exclusiveLocksMakeReadAndWriteOneStepWhileOthersPoll() {
    Win win = over(new int[1]);
    int[] value = {0};
    for (int i = 0; i < 30; i++) {
      win.lock(LOCK_EXCLUSIVE, 0, 0);
      win.rGet(value, 1, INT, 0, 0, 1, INT).waitFor();
      value[0]++;
      win.rPut(value, 1, INT, 0, 0, 1, INT).waitFor();
      value[0] = -1;
      win.unlock(0);
    }
    while (value[0] < 90) {
      win.lock(LOCK_SHARED, 0, 0);
      win.get(value, 1, INT, 0, 0, 1, INT);
      win.unlock(0);
    }
    assertThat(value).containsExactly(90);
    win.free();
  }

  @Test
  void targetIsServedWhileItMakesNoCall() {
    int[] memory = new int[2];
    Win win = over(memory);
    if (me == 2) {
      var element = MethodHandles.arrayElementVarHandle(int[].class);
      while ((int) element.getVolatile(memory, 0) + (int) element.getVolatile(memory, 1) < 2) {
        Thread.onSpinWait();
      }
    } else {
      win.lock(LOCK_EXCLUSIVE, 2, 0);
      win.put(new int[] {1}, 1, INT, 2, me, 1, INT);
      win.unlock(2);
    }
    win.free();
    assertThat(memory).containsOnly(me == 2 ? 1 : 0);
  }

  @Test
  @Ranks(value = 3, hosts = 2, threads = true)
  void threadsOfAllRanksDrawEachTicketOnceAndOneSwapWins() throws Exception {
    long[] memory = new long[2];
    Win win = new Win(memory, 2, 1, INFO_NULL, COMM_WORLD);
    int[] drawn = new int[3 * 4 * 25];
    int[] winners = new int[4];
    win.lockAll(0);
    List<Callable<Object>> drawers = new ArrayList<>();
    for (int thread = 0; thread < 4; thread++) {
      int id = thread;
      drawers.add(
          () -> {
            long[] old = {-1};
            win.compareAndSwap(new long[] {1 + id}, new long[] {0}, old, LONG, 1, 1);
            win.flush(1);
            winners[id] = old[0] == 0 ? 1 : 0;
            for (int i = 0; i < 25; i++) {
              win.fetchAndOp(new long[] {1}, old, LONG, 1, 0, SUM);
              win.flushLocal(1);
              drawn[(int) old[0]]++;
            }
            return id;
          });
    }
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (Future<Object> drawer : threads.invokeAll(drawers)) {
        drawer.get();
      }
    }
    win.unlockAll();
    COMM_WORLD.allReduce(drawn, SUM);
    assertThat(drawn).containsOnly(1);
    assertThat(COMM_WORLD.allReduce(IntStream.of(winners).sum(), SUM)).isOne();
    win.free();
  }

  @Test
  void manyAccumulatesInOneEpochKeepTheirOrder() {
    int[] memory = new int[1];
    Win win = over(memory);
    int[][] old = new int[5000][1];
    win.lockAll(MPI.MODE_NOCHECK);
    for (int i = 0; i < old.length; i++) {
      win.fetchAndOp(new int[] {i + 1}, old[i], INT, next, 0, MPI.REPLACE);
    }
    win.flushLocalAll();
    assertArrayEquals(
        IntStream.range(0, old.length).toArray(), Stream.of(old).mapToInt(one -> one[0]).toArray());
    win.unlockAll();
    win.free();
    assertThat(memory).containsExactly(old.length);
  }

  @Test
  void longPutAndGetNeedNoCopyOfTheirSize() {
    int bytes = 16 << 20;
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment data = arena.allocate(bytes);
      Win win = new Win(arena.allocate(bytes), bytes, 1, INFO_NULL, COMM_WORLD);
      long least = Long.MAX_VALUE;
      win.fence(0);
      for (byte round = 1; round <= 3; round++) {
        long before = threads.getTotalThreadAllocatedBytes();
        win.put(data.fill(round), bytes, MPI.BYTE, next, 0, bytes, MPI.BYTE);
        win.fence(0);
        win.get(data.fill((byte) 0), bytes, MPI.BYTE, next, 0, bytes, MPI.BYTE);
        win.fence(0);
        least = Math.min(least, threads.getTotalThreadAllocatedBytes() - before);
        assertThat(data.get(ValueLayout.JAVA_BYTE, bytes - 1)).isEqualTo(round);
      }
      assertThat(least).isLessThan(bytes / 2);
      win.free();
    }
  }

  @Test
  void dynamicWindowRefusesWhatIsNotAttachedAndGoesOn() {
    Win win = new Win(INFO_NULL, COMM_WORLD);
    int[] memory = new int[100_001];
    int[] data = new int[100_001];
    Arrays.fill(data, 1 + me);
    win.attach(memory, 100_000);
    refused(MPI.ERR_RMA_ATTACH, "already", () -> win.attach(memory, 1));
    long[] addresses = new long[3];
    COMM_WORLD.allGather(new long[] {win.getAddress(memory)}, addresses);
    long there = addresses[next];
    win.lockAll(0);
    for (int count : new int[] {2, 100_001}) {
      long beyond = there + 4L * (100_001 - count);
      win.put(data, count, INT, next, beyond, count, INT);
      refused(MPI.ERR_RMA_RANGE, "rank " + next, () -> win.flush(next));
      win.accumulate(data, count, INT, next, beyond, count, INT, SUM);
      refused(MPI.ERR_RMA_RANGE, "attached", win::flushAll);
      Request get = win.rGet(data, count, INT, next, beyond, count, INT);
      refused(MPI.ERR_RMA_RANGE, "attached", get::waitFor);
      win.getAccumulate(
          data, count, INT, new int[count], count, INT, next, beyond, count, INT, SUM);
      refused(MPI.ERR_RMA_RANGE, "attached", () -> win.flushLocal(next));
    }
    win.put(data, 1, INT, next, there + 8, 1, INT);
    win.unlockAll();
    COMM_WORLD.barrier();
    win.detach(memory);
    refused(MPI.ERR_BASE, "not attached", () -> win.detach(memory));
    win.fence(0);
    win.put(data, 1, INT, next, there, 1, INT);
    refused(MPI.ERR_RMA_RANGE, "attached", () -> win.fence(0));
    int[] expected = new int[memory.length];
    expected[2] = 1 + previous;
    assertArrayEquals(expected, memory);
    win.free();
  }

  @Test
  void wrongArgumentsAreRefusedAtTheOrigin() {
    int[] memory = new int[4];
    int[] data = {1, 2, 3, 4, 5};
    refused(
        me == 1 ? MPI.ERR_SIZE : MPI.ERR_WIN,
        me == 1 ? "size 5" : "rank 1",
        () -> new Win(memory, me == 1 ? 5 : 4, 1, INFO_NULL, COMM_WORLD));
    refused(MPI.ERR_DISP, "dispUnit 0", () -> new Win(memory, 4, 0, INFO_NULL, COMM_WORLD));
    Win win = over(memory);
    Op own = new Op(new UserFunction() {}, true);
    win.fence(0);
    refused(MPI.ERR_RMA_RANGE, "16 bytes", () -> win.put(data, 2, INT, next, 3, 2, INT));
    refused(MPI.ERR_RMA_RANGE, "outside", () -> win.get(data, 1, INT, next, 1L << 62, 1, INT));
    refused(MPI.ERR_DISP, "targetDisp -1", () -> win.put(data, 1, INT, next, -1, 1, INT));
    refused(MPI.ERR_RANK, "targetRank 3", () -> win.put(data, 1, INT, 3, 0, 1, INT));
    refused(MPI.ERR_COUNT, "targetCount -1", () -> win.put(data, 1, INT, next, 0, -1, INT));
    refused(MPI.ERR_COUNT, "origin buffer", () -> win.put(data, 6, INT, next, 0, 6, INT));
    refused(MPI.ERR_TRUNCATE, "only 4", () -> win.put(data, 2, INT, next, 0, 1, INT));
    refused(MPI.ERR_TYPE, "FLOAT", () -> win.put(data, 1, INT, next, 0, 1, MPI.FLOAT));
    refused(MPI.ERR_OP, "user's", () -> win.accumulate(data, 1, INT, next, 0, 1, INT, own));
    refused(MPI.ERR_OP, "NO_OP", () -> win.accumulate(data, 1, INT, next, 0, 1, INT, MPI.NO_OP));
    refused(MPI.ERR_OP, "MAXLOC", () -> win.accumulate(data, 1, INT, next, 0, 1, INT, MPI.MAXLOC));
    refused(MPI.ERR_ASSERT, "assertion 64", () -> win.fence(64));
    refused(MPI.ERR_LOCKTYPE, "lockType 0", () -> win.lock(0, next, 0));
    refused(MPI.ERR_RMA_FLAVOR, "not dynamic", () -> win.attach(data, 1));
    win.fence(0);
    assertThat(memory).containsOnly(0);
    win.free();
  }

  @Test
  void callsOutOfTurnAreRefusedAndLeaveTheEpochAsItWas() {
    int[] memory = new int[1];
    Win win = over(memory);
    Runnable add = () -> win.accumulate(new int[] {1}, 1, INT, next, 0, 1, INT, SUM);
    outOfTurn(add, win::complete, win::waitFor, win::test, win::unlockAll, win::flushAll);
    win.fence(0);
    add.run();
    outOfTurn(() -> win.lockAll(0), () -> win.post(group(me), 0), () -> win.flush(next), win::free);
    win.fence(MPI.MODE_NOSUCCEED);
    outOfTurn(add);
    win.lock(LOCK_SHARED, previous, 0);
    outOfTurn(add, () -> win.unlock(next), () -> win.lock(LOCK_SHARED, previous, 0));
    outOfTurn(() -> win.fence(0), () -> win.lockAll(0), win::free);
    win.unlock(previous);
    win.lockAll(0);
    outOfTurn(() -> win.unlock(me), () -> win.lock(LOCK_SHARED, next, 0));
    add.run();
    win.unlockAll();
    COMM_WORLD.barrier();
    win.post(group(next), 0);
    win.start(group(previous), 0);
    outOfTurn(add, () -> win.start(group(next), 0), () -> win.post(group(next), 0));
    win.complete();
    win.waitFor();
    win.free();
    assertThat(memory).containsExactly(2);
  }

  private static void outOfTurn(Runnable... calls) {
    for (Runnable call : calls) {
      assertThatExceptionOfType(MPIException.class)
          .isThrownBy(call::run)
          .extracting(MPIException::getErrorClass)
          .isEqualTo(MPI.ERR_RMA_SYNC);
    }
  }
}
