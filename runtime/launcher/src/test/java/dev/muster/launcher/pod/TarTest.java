package dev.muster.launcher.pod;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TarTest {
  @TempDir Path from;
  @TempDir Path outside;

  private Path to() throws IOException {
    return Files.createDirectories(outside.resolve("to"));
  }

  private byte[] pack(Path source, String name) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    TarWriter bundle = new TarWriter(bytes);
    assertThat(bundle.add(source, name))
        .allMatch(path -> path.endsWith("dangling") || path.endsWith("circle"));
    bundle.finish();
    return bytes.toByteArray();
  }

  private void unpack(byte[] bytes) throws IOException {
    TarWriter.unpack(new ByteArrayInputStream(bytes), to());
  }

  @Test
  void treeArrivesWithItsNamesAndProgramsAndWithoutLinks() throws IOException {
    Files.createDirectories(from.resolve("a b/empty"));
    Path program = Files.writeString(from.resolve("a b/50% #?\n"), "text");
    Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
    Files.writeString(TarWriter.resolve(from, "latin%F6"), "");
    Files.createSymbolicLink(from.resolve("link"), program);
    Files.createSymbolicLink(from.resolve("dangling"), Path.of("nowhere"));
    Files.createSymbolicLink(from.resolve("a b/circle"), from);
    Files.createDirectories(from.resolve(TarWriter.KEPT).resolve("job"));
    unpack(pack(from, "top"));

    Path top = to().resolve("top");
    assertThat(top.resolve(TarWriter.KEPT)).doesNotExist();
    assertThat(top.resolve("a b/empty")).isEmptyDirectory();
    assertThat(top.resolve("a b/50% #?\n")).hasContent("text").isExecutable();
    assertThat(Files.isExecutable(TarWriter.resolve(top, "latin%F6"))).isFalse();
    assertThat(Files.size(TarWriter.resolve(top, "latin%F6"))).isZero();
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
  void everyCutIsNoticedAndLeavesTheOldFile() throws IOException {
    Path old = Files.writeString(to().resolve("file"), "old");
    byte[] bytes = pack(Files.writeString(from.resolve("file"), "new text"), "file");
    for (int length = 0; length < bytes.length; length++) {
      byte[] cut = Arrays.copyOf(bytes, length);
      assertThatIOException().isThrownBy(() -> unpack(cut)).withMessageContaining("cut short");
      assertThat(old).hasContent(length == bytes.length - 1 ? "new text" : "old");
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
}
