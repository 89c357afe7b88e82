package mpi;

import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.muster.junit.Ranks;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Every way to read and write through a view, against a model of who owns each int of a file. */
class FileViewsTest {
  private static final int RANKS = 4;
  private static final int MODE = MPI.MODE_CREATE | MPI.MODE_RDWR;

  @Test
  @Ranks(value = RANKS, hosts = 2)
  void viewsAgreeWithTheModelInFewSystemCalls() throws IOException {
    SharedDirectory files = new SharedDirectory();
    for (int seed = 0; seed < 45; seed++) {
      try {
        check(files, seed);
      } catch (AssertionError e) {
        throw new AssertionError("seed " + seed, e);
      }
    }
    interleavedIntsTakeFewSystemCalls(files);
    farApartBlocksCostNoMoreThanNearOnes(files);
    files.close();
  }

  private static void check(SharedDirectory files, int seed) throws IOException {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    int rank = COMM_WORLD.getRank();
    int block = new int[] {1, 1, 3, 5000}[random.nextInt(4)];
    // Some blocks may be nobody's, and some rank may have none.
    int[] owners = random.ints(random.nextInt(1, 30), -random.nextInt(2), RANKS).toArray();
    int tiles = random.nextInt(1, block > 100 ? 4 : seed % 9 == 1 ? 6000 : 200);
    int skipped = random.nextInt(tiles);
    int header = random.nextInt(9);
    boolean external = random.nextBoolean();
    boolean spread = random.nextBoolean();
    boolean atomic = random.nextInt(5) == 0;

    int[] places =
        IntStream.range(0, owners.length)
            .filter(i -> owners[i] == rank)
            .map(i -> i * block)
            .toArray();
    int[] lengths = Arrays.stream(places).map(_ -> block).toArray();
    int tile = owners.length * block;
    Datatype filetype =
        committed(
            Datatype.createResized(Datatype.createIndexed(lengths, places, INT), 0, 4 * tile));
    Datatype type = spread ? committed(Datatype.createResized(INT, 0, 8)) : INT;
    int[] values =
        IntStream.range(skipped * tile, tiles * tile)
            .filter(i -> owners[i % tile / block] == rank)
            .toArray();
    int[] data =
        spread ? Arrays.stream(values).flatMap(v -> IntStream.of(v, 0)).toArray() : values.clone();
    long offset = (long) skipped * places.length * block;

    byte[] before = new byte[header + 4 * tiles * tile];
    random.nextBytes(before);
    ByteBuffer expected =
        ByteBuffer.wrap(before.clone())
            .order(external ? ByteOrder.BIG_ENDIAN : ByteOrder.nativeOrder());
    IntStream.range(skipped * tile, tiles * tile)
        .filter(i -> owners[i % tile / block] >= 0)
        .forEach(i -> expected.putInt(header + 4 * i, i));

    String name = "case" + seed;
    if (rank == 0) {
      Files.write(Path.of(files.name(name)), before);
    }
    File file =
        new File(COMM_WORLD, files.name(name), MODE | random.nextInt(2) * MPI.MODE_UNIQUE_OPEN);
    file.setAtomicity(atomic);
    if (random.nextBoolean()) {
      file.setInfo(randomHints(random));
    }
    file.setView(header, INT, filetype, external ? "external32" : "native");
    assertEquals(
        values.length, write(file, seed % 9, offset, data, values.length, type).getCount(type));
    assertArrayEquals(expected.array(), files.contents(name));

    // The file now ends early, perhaps within a block.
    int kept = random.nextBoolean() ? tiles * tile : random.nextInt(tiles * tile);
    file.setSize(header + 4L * kept);
    int available = (int) Arrays.stream(values).filter(v -> v < kept).count();
    int[] back = new int[data.length];
    Arrays.fill(data, available * (spread ? 2 : 1), data.length, 0);
    assertEquals(
        available, read(file, random.nextInt(9), offset, back, values.length, type).getCount(type));
    assertArrayEquals(data, back);
    file.seek(0, MPI.SEEK_END);
    assertEquals(
        IntStream.range(0, kept).filter(i -> owners[i % tile / block] == rank).count(),
        file.getPosition());
    if (values.length > 0) {
      assertEquals(header + 4L * values[0], file.getByteOffset(offset));
    }
    file.close();
  }

  private static Info randomHints(Random random) {
    Info hints = new Info();
    hints.set("cb_nodes", Integer.toString(random.nextInt(1, RANKS + 1)));
    for (String key : new String[] {"cb_buffer_size", "ind_rd_buffer_size", "ind_wr_buffer_size"}) {
      hints.set(key, Integer.toString(random.nextInt(4096, 100_000)));
    }
    for (String key : new String[] {"cb_read", "cb_write", "ds_read", "ds_write"}) {
      hints.set("romio_" + key, random.nextInt(3) == 0 ? "disable" : "enable");
    }
    return hints;
  }

