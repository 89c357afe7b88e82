package mpi;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static mpi.MPI.BYTE;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.DOUBLE;
import static mpi.MPI.INT;
import static mpi.Refusal.refused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.muster.datatype.TypeCodec;
import dev.muster.junit.Ranks;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Datatypes and operations, as a program uses them. */
class DatatypeTest {
  private static Datatype committed(Datatype type) {
    type.commit();
    return type;
  }

  private static int[] measures(Datatype type) {
    return new int[] {
      type.getSize(), type.getLb(), type.getExtent(), type.getTrueLb(), type.getTrueExtent()
    };
  }

  @Test
  void measuresCountElementsOfTheBaseTypeAndHArgumentsCountBytes() {
    assertThat(measures(INT)).containsExactly(1, 0, 1, 0, 1);
    assertThat(INT.getByteSize()).isEqualTo(4);
    assertThat(measures(MPI.DOUBLE_COMPLEX)).containsExactly(2, 0, 2, 0, 2);
    assertThat(measures(MPI.DOUBLE_INT)).containsExactly(12, 0, 16, 0, 12);
    assertThat(measures(MPI.SHORT_INT)).containsExactly(6, 0, 8, 0, 8);
    Datatype vector = Datatype.createVector(3, 2, 5, DOUBLE);
    assertThat(measures(vector)).containsExactly(6, 0, 12, 0, 12);
    assertThat(measures(Datatype.createHVector(3, 2, 40, DOUBLE))).isEqualTo(measures(vector));
    assertThat(measures(Datatype.createResized(vector, -8, 16))).containsExactly(6, -1, 2, 0, 12);
    int[] lengths = {1, 2};
    assertThat(measures(Datatype.createIndexed(lengths, new int[] {7, 2}, INT)))
        .containsExactly(3, 2, 6, 2, 6);
    assertThat(measures(Datatype.createHIndexed(lengths, new int[] {28, 8}, INT)))
        .containsExactly(3, 2, 6, 2, 6);
    Datatype struct =
        Datatype.createStruct(lengths, new int[] {0, 8}, new Datatype[] {DOUBLE, BYTE});
    assertThat(measures(struct)).containsExactly(10, 0, 16, 0, 10);
  }

  @Test
  void hugeAndDeepTypesCostNoMoreThanTheirArgumentsAndTheLimitsAreNamed() {
    Datatype huge = Datatype.createVector(1_000_000_000, 3, 5, DOUBLE);
    assertThat(huge.getByteSize()).isEqualTo(24_000_000_000L);
    assertThat(huge.getSize()).isEqualTo(MPI.UNDEFINED);
    refused(MPI.ERR_ARG, "2^63", () -> Datatype.createContiguous(1 << 30, huge));
    Datatype deep = BYTE;
    for (int depth = 0; depth < 256; depth++) {
      int[] lengths = {1, depth < 60 ? 1 : 0};
      deep = Datatype.createStruct(lengths, new int[2], new Datatype[] {deep, deep});
    }
    Datatype deepest = deep;
    assertThat(deepest.getByteSize()).isEqualTo(1L << 60);
    assertThat(TypeCodec.encode(Datatype.core(deepest))).hasSizeLessThan(40_000);
    assertThat(new Status(0, 0, (1L << 59) + 1).getElementsX(deepest).getCount())
        .isEqualTo((1L << 59) + 1);
    refused(MPI.ERR_TYPE, "nested 256 deep", () -> Datatype.createContiguous(1, deepest));
  }

