package mpi;

import static mpi.MPI.COMM_SELF;
import static mpi.MPI.INT;
import static mpi.Refusal.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.junit.Ranks;
import java.lang.foreign.Arena;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

@Ranks(1)
class SlicesTest {
  private static final int[] VALUES = {0, 1, 2, 3, 4, 5};

  @Test
  void datatypeReachesBackToTheStartOfWhatWasSlicedAndNoFurther() {
    Datatype backwards = Datatype.createVector(3, 1, -2, INT);
    backwards.commit();
    List<Supplier<IntBuffer>> kinds =
        List.of(
            () -> IntBuffer.allocate(6),
            () -> MPI.newIntBuffer(6),
            () -> ByteBuffer.allocateDirect(24).asIntBuffer(),
            () -> Arena.ofAuto().allocate(24).asByteBuffer().asIntBuffer());
    for (Supplier<IntBuffer> kind : kinds) {
      IntBuffer from = MPI.slice(MPI.slice(kind.get().put(VALUES), 3), 2);
      IntBuffer to = kind.get();
      System.gc();
      COMM_SELF.sendRecv(from, 1, backwards, 0, 0, MPI.slice(to, 4), 1, backwards, 0, 0);

      assertThat(to).isEqualTo(IntBuffer.wrap(new int[] {1, 0, 3, 0, 5, 0}));
      assertThat(from.order()).isEqualTo(to.order());
      refused(
          MPI.ERR_BUFFER,
          "before the start",
          () -> COMM_SELF.send(MPI.slice(to, 3), 1, backwards, 0, 0));
      refused(MPI.ERR_COUNT, "beyond", () -> COMM_SELF.send(from, 2, INT, 0, 0));
    }
    refused(
        MPI.ERR_COUNT,
        "beyond",
        () -> COMM_SELF.send(IntBuffer.wrap(VALUES).slice(1, 2), 3, INT, 0, 0));
  }

  @Test
  void sliceHasItsOwnByteOrderAndStaysReadOnly() {
    for (ByteBuffer bytes : List.of(ByteBuffer.allocate(8), ByteBuffer.allocateDirect(8))) {
      ByteBuffer slice = MPI.slice(bytes, 4);
      refused(MPI.ERR_BUFFER, "big-endian", () -> COMM_SELF.send(slice, 1, INT, 0, 0));
      COMM_SELF.sendRecv(
          new int[] {7}, 1, INT, 0, 0, slice.order(ByteOrder.nativeOrder()), 1, INT, 0, 0);

      assertThat(slice.getInt(0)).isEqualTo(7);
      refused(
          MPI.ERR_BUFFER,
          "read-only",
          () -> COMM_SELF.recv(MPI.slice(bytes.asReadOnlyBuffer(), 4), 1, MPI.BYTE, 0, 0));
    }
  }

  @Test
  void bufferIsCollectedAfterItsSlices() {
    WeakReference<ByteBuffer> whole = slicedOnce();
    System.gc();

    assertThat(whole.get()).isNull();
  }

  private static WeakReference<ByteBuffer> slicedOnce() {
    ByteBuffer whole = MPI.newByteBuffer(8);
    COMM_SELF.bcast(MPI.slice(whole, 4), 4, MPI.BYTE, 0);
    return new WeakReference<>(whole);
  }
}
