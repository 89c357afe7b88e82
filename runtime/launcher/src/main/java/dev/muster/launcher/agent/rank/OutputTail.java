package dev.muster.launcher.agent.rank;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** Keeps the last bytes of a stream, for a diagnosis. */
final class OutputTail {
  private static final int BYTES = 2048;
  private static final int LINES = 20;

  private byte[] kept = new byte[0];
  private long total;

  void add(byte[] bytes) {
    int fresh = Math.min(bytes.length, BYTES);
    int old = Math.min(kept.length, BYTES - fresh);
    byte[] next = new byte[old + fresh];
    System.arraycopy(kept, kept.length - old, next, 0, old);
    System.arraycopy(bytes, bytes.length - fresh, next, old, fresh);
    kept = next;
    total += bytes.length;
  }

  String all() {
    return new String(kept, UTF_8);
  }

  /** Returns the last lines. A line whose start is lost is left out, unless it is the only one. */
  String text() {
    List<String> lines = all().stripTrailing().lines().toList();
    int first = total > BYTES && lines.size() > 1 ? 1 : 0;
    return String.join("\n", lines.subList(Math.max(first, lines.size() - LINES), lines.size()));
  }
}
