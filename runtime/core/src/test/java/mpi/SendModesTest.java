package mpi;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static mpi.MPI.BYTE;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static mpi.Refusal.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.junit.Ranks;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rank 0 talks to rank 1 over shm, and to rank 2 over tcp. */
@Ranks(value = 3, hosts = 2)
class SendModesTest extends RingOfThreeRanks {
  private static final int LONG_COUNT = 200_000;

  @Test
  void bufferedSendReturnsBeforeItsReceiveAndNeedsRoom() {
    int[] data = new int[LONG_COUNT];
    refused(MPI.ERR_BUFFER, "attachBuffer", () -> COMM_WORLD.bSend(data, LONG_COUNT, INT, next, 0));
    byte[] room = new byte[4 * LONG_COUNT + MPI.BSEND_OVERHEAD];
    MPI.attachBuffer(room);
    for (int round = 0; round < 3; round++) {
      Arrays.fill(data, me + round);
      COMM_WORLD.bSend(data, LONG_COUNT, INT, next, 0);
      refused(MPI.ERR_BUFFER, "only 0 of its", () -> COMM_WORLD.ibSend(data, 1, INT, next, 0));
      COMM_WORLD.barrier();
      Arrays.fill(data, -1);
      COMM_WORLD.recv(data, previous, 0);
      assertThat(data).containsOnly(previous + round);
      COMM_WORLD.barrier();
    }
    assertThat(MPI.detachBuffer()).isSameAs(room);
    assertThat(MPI.detachBuffer()).isNull();
  }

  @Test
  void persistentRequestsSendWhatTheBufferHoldsAtEachStart() {
    MPI.attachBuffer(new byte[1000]);
    int[] out = new int[1];
    IntBuffer in = MPI.newIntBuffer(1);
    Prequest receive = COMM_WORLD.recvInit(in, 1, INT, previous, 3);
    List<Prequest> sends =
        List.of(
            COMM_WORLD.sendInit(out, 1, INT, next, 3),
            COMM_WORLD.sSendInit(out, 1, INT, next, 3),
            COMM_WORLD.bSendInit(out, 1, INT, next, 3),
            COMM_WORLD.rSendInit(out, 1, INT, next, 3));
    for (int round = 0; round < 8; round++) {
      out[0] = 10 * round + me;
      Prequest[] both = {receive, sends.get(round % 4)};
      Prequest.startAll(both);
      refused(MPI.ERR_REQUEST, "is active", receive::start);
      assertThat(Request.waitAllStatus(both)[0].getSource()).isEqualTo(previous);
      assertThat(in.get(0)).isEqualTo(10 * round + previous);
      assertThat(Request.waitAny(both)).isEqualTo(MPI.UNDEFINED);
    }
    assertThat(receive.isNull()).isFalse();
    receive.free();
    assertThat(receive.isNull()).isTrue();
    refused(MPI.ERR_REQUEST, "was freed", receive::start);
  }

  @Test
  void cancelledReceiveTakesNothingAndMatchedOneIsNotCancelled() {
    int[] in = {-1};
    Request withdrawn = COMM_WORLD.iRecv(in, MPI.ANY_SOURCE, 1);
    withdrawn.cancel();
    assertThat(withdrawn.waitStatus().isCancelled()).isTrue();
    Request matched = COMM_WORLD.iRecv(in, previous, 1);
    COMM_WORLD.barrier();
    COMM_WORLD.sSend(new int[] {me}, 1, INT, next, 1);
    COMM_WORLD.barrier();
    matched.cancel();
    assertThat(matched.waitStatus().isCancelled()).isFalse();
    assertThat(in[0]).isEqualTo(previous);
  }

