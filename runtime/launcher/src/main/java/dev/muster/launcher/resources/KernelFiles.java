package dev.muster.launcher.resources;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;

/** The small files of /proc and /sys. One that this kernel or container lacks reads as empty. */
record KernelFiles(File root) {
  String text(String path) {
    try (InputStream in = new FileInputStream(new File(root, path))) {
      return new String(in.readAllBytes(), UTF_8).strip();
    } catch (IOException absent) {
      return "";
    }
  }

  List<String> lines(String path) {
    return List.of(text(path).split("\n", -1));
  }

  /** The number that follows a label at the start of a line, as in {@code MemTotal: 123 kB}. */
  OptionalLong labelled(String path, String label) {
    for (String line : lines(path)) {
      if (line.startsWith(label)) {
        return number(line.substring(label.length()).strip().split(" ", -1)[0]);
      }
    }
    return OptionalLong.empty();
  }

  /** Reads a list of CPUs such as {@code 0-3,8}. */
  BitSet cpus(String path) {
    BitSet cpus = new BitSet();
    for (String range : text(path).split(",", -1)) {
      if (!range.isEmpty()) {
        String[] ends = range.split("-", -1);
        cpus.set(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1);
      }
    }
    return cpus;
  }

  /** Parses a number. The result is empty for {@code max} and {@code -1}, which mean no limit. */
  static OptionalLong number(String text) {
    if (text.isEmpty() || !Character.isDigit(text.charAt(0))) {
      return OptionalLong.empty();
    }
    long value = Long.parseUnsignedLong(text);
    return value < 0 ? OptionalLong.empty() : OptionalLong.of(value);
  }
}
