package mpi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static mpi.Refusal.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.junit.Ranks;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@Ranks(2)
class RepresentationsTest {
  private static Datatype committed(Datatype type) {
    type.commit();
    return type;
  }

  /** The indices that one element of a type selects, in its order. */
  private static int[] selected(Datatype type) {
    int[] all = IntStream.range(0, type.getExtent()).toArray();
    int[] chosen = new int[type.getSize()];
    MPI.COMM_SELF.sendRecv(all, 1, committed(type), 0, 0, chosen, chosen.length, INT, 0, 0);
    return chosen;
  }

  @Test
  void arrayTypesSelectAPartOfAGrid() {
    int[] sizes = {3, 4};
    int[] two = {2, 2};
    int[] starts = {1, 2};
    int[] distributions = {MPI.DISTRIBUTE_BLOCK, MPI.DISTRIBUTE_CYCLIC};
    int[] defaults = {MPI.DISTRIBUTE_DFLT_DARG, MPI.DISTRIBUTE_DFLT_DARG};

    assertThat(selected(Datatype.createSubarray(sizes, two, starts, MPI.ORDER_C, INT)))
        .containsExactly(6, 7, 10, 11);
    assertThat(selected(Datatype.createSubarray(sizes, two, starts, MPI.ORDER_FORTRAN, INT)))
        .containsExactly(7, 8, 10, 11);
    assertThat(
            selected(
                Datatype.createDarray(4, 1, sizes, distributions, defaults, two, MPI.ORDER_C, INT)))
        .containsExactly(1, 3, 5, 7);
    refused(
        MPI.ERR_ARG,
        "does not lie within",
        () -> Datatype.createSubarray(sizes, two, new int[] {2, 0}, MPI.ORDER_C, INT));
    refused(
        MPI.ERR_ARG,
        "lengths [2, 2, 1]",
        () -> Datatype.createSubarray(sizes, two, new int[1], MPI.ORDER_C, INT));
    refused(MPI.ERR_ARG, "order 7", () -> Datatype.createSubarray(sizes, two, starts, 7, INT));
    refused(
        MPI.ERR_ARG,
        "distribution 1000",
        () ->
            Datatype.createDarray(
                4, 1, sizes, new int[] {1000, 0}, defaults, two, MPI.ORDER_C, INT));
  }

  @Test
  void arrayHoldsTheBitsOfAnyTypeOfItsWidth() {
    float[] in = {0};
    MPI.COMM_SELF.sendRecv(new int[] {0x3fc00000}, 1, MPI.FLOAT, 0, 0, in, 1, MPI.FLOAT, 0, 0);
    short[] half = {Float.floatToFloat16(0.75f)};
    short[] brain = {0x3f40};
    COMM_WORLD.allReduce(half, 1, MPI.FLOAT16, MPI.SUM);
    COMM_WORLD.allReduce(brain, 1, MPI.BFLOAT16, MPI.SUM);

    assertThat(
            new float[] {
              in[0], Float.float16ToFloat(half[0]), Float.intBitsToFloat(brain[0] << 16)
            })
        .containsOnly(1.5f);
    refused(
        MPI.ERR_TYPE, "does not match", () -> COMM_WORLD.send(new float[2], 1, MPI.DOUBLE, 0, 0));
  }

  @Test
  void integersAreStorageForAnyTypeExceptInAReduction() {
    int[] in = {-1, -1};
    MPI.COMM_SELF.sendRecv(new long[1], 3, MPI.CHAR, 0, 0, in, 3, MPI.CHAR, 0, 0);

    assertThat(in).containsExactly(0, 0xffff0000);
    refused(MPI.ERR_COUNT, "beyond", () -> COMM_WORLD.send(in, 2, MPI.DOUBLE, 0, 0));
    refused(MPI.ERR_TYPE, "operand", () -> COMM_WORLD.allReduce(in, 1, MPI.LONG, MPI.SUM));
    refused(MPI.ERR_TYPE, "operand", () -> Comm.reduceLocal(new long[1], in, 1, MPI.LONG, MPI.SUM));
  }

  @Test
  void external32IsBigEndian() {
    byte[] packed = new byte[1 + (int) INT.packExternalSize("external32", 2)];
    int[] back = new int[2];

    assertThat(INT.packExternal("external32", new int[] {1, 0x0203}, 2, packed, 1)).isEqualTo(9);
    assertThat(packed).containsExactly(0, 0, 0, 0, 1, 0, 0, 2, 3);
    assertThat(INT.unpackExternal("external32", packed, 1, back, 2)).isEqualTo(9);
    assertThat(back).containsExactly(1, 0x0203);
  }

  @Test
  void ownOperationSeesADatatypeThatReachesBack() {
    Datatype before = committed(Datatype.createHIndexed(new int[] {1}, new int[] {-8}, INT));
    Op join =
        new Op(
            new UserFunction() {
              @Override
              public void call(
                  MemorySegment in, MemorySegment inOut, long origin, int count, Datatype type) {
                inOut.set(
                    JAVA_INT,
                    origin - 8,
                    10 * in.get(JAVA_INT, origin - 8) + inOut.get(JAVA_INT, origin - 8));
              }
            },
            false);
    int[] data = {1 + COMM_WORLD.getRank(), 0, 0};
    COMM_WORLD.allReduce(MPI.slice(data, 2), 1, before, join);

    assertThat(data).containsExactly(12, 0, 0);
  }

  @Test
  void registeredRepresentationDecidesWhatTheFileHolds() throws Exception {
    File.registerDatarep("bytes", new IntsAsBytes());
    int me = COMM_WORLD.getRank();
    int[] back = new int[4];
    try (SharedDirectory files = new SharedDirectory()) {
      File file = new File(COMM_WORLD, files.name("a"), MPI.MODE_CREATE | MPI.MODE_RDWR);
      file.setView(0, INT, INT, "bytes");
      file.writeAtAll(2L * me, new int[] {me, me + 5}, 2, INT);
      assertThat(files.contents("a")).containsExactly(0, 5, 1, 6);
      file.readAtAll(0, back, 4, INT);
      refused(MPI.ERR_CONVERSION, "too large", () -> file.writeAt(0, new int[] {300}, 1, INT));
      file.close();
    }

    assertThat(back).containsExactly(0, 5, 1, 6);
    refused(MPI.ERR_DUP_DATAREP, "bytes", () -> File.registerDatarep("bytes", new IntsAsBytes()));
  }

  private static final class IntsAsBytes implements Datarep {
    @Override
    public int extent(Datatype predefined) {
      return 1;
    }

    @Override
    public void read(
        MemorySegment buffer, Datatype type, int count, MemorySegment file, long position) {
      for (int i = 0; i < count; i++) {
        buffer.setAtIndex(JAVA_INT, position + i, file.get(JAVA_BYTE, i));
      }
    }

    @Override
    public void write(
        MemorySegment buffer, Datatype type, int count, MemorySegment file, long position) {
      for (int i = 0; i < count; i++) {
        int value = buffer.getAtIndex(JAVA_INT, position + i);
        if (value != (byte) value) {
          throw new ArithmeticException(value + " is too large");
        }
        file.set(JAVA_BYTE, i, (byte) value);
      }
    }
  }
}
