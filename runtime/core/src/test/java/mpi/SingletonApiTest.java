package mpi;

import static mpi.MPI.ANY_SOURCE;
import static mpi.MPI.ANY_TAG;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static mpi.MPI.PROC_NULL;
import static mpi.MPI.UNDEFINED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.sun.management.ThreadMXBean;
import java.lang.foreign.Arena;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Package {@code mpi} as rank 0 of 1. A JVM can start MPI once, so this is one class. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SingletonApiTest {
  private final int[] one = new int[1];

  @BeforeAll
  static void init() {
    fails(COMM_WORLD::getRank, MPI.ERR_OTHER, "getRank: called before MPI.Init");
    assertThat(MPI.isInitialized()).isFalse();
    assertThat(MPI.INFO_ENV.get("arch")).isEqualTo(System.getProperty("os.arch"));
    assertThat(MPI.INFO_ENV.get("thread_level")).isNull();
    assertThat(MPI.InitThread(new String[0], MPI.THREAD_SERIALIZED))
        .isEqualTo(MPI.THREAD_SERIALIZED);
  }

  @AfterAll
  static void finish() {
    Comm dup = COMM_WORLD.dup();
    MPI.Finalize();
    assertThat(MPI.isFinalized()).isTrue();
    fails(dup::barrier, MPI.ERR_OTHER, "barrier: called after MPI.Finalize");
    fails(MPI::Finalize, MPI.ERR_OTHER, "Finalize: called after MPI.Finalize");
  }

  private static void fails(ThrowingCallable call, int errorClass, String message) {
    assertThatExceptionOfType(MPIException.class)
        .isThrownBy(call)
        .withMessageContaining(message)
        .extracting(MPIException::getErrorClass)
        .isEqualTo(errorClass);
  }

  private static Request receive(int tag) {
    return COMM_WORLD.iRecv(MPI.newIntBuffer(1), 1, INT, 0, tag);
  }

  private void send(int tag) {
    COMM_WORLD.send(one, 1, INT, 0, tag);
  }

  @Test
  void processWithNoLauncherIsRankZeroOfOne() {
    assertThat(COMM_WORLD.getRank()).isZero();
    assertThat(COMM_WORLD.getSize()).isOne();
    assertThat(MPI.COMM_SELF.getSize()).isOne();
    assertThat(MPI.getProcessorName()).isNotBlank();
    fails(() -> MPI.Init(new String[0]), MPI.ERR_OTHER, "only once");
  }

  @Test
  void arraysOfEveryPrimitiveTypeTravel() {
    Map.of(
            MPI.BYTE, new byte[] {1, -2},
            MPI.BOOLEAN, new boolean[] {true, false},
            MPI.CHAR, new char[] {'a', '\uffff'},
            MPI.SHORT, new short[] {1, -2},
            MPI.INT, new int[] {1, -2},
            MPI.LONG, new long[] {1, Long.MIN_VALUE},
            MPI.FLOAT, new float[] {1.5f, Float.NaN},
            MPI.DOUBLE, new double[] {1.5, -0.0})
        .forEach(
            (type, sent) -> {
              Object got = Array.newInstance(sent.getClass().componentType(), 2);
              Status status = COMM_WORLD.sendRecv(sent, 2, type, 0, 4, got, 2, type, 0, ANY_TAG);
              assertThat(got).isEqualTo(sent);
              assertThat(status.getCount(type)).isEqualTo(2);
            });
  }

  @Test
  void bufferIsUsedFromItsStartWhateverItsPositionAndASliceFromItsOwn() {
    IntBuffer direct = MPI.newIntBuffer(4).put(new int[] {10, 11, 12, 13}).position(1).limit(2);
    int[] got = new int[5];
    COMM_WORLD.sendRecv(direct, 3, INT, 0, 0, MPI.slice(got, 2), 3, INT, 0, 0);
    assertThat(got).containsExactly(0, 0, 10, 11, 12);
    COMM_WORLD.sendRecv(MPI.slice(direct, 3), 1, INT, 0, 0, got, 5, INT, 0, 0);
    assertThat(got).containsExactly(13, 0, 10, 11, 12);
    assertThat(direct.position()).isOne();
  }

  @Test
  void countOfAMessageThatIsNoWholeNumberOfElementsIsUndefined() {
    COMM_WORLD.send(new byte[6], 6, MPI.BYTE, 0, 8);
    Status status = COMM_WORLD.probe(ANY_SOURCE, ANY_TAG);
    assertThat(status.getCount(MPI.SHORT)).isEqualTo(3);
    assertThat(status.getCount(INT)).isEqualTo(UNDEFINED);
    COMM_WORLD.recv(new byte[6], 6, MPI.BYTE, status.getSource(), status.getTag());
    assertThat(COMM_WORLD.iProbe(ANY_SOURCE, ANY_TAG)).isNull();
  }

  @Test
  void procNullCompletesAtOnceWithAnEmptyMessage() {
    COMM_WORLD.sSend(one, 1, INT, PROC_NULL, 0);
    COMM_WORLD.iSend(new int[0], 5, INT, PROC_NULL, 0).waitFor();
    for (Status status :
        new Status[] {
          COMM_WORLD.recv(one, 1, INT, PROC_NULL, 0),
          COMM_WORLD.iRecv(new int[0], 5, INT, PROC_NULL, 0).waitStatus(),
          COMM_WORLD.probe(PROC_NULL, 0),
          COMM_WORLD.iRecv(MPI.newIntBuffer(1), 1, INT, PROC_NULL, 0).testStatus()
        }) {
      assertThat(new int[] {status.getSource(), status.getTag(), status.getCount(INT)})
          .containsExactly(PROC_NULL, ANY_TAG, 0);
    }
  }

  @Test
  void testCompletesARequestAndGetStatusDoesNot() {
    Request request = receive(1);
    assertThat(request.test()).isFalse();
    assertThat(request.testStatus()).isNull();
    send(1);
    assertThat(request.getStatus().getTag()).isOne();
    assertThat(request.isNull()).isFalse();
    assertThat(request.test()).isTrue();
    assertThat(request.isNull()).isTrue();
    assertThat(request.waitStatus().getSource()).isEqualTo(ANY_SOURCE);
  }

  @Test
  void anyTellsNoneCompleteFromNoneActive() {
    Request[] requests = {MPI.REQUEST_NULL, receive(1), receive(2)};
    assertThat(Request.testAnyStatus(requests)).isNull();
    assertThat(Request.testAny(requests)).isEqualTo(UNDEFINED);
    send(2);
    assertThat(Request.waitAny(requests)).isEqualTo(2);
    send(1);
    assertThat(Request.waitAnyStatus(requests).getIndex()).isOne();
    assertThat(Request.waitAny(requests)).isEqualTo(UNDEFINED);
    assertThat(Request.testAnyStatus(requests).getIndex()).isEqualTo(UNDEFINED);
  }

  @Test
  void someGivesAllThatAreCompleteAndNullOnceNoneIsActive() {
    Request[] requests = {receive(1), receive(2), receive(3)};
    assertThat(Request.testSome(requests)).isEmpty();
    send(1);
    send(3);
    assertThat(Request.waitSome(requests)).containsExactly(0, 2);
    send(2);
    assertThat(Request.testSomeStatus(requests)).extracting(Status::getTag).containsExactly(2);
    assertThat(Request.waitSomeStatus(requests)).isNull();
  }

  @Test
  void testAllChangesNothingUntilAllAreComplete() {
    Request[] requests = {receive(1), receive(2)};
    send(1);
    assertThat(Request.testAll(requests)).isFalse();
    assertThat(requests).noneMatch(Request::isNull);
    send(2);
    assertThat(Request.testAllStatus(requests)).extracting(Status::getTag).containsExactly(1, 2);
  }

  @Test
  void waitAllCompletesEveryRequestBeforeItReportsATruncation() {
    Request[] requests = {receive(1), receive(2)};
    COMM_WORLD.send(new int[2], 2, INT, 0, 1);
    send(2);
    fails(() -> Request.waitAll(requests), MPI.ERR_TRUNCATE, "it has 8 bytes");
    assertThat(requests).allMatch(Request::isNull);
  }

  @Test
  void dupKeepsItsMessagesApartAndFreeMakesItNull() {
    Intracomm dup = COMM_WORLD.dup();
    dup.send(one, 1, INT, 0, 0);
    assertThat(COMM_WORLD.iProbe(ANY_SOURCE, ANY_TAG)).isNull();
    assertThat(dup.recv(one, 1, INT, 0, 0).getCount(INT)).isOne();
    dup.free();
    assertThat(dup.isNull()).isTrue();
    fails(dup::getSize, MPI.ERR_COMM, "freed");
    fails(COMM_WORLD::free, MPI.ERR_COMM, "cannot be freed");
    assertThat(COMM_WORLD.split(UNDEFINED, 0).isNull()).isTrue();
  }

  @Test
  void wrongArgumentIsNamedWithItsValue() {
    fails(() -> COMM_WORLD.send(one, 1, INT, 1, 0), MPI.ERR_RANK, "send: dest 1 is out of range");
    fails(() -> COMM_WORLD.send(one, 1, INT, ANY_SOURCE, 0), MPI.ERR_RANK, "dest -1");
    fails(() -> COMM_WORLD.recv(one, 1, INT, -7, 0), MPI.ERR_RANK, "source -7");
    fails(() -> COMM_WORLD.send(one, 1, INT, 0, ANY_TAG), MPI.ERR_TAG, "tag -1");
    fails(() -> COMM_WORLD.probe(0, -5), MPI.ERR_TAG, "tag -5");
    fails(() -> COMM_WORLD.send(one, 2, INT, 0, 0), MPI.ERR_COUNT, "count 2 is beyond");
    fails(() -> COMM_WORLD.send(one, -1, INT, 0, 0), MPI.ERR_COUNT, "count -1");
    fails(() -> COMM_WORLD.send(new float[1], 1, MPI.SHORT, 0, 0), MPI.ERR_TYPE, "SHORT");
    fails(() -> COMM_WORLD.send(one, 1, null, 0, 0), MPI.ERR_TYPE, "null");
    fails(() -> COMM_WORLD.bcast(one, 1, INT, 3), MPI.ERR_ROOT, "root 3");
    fails(() -> COMM_WORLD.allReduce(new float[1], 1, MPI.FLOAT, MPI.BOR), MPI.ERR_OP, "BOR");
    fails(() -> COMM_WORLD.allGather(one, 1, INT, new int[2], 2, INT), MPI.ERR_COUNT, "one rank");
    fails(() -> COMM_WORLD.split(-3, 0), MPI.ERR_ARG, "color -3");
    fails(() -> Request.waitAll(new Request[1]), MPI.ERR_REQUEST, "requests[0]");
    fails(() -> COMM_WORLD.sendRecv(one, 1, INT, 0, 0, one, 1, INT, 9, 0), MPI.ERR_RANK, "9");
    assertThat(COMM_WORLD.iProbe(ANY_SOURCE, ANY_TAG)).as("a message of a refused call").isNull();
  }

  @Test
  void bufferThatCannotServeIsRefused() {
    fails(() -> COMM_WORLD.send(null, 1, INT, 0, 0), MPI.ERR_BUFFER, "null");
    fails(() -> COMM_WORLD.send(new int[1][1], 1, INT, 0, 0), MPI.ERR_BUFFER, "int[][]");
    IntBuffer readOnly = IntBuffer.allocate(1).asReadOnlyBuffer();
    fails(() -> COMM_WORLD.recv(readOnly, 1, INT, 0, 0), MPI.ERR_BUFFER, "read-only");
    ByteBuffer freed;
    try (Arena arena = Arena.ofConfined()) {
      freed = arena.allocate(4).asByteBuffer();
    }
    fails(() -> COMM_WORLD.send(freed, 1, INT, 0, 0), MPI.ERR_BUFFER, "closed");
  }

  @Test
  void stackTraceBeginsAtTheProgramsOwnCall() {
    assertThatExceptionOfType(MPIException.class)
        .isThrownBy(() -> COMM_WORLD.bcast(one, 1, INT, 3))
        .satisfies(
            e -> assertThat(e.getStackTrace()[0].getMethodName()).startsWith("lambda$stackTrace"));
  }

  @Test
  void libraryKeepsNoBufferAlive() {
    int[] buffer = new int[1];
    COMM_WORLD.sendRecv(buffer, 1, INT, 0, 0, buffer, 1, INT, 0, 0);
    COMM_WORLD.allReduce(buffer, 1, INT, MPI.SUM);
    WeakReference<int[]> reference = new WeakReference<>(buffer);
    buffer = null;
    System.gc();
    assertThat(reference.get()).isNull();
  }

  @Test
  void sendAndReceiveAllocateOnlyTheStatus() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Status[] kept = new Status[1];
    IntBuffer direct = MPI.newIntBuffer(1);
    long status = Long.MAX_VALUE;
    long exchange = Long.MAX_VALUE;
    for (int i = 0; i < 100; i++) {
      long start = threads.getCurrentThreadAllocatedBytes();
      kept[0] = Status.empty();
      long middle = threads.getCurrentThreadAllocatedBytes();
      COMM_WORLD.send(one, 1, INT, 0, i);
      kept[0] = COMM_WORLD.recv(direct, 1, INT, 0, i);
      status = Math.min(status, middle - start);
      exchange = Math.min(exchange, threads.getCurrentThreadAllocatedBytes() - middle);
    }
    assertThat(kept[0].getTag()).isEqualTo(99);
    assertThat(exchange).isEqualTo(status);
  }
}
