package mpi;

import static mpi.MPI.BYTE;
import static mpi.MPI.COMM_WORLD;
import static mpi.MPI.INT;
import static mpi.MPI.MODE_CREATE;
import static mpi.MPI.MODE_RDONLY;
import static mpi.MPI.MODE_RDWR;
import static mpi.MPI.MODE_WRONLY;
import static mpi.Refusal.refused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.junit.Ranks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Pointers, modes, atomicity and errors of files. */
class FileTest {
  private SharedDirectory files;
  private int rank;

  private File create(String name) {
    return new File(COMM_WORLD, files.name(name), MODE_CREATE | MODE_RDWR);
  }

  @Test
  @Ranks(value = 3, hosts = 2)
  void filesBehaveAsTheStandardSays() throws Exception {
    files = new SharedDirectory();
    rank = COMM_WORLD.getRank();
    sharedPointerGivesEachAccessItsOwnPlace();
    sharedPointerMovesWhileRankZeroIsAwayFromMpi();
    orderedAccessesLieInTheOrderOfTheRanks();
    sequentialFileIsAppendedToThroughTheSharedPointer();
    atomicReadSeesOneWriteWhole();
    sizesPointersAndPendingWrites();
    external32IsBigEndianWithoutPadding();
    viewForReadingMayOverlapItself();
    errorOnOneRankIsThrownOnAll();
    wrongArgumentsAreNamed();
    files.close();
  }

  private void sharedPointerGivesEachAccessItsOwnPlace() {
    File file = create("shared");
    file.setView(0, INT, INT, "native");
    for (int i = 0; i < 50; i++) {
      file.writeShared(new int[] {100 * rank + i}, 1, INT);
      file.iWriteShared(new int[] {100 * rank + 50 + i}, 1, INT).waitFor();
    }
    file.sync();
    assertThat(file.getPositionShared()).isEqualTo(300);
    file.seekShared(-300, MPI.SEEK_END);
    int[] seen = new int[300];
    int[] one = new int[1];
    while ((rank == 0 ? file.iReadShared(one, 1, INT).waitStatus() : file.readShared(one, 1, INT))
            .getCount(INT)
        == 1) {
      seen[one[0]]++;
    }
    COMM_WORLD.allReduce(seen, 300, INT, MPI.SUM);
    assertThat(seen).containsOnly(1);
    file.close();
  }

  private void sharedPointerMovesWhileRankZeroIsAwayFromMpi() throws Exception {
    File file = create("log");
    file.writeShared(new byte[1], 1, BYTE);
    COMM_WORLD.barrier();
    for (int i = 0; rank > 0 && i < 20; i++) {
      file.writeShared(new byte[1], 1, BYTE);
    }
    while (Files.size(Path.of(files.name("log"))) < 43) {
      Thread.sleep(1);
    }
    file.close();
  }

  private void orderedAccessesLieInTheOrderOfTheRanks() throws IOException {
    File file = create("ordered");
    byte[] own = new byte[2 - rank];
    Arrays.fill(own, (byte) (rank + 1));
    file.writeOrdered(own, own.length, BYTE);
    file.writeOrderedBegin(own, own.length, BYTE);
    refused(MPI.ERR_REQUEST, "call its End", () -> file.writeAll(own, 0, BYTE));
    refused(MPI.ERR_REQUEST, "matching Begin", () -> file.writeAllEnd(own));
    assertThat(file.writeOrderedEnd(own).getCount(BYTE)).isEqualTo(own.length);
    assertThat(files.contents("ordered")).containsExactly(1, 1, 2, 1, 1, 2);
    file.seekShared(-6, MPI.SEEK_CUR);
    byte[] back = new byte[1];
    file.readOrdered(back, 1, BYTE);
    assertThat(back).containsExactly(rank == 2 ? 2 : 1);
    file.readOrderedBegin(back, 1, BYTE);
    assertThat(file.readOrderedEnd(back).getCount(BYTE)).isOne();
    file.close();
  }

