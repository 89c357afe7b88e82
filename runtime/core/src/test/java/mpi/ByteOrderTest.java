package mpi;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static mpi.MPI.BYTE;
import static mpi.MPI.COMM_SELF;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.DOUBLE;
import static mpi.MPI.ERR_BUFFER;
import static mpi.MPI.INT;
import static mpi.MPI.LONG;
import static mpi.MPI.SUM;
import static mpi.Refusal.refused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.muster.junit.Ranks;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Buffers in Java's default order, on a little-endian host. */
@Ranks(value = 3, hosts = 2)
class ByteOrderTest extends RingOfThreeRanks {
  private static final int[] COUNTS = {1, 3, 40_001};

  /** Returns a buffer that is on the heap in one rank, and direct in the others. */
  private ByteBuffer bytes(int length) {
    return me == 1 ? ByteBuffer.allocate(length) : ByteBuffer.allocateDirect(length);
  }

  private DoubleBuffer big(double... values) {
    return bytes(8 * values.length).asDoubleBuffer().put(0, values);
  }

  private LongBuffer bigLong(long value) {
    return bytes(8).asLongBuffer().put(0, value);
  }

  private static double[] values(DoubleBuffer buffer) {
    return series(buffer.capacity(), buffer::get);
  }

  private static double[] series(int count, IntToDoubleFunction value) {
    return IntStream.range(0, count).mapToDouble(value).toArray();
  }

  private static double[] dataOf(int rank, int count) {
    return series(count, i -> 1.5 * i + rank);
  }

  private static Datatype everyOther(int count) {
    Datatype type = Datatype.createVector(count, 1, 2, DOUBLE);
    type.commit();
    return type;
  }

  @Test
  void messagesCarryValues() {
    for (int n : COUNTS) {
      double[] array = new double[n];
      COMM_WORLD.sendRecv(big(dataOf(me, n)), n, DOUBLE, next, 0, array, n, DOUBLE, previous, 0);
      assertArrayEquals(dataOf(previous, n), array);

      DoubleBuffer spread = big(new double[2 * n]);
      COMM_WORLD.sendRecv(array, n, DOUBLE, previous, 0, spread, 1, everyOther(n), next, 0);
      assertArrayEquals(series(2 * n, i -> i % 2 == 0 ? 0.75 * i + me : 0), values(spread));

      DoubleBuffer dense = big(new double[n]);
      Prequest[] both = {
        COMM_WORLD.sendInit(spread, 1, everyOther(n), next, 0),
        COMM_WORLD.recvInit(dense, n, DOUBLE, previous, 0)
      };
      for (double first : new double[] {me, -me}) {
        spread.put(0, first);
        Prequest.startAll(both);
        Request.waitAll(both);
      }
      assertArrayEquals(series(n, i -> i == 0 ? -previous : 1.5 * i + previous), values(dense));
      both[0].free();
      both[1].free();
    }
  }

  @Test
  void collectivesAndOperationsSeeValues() {
    Op add =
        new Op(
            new UserFunction() {
              @Override
              public void call(Object in, Object inOut, int count, Datatype type) {
                for (int i = 0; i < count; i++) {
                  ((double[]) inOut)[i] += ((double[]) in)[i];
                }
              }
            },
            true);
    for (int n : COUNTS) {
      for (Op op : new Op[] {SUM, add}) {
        DoubleBuffer sums = big(dataOf(me, n));
        COMM_WORLD.allReduce(me == 2 ? dataOf(me, n) : sums, sums, n, DOUBLE, op);
        assertArrayEquals(series(n, i -> 4.5 * i + 3), values(sums));
      }
      DoubleBuffer all = big(dataOf(me, 3 * n));
      COMM_WORLD.reduceScatterBlock(all, n, DOUBLE, SUM);
      assertArrayEquals(series(n, i -> 4.5 * (me * n + i) + 3), series(n, all::get));
    }
    int[] ones = {1, 1, 1};
    int[] places = {0, 8, 16};
    Datatype[] types = {DOUBLE, DOUBLE, DOUBLE};
    DoubleBuffer mine = MPI.newDoubleBuffer(3);
    COMM_WORLD.allToAllw(big(dataOf(me, 3)), ones, places, types, mine, ones, places, types);
    assertArrayEquals(series(3, rank -> 1.5 * me + rank), values(mine));
  }

  @Test
  void packedDataIsInTheHostsOrder() {
    byte[] packed = new byte[16];
    COMM_SELF.pack(big(1.5, 9, 2.5), 1, everyOther(2), packed, 0);
    DoubleBuffer unpacked = big(0, 0);
    COMM_SELF.unpack(packed, 0, unpacked, 2, DOUBLE);
    assertThat(values(unpacked)).containsExactly(1.5, 2.5);
    assertThat(ByteBuffer.wrap(packed).order(ByteOrder.nativeOrder()).getDouble(8)).isEqualTo(2.5);
  }

  @Test
  void windowsHoldValues() {
    LongBuffer memory = bytes(32).asLongBuffer().put(0, new long[] {0, 255, 7, 300});
    Win window = new Win(memory, 4, 1, MPI.INFO_NULL, COMM_WORLD);
    LongBuffer fetched = bigLong(0);
    LongBuffer swapped = bigLong(0);
    long[] got = {0};
    window.fence(0);
    window.put(bigLong(1000 + me), 1, LONG, next, 0, 1, LONG);
    window.fetchAndOp(bigLong(1), fetched, LONG, next, 1, SUM);
    window.compareAndSwap(bigLong(8), bigLong(7), swapped, LONG, next, 2);
    window.get(got, 1, LONG, next, 3, 1, LONG);
    window.fence(0);
    assertThat(new long[] {fetched.get(0), swapped.get(0), got[0]}).containsExactly(255, 7, 300);
    assertThat(IntStream.range(0, 4).mapToLong(memory::get))
        .containsExactly(1000L + previous, 256L, 8L, 300L);
    window.free();
  }