  private static Status write(
      File file, int way, long offset, int[] data, int count, Datatype type) {
    file.seek(way < 5 ? 0 : offset, MPI.SEEK_SET);
    return switch (way) {
      case 0 -> file.writeAt(offset, data, count, type);
      case 1 -> file.writeAtAll(offset, data, count, type);
      case 2 -> file.iWriteAt(offset, data, count, type).waitStatus();
      case 3 -> file.iWriteAtAll(offset, data, count, type).waitStatus();
      case 4 -> {
        file.writeAtAllBegin(offset, data, count, type);
        yield file.writeAtAllEnd(data);
      }
      case 5 -> file.write(data, count, type);
      case 6 -> file.writeAll(data, count, type);
      case 7 -> file.iWriteAll(data, count, type).waitStatus();
      default -> {
        file.writeAllBegin(data, count, type);
        yield file.writeAllEnd(data);
      }
    };
  }

  private static Status read(
      File file, int way, long offset, int[] data, int count, Datatype type) {
    file.seek(way < 5 ? 0 : offset, MPI.SEEK_SET);
    return switch (way) {
      case 0 -> file.readAt(offset, data, count, type);
      case 1 -> file.readAtAll(offset, data, count, type);
      case 2 -> file.iReadAt(offset, data, count, type).waitStatus();
      case 3 -> file.iReadAtAll(offset, data, count, type).waitStatus();
      case 4 -> {
        file.readAtAllBegin(offset, data, count, type);
        yield file.readAtAllEnd(data);
      }
      case 5 -> file.read(data, count, type);
      case 6 -> file.readAll(data, count, type);
      case 7 -> file.iReadAll(data, count, type).waitStatus();
      default -> {
        file.readAllBegin(data, count, type);
        yield file.readAllEnd(data);
      }
    };
  }

  private static void interleavedIntsTakeFewSystemCalls(SharedDirectory files) throws IOException {
    int count = 1_200_000; // It takes more than one round.
    int rank = COMM_WORLD.getRank();
    Datatype everyFourth = committed(Datatype.createResized(INT, 0, 4 * RANKS));
    int[] own = IntStream.range(0, count).map(i -> RANKS * i + rank).toArray();
    int[] together = new int[count];
    int[] alone = new int[count];
    int[] sole = new int[count];
    File file = new File(COMM_WORLD, files.name("interleaved"), MODE);
    file.setView(4L * rank, INT, everyFourth, "native");
    File unique = new File(MPI.COMM_SELF, files.name("unique" + rank), MODE | MPI.MODE_UNIQUE_OPEN);
    unique.setView(0, INT, everyFourth, "native");

    long start = systemCalls();
    file.writeAtAll(0, own, count, INT);
    file.readAtAll(0, together, count, INT);
    file.readAt(0, alone, count, INT);
    unique.writeAt(0, own, count / 10, INT);
    unique.readAt(0, sole, count / 10, INT);
    assertThat(systemCalls() - start).isLessThan(count / 100);
    assertArrayEquals(own, together);
    assertArrayEquals(own, alone);
    assertArrayEquals(Arrays.copyOf(Arrays.copyOf(own, count / 10), count), sole);

    Info hints = new Info();
    hints.set("romio_cb_read", "disable");
    hints.set("romio_ds_read", "disable");
    file.setInfo(hints);
    start = systemCalls();
    file.readAtAll(0, alone, 1000, INT);
    assertThat(systemCalls() - start).as("one for each block").isGreaterThanOrEqualTo(1000);
    file.setSize(0);
    file.close();
    unique.setSize(0);
    unique.close();
  }

  private static void farApartBlocksCostNoMoreThanNearOnes(SharedDirectory files) {
    int rank = COMM_WORLD.getRank();
    Datatype gibibyte = Datatype.createResized(INT, 0, 1 << 30);
    File file = new File(COMM_WORLD, files.name("sparse"), MODE);
    file.setView(4L * rank, INT, committed(Datatype.createVector(20, 1, 8, gibibyte)), "native");
    int[] own = IntStream.range(rank, rank + 20).toArray();
    int[] back = new int[20];
    file.writeAtAll(0, own, 20, INT);
    file.readAtAll(0, back, 20, INT);
    assertArrayEquals(own, back);
    assertEquals((19L << 33) + 4 * RANKS, file.getSize());
    file.close();
  }

  /** The reads and writes that this thread has made. */
  private static long systemCalls() throws IOException {
    return Files.readAllLines(Path.of("/proc/thread-self/io")).stream()
        .filter(line -> line.startsWith("sysc"))
        .mapToLong(line -> Long.parseLong(line.substring(line.indexOf(' ') + 1)))
        .sum();
  }

  private static Datatype committed(Datatype type) {
    type.commit();
    return type;
  }
}
