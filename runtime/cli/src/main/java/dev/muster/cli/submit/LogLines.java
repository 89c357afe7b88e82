package dev.muster.cli.submit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.muster.launcher.pod.LogStartLine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/**
 * Turns a launcher's log, as {@code kubectl logs --timestamps} gives it, into the job's output. It
 * drops the times, the {@link LogStartLine}, and what an earlier connection has brought.
 */
final class LogLines extends OutputStream {
  /** A longer line is passed on in parts. */
  private static final int HELD_BYTES = 64 << 10;

  private final OutputStream out;
  private final ByteArrayOutputStream held = new ByteArrayOutputStream();
  private volatile Instant latest = Instant.EPOCH;
  private boolean catchingUp;
  private boolean inLine;
  private boolean hasStart;
  private boolean hasGap;

  /** Whether this connection has yet to show, by a line that is known, that it skips none. */
  private boolean awaitsOverlap;

  /** Whether lines have come since a connection last reached the end of the log. */
  private boolean unfinished;

  LogLines(OutputStream out) {
    this.out = out;
  }

  /** Whether the output has got as far as this line of the log. Any thread may ask. */
  boolean hasReached(String line) {
    return timeOf(line).filter(time -> time.isAfter(latest)).isEmpty();
  }

  boolean hasStart() {
    return hasStart;
  }

  /** Whether the log was rotated between two connections, with whatever came meanwhile. */
  boolean hasGap() {
    return hasGap;
  }

  /** Prepares for a new connection, and returns the time from which that must read. */
  Instant reconnect() {
    held.reset();
    inLine = false;
    catchingUp = true;
    awaitsOverlap = latest.isAfter(Instant.EPOCH);
    return latest;
  }

  @Override
  public void write(int b) throws IOException {
    held.write(b);
    if (b == '\n' || held.size() == HELD_BYTES) {
      pass();
    }
  }

  /** The log has ended, perhaps within a line. */
  void finish() throws IOException {
    if (held.size() > 0) {
      pass();
    }
    hasGap |= awaitsOverlap && unfinished;
    unfinished = false;
    flush();
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  private void pass() throws IOException {
    String text = held.toString(ISO_8859_1);
    held.reset();
    int start = inLine ? 0 : afterTime(text);
    inLine = !text.endsWith("\n");
    String output = text.substring(start);
    if (!hasStart && output.equals(LogStartLine.LINE)) {
      hasStart = true;
    } else if (!catchingUp) {
      out.write(output.getBytes(ISO_8859_1));
    }
  }

  /** A line with no time is the kubelet's own, such as why it has no log. */
  private int afterTime(String line) {
    Optional<Instant> time = timeOf(line);
    if (time.isEmpty()) {
      return line.length();
    }
    if (time.get().isAfter(latest)) {
      latest = time.get();
      catchingUp = false;
      unfinished = true;
      hasGap |= awaitsOverlap;
    }
    awaitsOverlap = false;
    return line.indexOf(' ') + 1;
  }

  private static Optional<Instant> timeOf(String line) {
    try {
      return Optional.of(Instant.parse(line.substring(0, Math.max(line.indexOf(' '), 0))));
    } catch (DateTimeParseException none) {
      return Optional.empty();
    }
  }
}
