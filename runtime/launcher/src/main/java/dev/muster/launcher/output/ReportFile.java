package dev.muster.launcher.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;

/**
 * A file to which lines are added. Each is one write, so that several processes can share the file.
 *
 * @param prefix what goes before each line
 */
public record ReportFile(File file, String prefix) {
  public void append(String line) throws IOException {
    try (FileOutputStream out = new FileOutputStream(file, true)) {
      out.write((prefix + line + "\n").getBytes(UTF_8));
    }
  }
}