  private void sequentialFileIsAppendedToThroughTheSharedPointer() throws IOException {
    File file =
        new File(
            COMM_WORLD, files.name("ordered"), MODE_WRONLY | MPI.MODE_APPEND | MPI.MODE_SEQUENTIAL);
    refused(MPI.ERR_UNSUPPORTED_OPERATION, "SEQUENTIAL", () -> file.write(new byte[1], 1, BYTE));
    refused(MPI.ERR_ACCESS, "WRONLY", () -> file.readShared(new byte[1], 1, BYTE));
    refused(MPI.ERR_ARG, "DISPLACEMENT_CURRENT", () -> file.setView(0, BYTE, BYTE, "native"));
    file.setView(MPI.DISPLACEMENT_CURRENT, BYTE, BYTE, "internal");
    assertThat(file.getView().getDisp()).isEqualTo(6);
    file.writeOrdered(new byte[] {(byte) (7 + rank)}, 1, BYTE);
    file.close();
    assertThat(files.contents("ordered")).containsExactly(1, 1, 2, 1, 1, 2, 7, 8, 9);
  }

  private void atomicReadSeesOneWriteWhole() {
    File file = create("atomic");
    Datatype gapped = Datatype.createResized(INT, 0, 8192);
    gapped.commit();
    file.setView(0, INT, gapped, "native");
    file.setAtomicity(true);
    assertThat(file.getAtomicity()).isTrue();
    int[] values = new int[100];
    for (int i = 0; i < 40; i++) {
      Arrays.fill(values, 3 * i + rank);
      file.writeAt(0, values, values.length, INT);
      file.readAt(0, values, values.length, INT);
      assertThat(values).containsOnly(values[0]);
    }
    file.close();
  }

  private void sizesPointersAndPendingWrites() throws IOException {
    Info hints = new Info();
    hints.set("striping_unit", "4096");
    hints.set("cb_nodes", "1");
    hints.set("access_style", "write_once");
    File file = new File(COMM_WORLD, files.name("sizes"), MODE_CREATE | MODE_RDWR, hints);
    assertThat(file.getInfo().get("access_style")).isEqualTo("write_once");
    assertThat(file.getInfo().toString())
        .contains("striping_unit=4096", "cb_nodes=1", "cb_buffer_size=");
    assertThat(file.getGroup().getSize()).isEqualTo(3);
    assertThat(file.getAMode()).isEqualTo(MODE_CREATE | MODE_RDWR);
    file.seek(2L * rank, MPI.SEEK_SET);
    Request first = file.iWrite(new byte[] {1}, 1, BYTE);
    assertThat(file.getPosition()).isEqualTo(2L * rank + 1);
    file.preallocate(8);
    first.waitFor();
    file.preallocate(2);
    assertThat(files.contents("sizes")).containsExactly(1, 0, 1, 0, 1, 0, 0, 0);
    file.setSize(3);
    file.setSize(6);
    file.seek(-1, MPI.SEEK_CUR);
    byte[] back = new byte[1];
    Thread.currentThread().interrupt();
    file.iRead(back, 1, BYTE).waitFor();
    file.write(back, 1, BYTE);
    assertThat(Thread.interrupted()).isTrue();
    file.iWriteAt(6 + rank, new byte[] {9}, 1, BYTE).free();
    file.close();
    assertThat(files.contents("sizes")).containsExactly(1, 1, 1, 1, 0, 0, 9, 9, 9);
    new File(COMM_WORLD, files.name("sizes"), MODE_RDONLY | MPI.MODE_DELETE_ON_CLOSE).close();
    refused(MPI.ERR_NO_SUCH_FILE, "delete: cannot delete", () -> File.delete(files.name("sizes")));
  }

  private void external32IsBigEndianWithoutPadding() throws IOException {
    File file = create("portable");
    file.setView(0, MPI.SHORT_INT, MPI.SHORT_INT, "external32");
    assertThat(file.getTypeExtent(MPI.SHORT_INT)).isEqualTo(6);
    byte[] pair = new byte[8];
    MPI.shortInt.<ShortInt.Data>getData(pair).putValue((short) 0x0102);
    MPI.shortInt.<ShortInt.Data>getData(pair).putIndex(rank);
    file.writeAtAll(rank, pair, 1, MPI.SHORT_INT);
    assertThat(files.contents("portable"))
        .containsExactly(1, 2, 0, 0, 0, 0, 1, 2, 0, 0, 0, 1, 1, 2, 0, 0, 0, 2);
    byte[] back = new byte[8];
    file.readAt(rank, back, 1, MPI.SHORT_INT);
    assertThat(back).isEqualTo(pair);
    file.close();
  }

