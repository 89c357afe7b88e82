package dev.muster.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import mpi.Datatype;
import mpi.MPI;

/**
 * Times {@code Comm.pack} and {@code unpack} of a strided vector beside {@link HandPacker}'s loops.
 * The two take turns, and each figure is that of its best batch.
 */
public final class PackBench {
  private static final List<Integer> PACKED_BYTES = List.of(8 << 10, 128 << 10, 2 << 20);
  private static final List<Integer> BLOCK_LENGTHS = List.of(1, 2, 7, 8, 16, 64, 256);
  private static final int BATCH_BYTES = 2 << 20;
  private static final int BATCHES = 15;

  private PackBench() {}

  public static void main(String[] arguments) {
    MPI.Init(arguments);
    // Every kind of buffer is used before any is timed, as in a program that has them all.
    measureAll();
    measureAll();
    System.out.println(
        "buffer    block    bytes   pack us   by hand  ratio  unpack us   by hand  ratio");
    measureAll().forEach(System.out::println);
    MPI.Finalize();
  }

  private static List<String> measureAll() {
    List<String> rows = new ArrayList<>();
    for (HandPacker.Kind kind : HandPacker.Kind.values()) {
      for (int length : BLOCK_LENGTHS) {
        for (int bytes : PACKED_BYTES) {
          rows.add(measure(kind, length, bytes));
        }
      }
    }
    return rows;
  }

  private static String measure(HandPacker.Kind kind, int length, int bytes) {
    int count = bytes / kind.bytes / length;
    int stride = 2 * length + 1;
    HandPacker hand = kind.packer(count, length, stride);
    Datatype type =
        Datatype.createVector(
            count, length, stride, kind.bytes == Double.BYTES ? MPI.DOUBLE : MPI.INT);
    type.commit();
    Object unpacked = hand.unpacked();
    byte[] packed = new byte[bytes];
    Runnable[] calls = {
      () -> MPI.COMM_WORLD.pack(unpacked, 1, type, packed, 0),
      hand::pack,
      () -> MPI.COMM_WORLD.unpack(packed, 0, unpacked, 1, type),
      hand::unpack
    };
    double[] best = {Double.MAX_VALUE, Double.MAX_VALUE, Double.MAX_VALUE, Double.MAX_VALUE};
    for (int batch = 0; batch < BATCHES; batch++) {
      for (int i = 0; i < calls.length; i++) {
        best[i] = Math.min(best[i], microseconds(calls[i], BATCH_BYTES / bytes));
      }
    }
    return String.format(
        Locale.ROOT,
        "%-9s %5d %8d %9.2f %9.2f %6.2f %10.2f %9.2f %6.2f",
        kind,
        length,
        bytes,
        best[0],
        best[1],
        best[0] / best[1],
        best[2],
        best[3],
        best[2] / best[3]);
  }

  private static double microseconds(Runnable call, int repeats) {
    call.run(); // brings its own buffers into the cache
    long start = System.nanoTime();
    for (int i = 0; i < repeats; i++) {
      call.run();
    }
    return (System.nanoTime() - start) / 1e3 / repeats;
  }
}