  @Test
  void statusCountsTheValuesOfAPartialElement() {
    Datatype three = Datatype.createContiguous(3, MPI.DOUBLE_INT);
    Status status = Status.empty();
    status.setElements(three, 9);
    assertThat(status.getCount(BYTE)).isEqualTo(4 * 12 + 8);
    assertThat(status.getCount(three)).isEqualTo(MPI.UNDEFINED);
    assertThat(status.getElements(three)).isEqualTo(9);
    assertThat(status.getElements(MPI.FLOAT_COMPLEX)).isEqualTo(7);
    assertThat(status.getElements(MPI.DOUBLE_COMPLEX)).isEqualTo(MPI.UNDEFINED);
    Datatype empty = Datatype.createContiguous(0, INT);
    assertThat(status.getCount(empty)).isEqualTo(MPI.UNDEFINED);
    assertThat(Status.empty().getCount(empty)).isZero();
  }

  @Test
  void namesAttributesAndFreeing() {
    Datatype type = Datatype.createContiguous(2, INT);
    int key = Datatype.createKeyval();
    type.setAttr(key, "kept");
    type.setName("point");
    Datatype copy = type.dup();
    type.free();
    assertThat(type.isNull()).isTrue();
    assertThat(copy.getAttr(key)).isEqualTo("kept");
    assertThat(INT.getName()).isEqualTo("MPI_INT");
    refused(MPI.ERR_TYPE, "getSize: datatype point was freed", type::getSize);
    refused(MPI.ERR_TYPE, "predefined", INT::free);
    refused(MPI.ERR_TYPE, "null", MPI.DATATYPE_NULL::commit);
    refused(MPI.ERR_KEYVAL, "Datatype.createKeyval", () -> copy.getAttr(MPI.TAG_UB));
    Datatype.freeKeyval(key);
    assertThat(copy.getAttr(Datatype.createKeyval())).isNull();
    assertThat(copy.getAttr(key)).isEqualTo("kept");
    copy.deleteAttr(key);
    refused(MPI.ERR_KEYVAL, "freed", () -> copy.getAttr(key));
    refused(
        MPI.ERR_COUNT, "createVector: blockLength -1", () -> Datatype.createVector(1, -1, 1, INT));
    refused(
        MPI.ERR_ARG,
        "displacements has 1",
        () -> Datatype.createIndexed(new int[2], new int[1], INT));
    refused(
        MPI.ERR_ARG, "types is null", () -> Datatype.createStruct(new int[0], new int[0], null));
  }

  @Test
  void infoKeepsItsKeysInOrder() {
    Info info = new Info();
    info.set("b", "1");
    info.set("a", "2");
    info.set("b", "3");
    Info copy = info.dup();
    info.delete("b");
    assertThat(List.of(copy.getKey(0), copy.get("b"), info.getKey(0)))
        .containsExactly("b", "3", "a");
    assertThat(info.get("b")).isNull();
    refused(MPI.ERR_INFO_NOKEY, "delete: key \"b\"", () -> info.delete("b"));
    refused(MPI.ERR_INFO_KEY, "1 to 36", () -> info.set("k".repeat(37), "v"));
    refused(MPI.ERR_INFO_VALUE, "null", () -> info.set("k", null));
    refused(MPI.ERR_ARG, "key number 1", () -> info.getKey(1));
    info.free();
    refused(MPI.ERR_INFO, "freed", info::size);
    refused(MPI.ERR_INFO, "read-only", MPI.INFO_ENV::free);
  }