  @Test
  void cancelledSendIsNeverReceivedAndItsNeighboursAre() {
    Request[] sends = new Request[3];
    Arrays.setAll(sends, i -> COMM_WORLD.isSend(new int[] {i}, 1, INT, next, 1));
    sends[1].cancel();
    assertThat(sends[1].waitStatus().isCancelled()).isTrue();
    COMM_WORLD.barrier();
    int[] in = new int[1];
    for (int expected : new int[] {0, 2}) {
      COMM_WORLD.recv(in, previous, 1);
      assertThat(in[0]).isEqualTo(expected);
    }
    Request.waitAll(sends);
    assertThat(COMM_WORLD.iProbe(previous, 1)).isNull();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, LONG_COUNT})
  void matchedProbeHidesItsMessageFromOtherReceives(int count) {
    Request[] sends = {
      COMM_WORLD.iSend(IntStream.range(0, count).toArray(), next, 7),
      COMM_WORLD.iSend(new int[] {-5}, next, 7)
    };
    Message message = new Message();
    assertThat(message.imProbe(previous, 8, COMM_WORLD)).isNull();
    assertThat(message.mProbe(MPI.ANY_SOURCE, 7, COMM_WORLD).getCount(INT)).isEqualTo(count);
    int[] in = new int[count];
    COMM_WORLD.recv(in, previous, 7);
    assertThat(in[0]).isEqualTo(-5);
    assertThat(message.mRecv(in, count, INT).getSource()).isEqualTo(previous);
    assertThat(in).isEqualTo(IntStream.range(0, count).toArray());
    refused(MPI.ERR_REQUEST, "probe for one", () -> message.mRecv(in, count, INT));
    message.mProbe(MPI.PROC_NULL, 0, COMM_WORLD);
    assertThat(message.isNoProc()).isTrue();
    assertThat(message.mRecv(in, count, INT).getSource()).isEqualTo(MPI.PROC_NULL);
    Request.waitAll(sends);
  }

  @Test
  void sendRecvReplaceSwapsOnlyWhatTheDatatypeCovers() {
    Datatype everyOther = Datatype.createVector(LONG_COUNT / 2, 1, 2, INT);
    everyOther.commit();
    int[] data = new int[LONG_COUNT];
    Arrays.fill(data, me);
    COMM_WORLD.sendRecvReplace(data, 1, everyOther, next, 0, previous, 0);
    assertThat(data)
        .isEqualTo(IntStream.range(0, LONG_COUNT).map(i -> i % 2 == 0 ? previous : me).toArray());
  }

  /** The source is a file with holes, which costs no time to fill. */
  @Test
  @Tag("slow")
  void segmentOverTwoGibibytesArrivesWhole(@TempDir Path directory) throws IOException {
    long bytes = (1L << 31) + 4096;
    if (me == 0) {
      try (Arena arena = Arena.ofConfined();
          FileChannel file = FileChannel.open(directory.resolve("holes"), CREATE, READ, WRITE)) {
        MemorySegment out = file.map(FileChannel.MapMode.PRIVATE, 0, bytes, arena);
        out.set(ValueLayout.JAVA_LONG, bytes - 8, 42);
        COMM_WORLD.send(out, 1, 0);
        COMM_WORLD.send(out, 2, 0);
      }
      return;
    }
    COMM_WORLD.probe(0, 0);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment in = arena.allocate(bytes, 8);
      Status status = COMM_WORLD.recv(in, 0, 0);
      assertThat(status.getElementsX(BYTE).getCount()).isEqualTo(bytes);
      assertThat(status.getCount(BYTE)).isEqualTo(MPI.UNDEFINED);
      assertThat(in.get(ValueLayout.JAVA_LONG, bytes - 8)).isEqualTo(42);
    }
  }

  @Test
  void requestKeepsItsBufferAliveAndReportsAClosedArena() {
    Request send =
        COMM_WORLD.iSend(Arena.ofAuto().allocate(4 * LONG_COUNT).fill((byte) 7), next, 0);
    System.gc();
    byte[] in = new byte[4 * LONG_COUNT];
    COMM_WORLD.recv(in, previous, 0);
    send.waitFor();
    assertThat(IntStream.range(0, in.length)).allMatch(i -> in[i] == 7);

    Request receive;
    try (Arena arena = Arena.ofConfined()) {
      receive = COMM_WORLD.iRecv(arena.allocate(in.length), previous, 1);
    }
    COMM_WORLD.barrier();
    COMM_WORLD.send(in, next, 1);
    refused(MPI.ERR_BUFFER, "arena was closed", receive::waitFor);
  }
}