  @Test
  void filesHoldValuesInTheirOwnOrder(@TempDir Path directory) throws IOException {
    for (String datarep : new String[] {"native", "external32"}) {
      Path path = directory.resolve(datarep);
      File file = new File(COMM_WORLD, path.toString(), MPI.MODE_CREATE | MPI.MODE_RDWR);
      Datatype everyThird = Datatype.createResized(DOUBLE, 0, 24);
      everyThird.commit();
      file.setView(8L * me, DOUBLE, everyThird, datarep);
      file.writeAtAll(0, big(dataOf(me, 100)), 100, DOUBLE);
      DoubleBuffer back = big(new double[100]);
      file.readAt(0, back, 100, DOUBLE);
      file.close();
      assertArrayEquals(dataOf(me, 100), values(back));
      ByteOrder order = datarep.equals("native") ? ByteOrder.nativeOrder() : BIG_ENDIAN;
      assertThat(ByteBuffer.wrap(Files.readAllBytes(path)).order(order).getDouble(32))
          .isEqualTo(2.5);
    }
  }

  /** The bytes are what Muster 0.1.0 wrote for 1.5, as native and as external32. */
  @ParameterizedTest
  @CsvSource({"3ff8000000000000, external32", "000000000000f83f, native"})
  void releasesFileOfABigEndianBufferIsReadUnderTheOtherDatarep(
      String bytes, String datarep, @TempDir Path directory) throws IOException {
    Path path = Files.write(directory.resolve("old" + me), HexFormat.of().parseHex(bytes));
    File file = new File(COMM_SELF, path.toString(), MPI.MODE_RDONLY);
    file.setView(0, DOUBLE, DOUBLE, datarep);
    DoubleBuffer value = big(0);
    file.read(value, 1, DOUBLE);
    file.close();
    assertThat(value.get(0)).isEqualTo(1.5);
  }

  @ParameterizedTest
  @CsvSource({"3ff8000000000000, external32", "000000000000f83f, native"})
  void soIsItsFileOfAStructInOne(String bytes, String datarep, @TempDir Path directory)
      throws IOException {
    Path path = Files.write(directory.resolve("old" + me), HexFormat.of().parseHex(bytes));
    Sample sample = new Sample();
    ByteBuffer record = bytes(8);
    File file = new File(COMM_SELF, path.toString(), MPI.MODE_RDONLY);
    file.setView(0, sample.getType(), sample.getType(), datarep);
    file.read(record, 1, sample.getType());
    file.close();
    assertThat(sample.<Sample.Fields>getData(record).value()).isEqualTo(1.5);
  }

  @Test
  void whatCouldMeanTwoThingsIsRefused() {
    ByteBuffer buffer = bytes(8).putInt(0, 1);
    refused(ERR_BUFFER, "big-endian ByteBuffer", () -> COMM_SELF.allReduce(buffer, 1, INT, SUM));
    refused(ERR_BUFFER, "big-endian", () -> COMM_SELF.bcast(MPI.slice(buffer, 4), 1, INT, 0));
    refused(
        ERR_BUFFER, "big-endian values of type double", () -> COMM_SELF.bcast(big(1), 8, BYTE, 0));

    Win window = new Win(buffer, 8, 1, MPI.INFO_NULL, COMM_WORLD);
    window.lock(MPI.LOCK_SHARED, next, 0);
    window.put(new byte[] {9}, 1, BYTE, next, 7, 1, BYTE);
    window.put(new int[] {5}, 1, INT, next, 0, 1, INT);
    refused(ERR_BUFFER, "window of rank " + next + " is a big-endian", () -> window.unlock(next));
    window.free();
    assertThat(buffer.getLong(0)).isEqualTo((1L << 32) + 9);

    COMM_SELF.allReduce(buffer.order(ByteOrder.nativeOrder()), 1, INT, SUM);
    refused(ERR_BUFFER, "big-endian", () -> COMM_SELF.bcast(buffer.order(BIG_ENDIAN), 1, INT, 0));
  }

  @Test
  void bytesAndStructsNeedNoOrder() {
    ByteBuffer text = bytes(8).putLong(0, me);
    COMM_WORLD.bcast(text, 8, BYTE, 2);
    assertThat(text.getLong(0)).isEqualTo(2);

    Sample sample = new Sample();
    ByteBuffer buffer = bytes(2 * sample.getExtent());
    sample.<Sample.Fields>getData(buffer, 0).value(me + 0.5);
    byte[] array = new byte[sample.getExtent()];
    Datatype type = sample.getType();
    COMM_WORLD.sendRecv(buffer, 1, type, next, 0, array, 1, type, previous, 0);
    assertThat(sample.<Sample.Fields>getData(array).value()).isEqualTo(previous + 0.5);

    Win window = new Win(buffer, buffer.capacity(), 1, MPI.INFO_NULL, COMM_WORLD);
    window.fence(0);
    window.put(array, 1, type, previous, array.length, 1, type);
    window.fence(0);
    window.free();
    assertThat(sample.<Sample.Fields>getData(buffer, 1).value()).isEqualTo(me + 0.5);
  }

  private static final class Sample extends Struct {
    private final int value = addDouble();

    @Override
    protected Fields newData() {
      return new Fields();
    }

    final class Fields extends Struct.Data {
      double value() {
        return getDouble(value);
      }

      void value(double number) {
        putDouble(value, number);
      }
    }
  }
}
