package dev.muster.launcher.pod;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TarTest {
  private static final int HEADER_BYTES = 512;
  private static final String LONG_NAME = "long ".repeat(45).strip();

  @TempDir Path from;
  @TempDir Path outside;

  private Path to() throws IOException {
    return Files.createDirectories(outside.resolve("to"));
  }

  private byte[] pack(Path source, String name) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    TarWriter archive = new TarWriter(bytes);
    assertThat(archive.add(source, name))
        .allMatch(path -> path.endsWith("dangling") || path.endsWith("circle"));
    archive.finish();
    return bytes.toByteArray();
  }

  private void unpack(byte[] bytes) throws IOException {
    TarReader.extract(new ByteArrayInputStream(bytes), to());
  }

  @Test
  void treeArrivesWithItsNamesAndProgramsAndWithoutLinks() throws IOException {
    Files.createDirectories(from.resolve("a b/empty"));
    Path program = Files.writeString(from.resolve("a b/50% #?\n"), "text");
    Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
    Files.writeString(EntryNames.resolve(from, "latin%F6"), "");
    Files.createSymbolicLink(from.resolve("link"), program);
    Files.createSymbolicLink(from.resolve("dangling"), Path.of("nowhere"));
    Files.createSymbolicLink(from.resolve("a b/circle"), from);
    Files.createDirectories(from.resolve(TarWriter.KEPT_DIRECTORY).resolve("job"));
    unpack(pack(from, "top"));

    Path top = to().resolve("top");
    assertThat(top.resolve(TarWriter.KEPT_DIRECTORY)).doesNotExist();
    assertThat(top.resolve("a b/empty")).isEmptyDirectory();
    assertThat(top.resolve("a b/50% #?\n")).hasContent("text").isExecutable();
    assertThat(Files.isExecutable(EntryNames.resolve(top, "latin%F6"))).isFalse();
    assertThat(Files.size(EntryNames.resolve(top, "latin%F6"))).isZero();
    assertThat(Files.isSymbolicLink(top.resolve("link"))).isFalse();
    assertThat(top.resolve("link")).hasContent("text");
  }

  @ParameterizedTest
  @ValueSource(strings = {"..", "../x", "%2E%2E/x", "a%2F..%2F..%2Fx", ".", "x?y", "x%00", "%"})
  void nameThatLeavesTheDirectoryIsRefused(String name) throws IOException {
    byte[] bytes = pack(Files.writeString(from.resolve("file"), "text"), name);
    assertThatIOException().isThrownBy(() -> unpack(bytes)).withMessageContaining("inside");
    assertThat(outside.toFile().list()).containsExactly("to");
  }

  @Test
  @Tag("slow")
  void everyCutIsNoticedAndLeavesTheOldFile() throws IOException {
    Path old = Files.writeString(to().resolve("file"), "old");
    byte[] bytes = pack(Files.writeString(from.resolve("file"), "new text"), "file");
    for (int length = 0; length < bytes.length; length++) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertThatIOException().isThrownBy(() -> unpack(cut)).withMessageContaining("cut short");
      assertThat(old).hasContent(length >= HEADER_BYTES + "new text".length() ? "new text" : "old");
      assertThat(to().toFile().list()).containsExactly("file");
    }
  }

  @Test
  void damageGivesFilesInsideOrAnError() throws IOException {
    Files.writeString(Files.createDirectory(from.resolve("dir")).resolve("file"), "text");
    byte[] bytes = pack(from, "");
    Random random = new Random(1);
    int refused = 0;
    for (int i = 0; i < 500; i++) {
      byte[] damaged = bytes.clone();
      damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
      try {
        unpack(damaged);
      } catch (IOException e) {
        refused++;
      }
    }
    assertThat(refused).isPositive();
    assertThat(outside.toFile().list()).containsExactly("to");
  }

  @Test
  void cutAmongSeveralEntriesOrInALongNameIsNoticed() throws IOException {
    Files.createFile(Files.createDirectory(from.resolve("dir")).resolve(LONG_NAME));
    Files.createFile(from.resolve("last"));
    byte[] bytes = pack(from, "");

    for (int length = 0; length < bytes.length; length += 64) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertThatExceptionOfType(EOFException.class).isThrownBy(() -> unpack(cut));
    }
  }

  @Test
  void longNamesArriveAndNothingIsReadPastTheEnd() throws IOException {
    Path deep = Path.of(LONG_NAME, LONG_NAME, LONG_NAME);
    Files.createDirectories(from.resolve(deep).getParent());
    Files.writeString(from.resolve(deep), "text");
    byte[] bytes = pack(from, "");
    ByteArrayInputStream stream = new ByteArrayInputStream(Arrays.copyOf(bytes, bytes.length + 1));

    TarReader.extract(stream, to());

    assertThat(to().resolve(deep)).hasContent("text");
    assertThat(stream.available()).isEqualTo(1);
  }

  @Test
  void timesOfFilesAndOfPackingDoNotChangeTheArchive() throws IOException {
    Path file = Files.writeString(from.resolve(LONG_NAME), "text");
    byte[] first = pack(from, "top");
    Files.setLastModifiedTime(file, FileTime.fromMillis(12_345));

    assertThat(pack(from, "top")).isEqualTo(first);
    TarArchiveInputStream tar = new TarArchiveInputStream(new ByteArrayInputStream(first));
    assertThat(List.of(tar.getNextEntry(), tar.getNextEntry()))
        .allMatch(entry -> entry.getLastModifiedTime().toMillis() == 0);
  }

  @ParameterizedTest
  @ValueSource(bytes = {TarConstants.LF_SYMLINK, TarConstants.LF_LINK, TarConstants.LF_FIFO})
  void linksAndSpecialFilesAreNeverCreated(byte kind) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
      TarArchiveEntry entry = new TarArchiveEntry("link", kind);
      entry.setLinkName("..");
      tar.putArchiveEntry(entry);
      tar.closeArchiveEntry();
    }

    assertThatIOException()
        .isThrownBy(() -> unpack(bytes.toByteArray()))
        .withMessageContaining("neither a file nor a directory");
    assertThat(to()).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"ABSOLUTE", "a/../../x", "größe", "x#y"})
  void nameFromAnotherWriterNeverLeavesTheDirectory(String name) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes, "UTF-8")) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      tar.putArchiveEntry(new TarArchiveEntry(name.replace("ABSOLUTE", outside + "/x"), true));
      tar.closeArchiveEntry();
    }

    try {
      unpack(bytes.toByteArray());
    } catch (IOException refused) {
      assertThat(refused).hasMessageContaining("inside");
    }
    assertThat(outside.toFile().list()).containsExactly("to");
  }

  /** A tar header has room for a name of 100 bytes. A longer one goes in an extended header. */
  @Test
  void namesAroundTheLimitOfAHeaderArrive() throws IOException {
    for (int length = 98; length <= 102; length++) {
      Files.createDirectory(from.resolve("d".repeat(length)));
      Files.createFile(from.resolve("f".repeat(length)));
    }
    Files.createFile(EntryNames.resolve(from, "%C3%B6".repeat(127)));

    unpack(pack(from, ""));

    try (Stream<Path> sent = Files.list(from)) {
      for (Path path : sent.toList()) {
        assertThat(to().resolve(path.getFileName())).exists();
        assertThat(Files.isDirectory(to().resolve(path.getFileName())))
            .isEqualTo(Files.isDirectory(path));
      }
    }
  }

  @Test
  @Tag("slow")
  void damageToAnExtendedHeaderGivesFilesInsideOrAnError() throws IOException {
    byte[] bytes = pack(Files.writeString(from.resolve("file"), "text"), "n".repeat(120));
    for (int at = 0; at < HEADER_BYTES + 200; at++) {
      for (byte value : new byte[] {0, '9', 'L', -1}) {
        byte[] damaged = bytes.clone();
        damaged[at] = value;
        try {
          unpack(damaged);
        } catch (IOException refused) {
          assertThat(refused.getMessage()).isNotBlank();
        }
      }
    }
    assertThat(outside.toFile().list()).containsExactly("to");
  }

  @Test
  void hugeExtendedHeaderIsRefusedBeforeItIsRead() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
      TarArchiveEntry entry = new TarArchiveEntry("file");
      entry.addPaxHeader("comment", "x".repeat(1 << 20));
      tar.putArchiveEntry(entry);
      tar.closeArchiveEntry();
    }
    ByteArrayInputStream stream = new ByteArrayInputStream(bytes.toByteArray());

    assertThatIOException()
        .isThrownBy(() -> TarReader.extract(stream, to()))
        .withMessageContaining("a header of over 64 KiB");
    assertThat(stream.available()).isGreaterThan(1 << 19);
    assertThat(to()).isEmptyDirectory();
  }

  /**
   * A tar header has room for a size below 8 GiB. The file is sparse, and only its start is read.
   */
  @Test
  void sizePastTheLimitOfAHeaderIsKeptAndAShorterStreamLeavesNothing() throws IOException {
    long size = (9L << 30) + 1;
    try (RandomAccessFile file = new RandomAccessFile(from.resolve("big").toFile(), "rw")) {
      file.setLength(size);
    }
    ByteArrayOutputStream start = new ByteArrayOutputStream();
    OutputStream firstBytes =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            if (start.size() == 8 * HEADER_BYTES) {
              throw new IOException("enough");
            }
            start.write(b);
          }
        };
    assertThatIOException()
        .isThrownBy(() -> new TarWriter(firstBytes).add(from, ""))
        .withMessage("enough");

    assertThat(
            new TarArchiveInputStream(new ByteArrayInputStream(start.toByteArray()))
                .getNextEntry()
                .getSize())
        .isEqualTo(size);
    assertThatExceptionOfType(EOFException.class).isThrownBy(() -> unpack(start.toByteArray()));
    assertThat(to()).isEmptyDirectory();
  }
}
