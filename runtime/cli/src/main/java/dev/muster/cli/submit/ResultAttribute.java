package dev.muster.cli.submit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.muster.launcher.pod.FileChecksum;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * An extended attribute that marks a file as the unchanged result of a job. A file without it
 * counts as the user's own, which is the safe choice on a file system that has no such attributes.
 */
enum ResultAttribute {
  SUCCEEDED,
  FAILED;

  private static final String ATTRIBUTE = "user:muster.result";

  void putOn(Path file) {
    try {
      Files.setAttribute(file, ATTRIBUTE, valueFor(file).getBytes(UTF_8), NOFOLLOW_LINKS);
    } catch (IOException | UnsupportedOperationException _) {
      // The file stays unmarked.
    }
  }

  boolean isOn(Path file) {
    try {
      return Files.isRegularFile(file, NOFOLLOW_LINKS)
          && Files.getAttribute(file, ATTRIBUTE, NOFOLLOW_LINKS) instanceof byte[] value
          && new String(value, UTF_8).equals(valueFor(file));
    } catch (IOException | UnsupportedOperationException | IllegalArgumentException none) {
      return false;
    }
  }

  private String valueFor(Path file) throws IOException {
    return name() + " " + FileChecksum.of(file);
  }
}