  @Test
  @Ranks(1)
  void packingAndTheRefusalsOfCalls() {
    assertThat(MPI.INFO_ENV.get("maxprocs")).isEqualTo("1");
    Datatype odd = Datatype.createVector(2, 1, 2, INT);
    int[] data = {1, 2, 3};
    byte[] packed = new byte[17];
    refused(
        MPI.ERR_TYPE,
        "vector of INT is not committed",
        () -> COMM_WORLD.pack(data, 1, odd, packed, 0));
    odd.commit();
    assertThat(COMM_WORLD.packSize(2, odd)).isEqualTo(16);
    int end =
        COMM_WORLD.pack(
            new double[] {0.5}, 1, DOUBLE, packed, COMM_WORLD.pack(data, 1, odd, packed, 1));
    assertThat(end).isEqualTo(17);
    int[] two = new int[2];
    double[] half = new double[1];
    COMM_WORLD.unpack(packed, COMM_WORLD.unpack(packed, 1, two, 2, INT), half, 1, DOUBLE);
    assertThat(two).containsExactly(1, 3);
    assertThat(half).containsExactly(0.5);

    refused(
        MPI.ERR_TRUNCATE,
        "has 7 after position 10",
        () -> COMM_WORLD.pack(data, 1, odd, packed, 10));
    refused(MPI.ERR_ARG, "position -1", () -> COMM_WORLD.unpack(packed, -1, data, 1, odd));
    refused(MPI.ERR_COUNT, "ends at byte 12", () -> COMM_WORLD.send(two, 1, odd, 0, 0));
    refused(MPI.ERR_TYPE, "are double", () -> COMM_WORLD.send(new double[9], 1, odd, 0, 0));
    Datatype backwards = committed(Datatype.createVector(2, 1, -1, INT));
    refused(MPI.ERR_BUFFER, "before the start", () -> COMM_WORLD.send(data, 1, backwards, 0, 0));
    refused(
        MPI.ERR_OP, "MINLOC is not defined", () -> COMM_WORLD.allReduce(data, 1, INT, MPI.MINLOC));
    Op twiceFreed = new Op(new UserFunction() {}, true);
    twiceFreed.free();
    twiceFreed.free();
    refused(MPI.ERR_OP, "freed", () -> COMM_WORLD.allReduce(data, 1, INT, twiceFreed));
    refused(MPI.ERR_OP, "one-sided", () -> COMM_WORLD.allReduce(data, 1, INT, MPI.REPLACE));
    assertThatExceptionOfType(MPIException.class)
        .isThrownBy(() -> Comm.reduceLocal(two, data, 1, INT, new Op(new UserFunction() {}, true)))
        .withMessageStartingWith("reduceLocal: the op's function threw")
        .withCauseInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  @Ranks(value = 3, hosts = 2)
  void derivedTypesAndOperationsWorkAcrossRanks() {
    columnsOfAMatrixArriveAsRows();
    structsTravelAndReduce();
    locationsAndComplexNumbersReduce();
    operationThatDoesNotCommuteSeesRanksInOrder();
  }

  private static void columnsOfAMatrixArriveAsRows() {
    int rows = 50_000;
    int rank = COMM_WORLD.getRank();
    Datatype column =
        committed(Datatype.createResized(Datatype.createVector(rows, 1, 3, INT), 0, 4));
    int[] matrix = IntStream.range(0, 3 * rows).toArray();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment row = arena.allocate(JAVA_INT, rows);
      COMM_WORLD.scatter(matrix, 1, column, row, rows, INT, 0);
      assertArrayEquals(
          IntStream.range(0, rows).map(i -> 3 * i + rank).toArray(), row.toArray(JAVA_INT));
      int[] again = new int[matrix.length];
      COMM_WORLD.allGather(row, rows, INT, again, 1, column);
      assertArrayEquals(matrix, again);
    }
  }

  private static final class Particle extends Struct {
    private final int kind = addByte();
    private final int place = setOffset(8).addDouble(2);
    private final int best = addStruct(MPI.floatInt);

    @Override
    protected Fields newData() {
      return new Fields();
    }

    final class Fields extends Struct.Data {
      void set(int rank) {
        putByte(kind, (byte) rank);
        putDouble(place, 1, rank + 0.5);
        best().putIndex(-rank);
      }

      double y() {
        return getDouble(place, 1);
      }

      void add(Fields other) {
        putDouble(place, 1, y() + other.y());
      }

      FloatInt.Data best() {
        return getData(MPI.floatInt, best);
      }
    }
  }