  private void viewForReadingMayOverlapItself() {
    File file = new File(COMM_WORLD, files.name("ordered"), MODE_RDONLY);
    Datatype pairs = Datatype.createResized(Datatype.createContiguous(2, BYTE), 0, 1);
    pairs.commit();
    file.setView(6, BYTE, pairs, "native");
    byte[] back = new byte[8];
    assertThat(file.readAll(back, 8, BYTE).getCount(BYTE)).isEqualTo(5);
    assertThat(back).containsExactly(7, 8, 8, 9, 9, 0, 0, 0);
    refused(MPI.ERR_READ_ONLY, "write: the file was opened with", () -> file.write(back, 1, BYTE));
    file.close();
  }

  private void errorOnOneRankIsThrownOnAll() {
    String there = files.name("ordered");
    refused(
        MPI.ERR_NO_SUCH_FILE,
        "new File: cannot open",
        () -> new File(COMM_WORLD, there + "x", MODE_RDWR));
    refused(
        MPI.ERR_NO_SUCH_FILE,
        "all hosts share",
        () -> new File(COMM_WORLD, rank < 2 ? there : there + "x", MODE_RDWR));
    refused(
        MPI.ERR_FILE_EXISTS,
        "exists",
        () -> new File(COMM_WORLD, there, MODE_RDWR | MODE_CREATE | MPI.MODE_EXCL));
    refused(
        MPI.ERR_NOT_SAME,
        "amode",
        () -> new File(COMM_WORLD, there, rank == 1 ? MODE_RDWR : MODE_RDONLY));
    File file = new File(COMM_WORLD, files.name("new"), MODE_RDWR | MODE_CREATE | MPI.MODE_EXCL);
    refused(MPI.ERR_COUNT, "writeAll: rank 2 on ", () -> file.writeAll(new int[1], rank, INT));
    refused(
        MPI.ERR_TYPE, "rank 1 on ", () -> file.writeOrdered(new int[1], 1, rank == 1 ? null : INT));
    refused(MPI.ERR_NOT_SAME, "size must be the same", () -> file.setSize(rank));
    assertThat(new long[] {file.getPosition(), file.getPositionShared(), file.getSize()})
        .containsOnly(0);
    file.close();
  }

  private void wrongArgumentsAreNamed() {
    refused(MPI.ERR_AMODE, "exactly one", () -> new File(COMM_WORLD, "x", MODE_CREATE));
    refused(
        MPI.ERR_AMODE, "RDONLY with", () -> new File(COMM_WORLD, "x", MODE_CREATE | MODE_RDONLY));
    refused(MPI.ERR_BAD_FILE, "null", () -> new File(COMM_WORLD, null, MODE_RDONLY));
    refused(
        MPI.ERR_BAD_FILE,
        "Is a directory",
        () -> new File(COMM_WORLD, files.name(""), MODE_RDONLY));
    refused(MPI.ERR_BAD_FILE, "too long", () -> create("x".repeat(300)));
    refused(MPI.ERR_COMM, "null", () -> new File(null, "x", MODE_RDONLY));
    File file = create("wrong");
    Datatype backwards = Datatype.createIndexed(new int[] {1, 1}, new int[] {1, 0}, INT);
    refused(MPI.ERR_TYPE, "not committed", () -> file.setView(0, INT, backwards, "native"));
    backwards.commit();
    refused(MPI.ERR_TYPE, "ascending", () -> file.setView(0, INT, backwards, "native"));
    refused(MPI.ERR_TYPE, "no whole number", () -> file.setView(0, INT, BYTE, "native"));
    refused(MPI.ERR_UNSUPPORTED_DATAREP, "xdr", () -> file.setView(0, INT, INT, "xdr"));
    refused(MPI.ERR_ARG, "disp -1", () -> file.setView(-1, INT, INT, "native"));
    file.setView(0, INT, INT, "native");
    refused(MPI.ERR_TYPE, "etypes of 4", () -> file.write(new byte[3], 3, BYTE));
    refused(MPI.ERR_ARG, "offset -1", () -> file.readAt(-1, new int[1], 1, INT));
    refused(MPI.ERR_ARG, "2^62", () -> file.iWriteAt(Long.MAX_VALUE, new int[1], 1, INT));
    refused(MPI.ERR_ARG, "before the start", () -> file.seek(-1, MPI.SEEK_CUR));
    refused(MPI.ERR_ARG, "whence 0", () -> file.seekShared(0, 0));
    file.close();
    refused(MPI.ERR_FILE, "closed", file::getSize);
    refused(MPI.ERR_FILE, "closed", file::close);
  }
}
