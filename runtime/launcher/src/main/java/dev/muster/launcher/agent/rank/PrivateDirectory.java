package dev.muster.launcher.agent.rank;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** Makes and removes a directory that only this user can enter. */
final class PrivateDirectory {
  private PrivateDirectory() {}

  /** Makes the directory, which must not exist. */
  static void create(Path directory) throws IOException {
    Files.createDirectory(
        directory,
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  /** Removes as much as it can, and follows no link. */
  static void remove(Path path) {
    File[] entries =
        Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) ? path.toFile().listFiles() : null;
    if (entries != null) {
      for (File entry : entries) {
        remove(entry.toPath());
      }
    }
    path.toFile().delete();
  }
}