  private static void structsTravelAndReduce() {
    Particle particle = new Particle();
    assertThat(particle.getExtent()).isEqualTo(32);
    ByteBuffer all = MPI.newByteBuffer(3 * 32);
    particle.<Particle.Fields>getData(all, COMM_WORLD.getRank()).set(COMM_WORLD.getRank());
    COMM_WORLD.allGather(all, 1, particle.getType());
    Particle.Fields last = particle.getData(all, 2);
    assertThat(last.best().getIndex()).isEqualTo(-2);
    UserFunction add =
        new UserFunction() {
          @Override
          public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype) {
            assertThat(datatype).isSameAs(particle.getType());
            for (int i = 0; i < count; i++) {
              particle.<Particle.Fields>getData(inOut, i).add(particle.getData(in, i));
            }
          }
        };
    COMM_WORLD.allReduce(all, 3, particle.getType(), new Op(add, true));
    assertThat(last.y()).isEqualTo(7.5);
    refused(MPI.ERR_TYPE, "addInt: the struct is in use", particle::addInt);
  }

  private static void locationsAndComplexNumbersReduce() {
    int rank = COMM_WORLD.getRank();
    int count = 2000;
    byte[] doubles = new byte[count * MPI.doubleInt.getExtent()];
    byte[] shorts = new byte[count * MPI.shortInt.getExtent()];
    for (int i = 0; i < count; i++) {
      DoubleInt.Data least = MPI.doubleInt.getData(doubles, i);
      least.putValue(rank == i % 3 ? -i : 0);
      least.putIndex(rank);
      ShortInt.Data most = MPI.shortInt.getData(shorts, i);
      most.putValue((short) (rank == i % 3 ? -1 : i));
      most.putIndex(rank);
    }
    COMM_WORLD.allReduce(doubles, count, MPI.DOUBLE_INT, MPI.MINLOC);
    COMM_WORLD.allReduce(shorts, count, MPI.SHORT_INT, MPI.MAXLOC);
    for (int i = 0; i < count; i++) {
      DoubleInt.Data least = MPI.doubleInt.getData(doubles, i);
      ShortInt.Data most = MPI.shortInt.getData(shorts, i);
      assertArrayEquals(
          new int[] {-i, i % 3, i, i % 3 == 0 ? 1 : 0},
          new int[] {(int) least.getValue(), least.getIndex(), most.getValue(), most.getIndex()});
    }

    double[] product = new double[4];
    DoubleComplex.get(product, 1).putReal(1);
    DoubleComplex.get(product, 1).putImag(rank + 1);
    COMM_WORLD.allReduce(product, 2, MPI.DOUBLE_COMPLEX, MPI.PROD);
    assertThat(product).containsExactly(0, 0, -10, 0);
    float[] sum = {1, rank};
    COMM_WORLD.allReduce(sum, 1, MPI.FLOAT_COMPLEX, MPI.SUM);
    assertThat(FloatComplex.get(sum).getImag()).isEqualTo(3);
  }

  private static void operationThatDoesNotCommuteSeesRanksInOrder() {
    // An element is digits, a gap, and the power of ten above the digits.
    Datatype number = committed(Datatype.createVector(2, 1, 2, INT));
    UserFunction append =
        new UserFunction() {
          @Override
          public void call(Object inVec, Object inOutVec, int count, Datatype datatype) {
            int[] in = (int[]) inVec;
            int[] inOut = (int[]) inOutVec;
            for (int i = 0; i < count * datatype.getExtent(); i += 3) {
              inOut[i] += in[i] * inOut[i + 2];
              inOut[i + 2] *= in[i + 2];
            }
          }
        };
    int count = 100_000;
    int[] own = {COMM_WORLD.getRank() + 1, -1, 10};
    int[] result = {123, -1, 1000};
    int[] numbers = IntStream.range(0, 3 * count).map(i -> own[i % 3]).toArray();
    COMM_WORLD.allReduce(numbers, count, number, new Op(append, false));
    assertArrayEquals(IntStream.range(0, 3 * count).map(i -> result[i % 3]).toArray(), numbers);
  }
}
