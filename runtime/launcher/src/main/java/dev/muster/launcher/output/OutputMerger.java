package dev.muster.launcher.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.launcher.protocol.ControlMessage.Output;
import dev.muster.launcher.protocol.JobFailure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;

/** Merges the ranks' output into two streams. No line has the bytes of two ranks. */
final class OutputMerger {
  private static final int NO_OPEN_LINE = Integer.MIN_VALUE;
  private static final int BATCH_BYTES = 64 << 10;

  private final MergedStream stdout;
  private final MergedStream stderr;
  private final IntFunction<String> labels;

  /**
   * Makes a merger that writes to these streams.
   *
   * @param labels gives what goes before each of a rank's lines
   */
  OutputMerger(WritableByteChannel stdout, WritableByteChannel stderr, IntFunction<String> labels) {
    this.labels = labels;
    this.stdout = new MergedStream(stdout);
    this.stderr = new MergedStream(stderr);
  }

  /** A line of mpiexec's own. */
  static Output note(String text) {
    return line("mpiexec: " + text);
  }

  static Output line(String text) {
    return new Output(JobFailure.NO_RANK, true, (text + "\n").getBytes(UTF_8));
  }

  void write(Output output) throws IOException {
    String label = output.rank() == JobFailure.NO_RANK ? "" : labels.apply(output.rank());
    (output.stderr() ? stderr : stdout).write(output.rank(), label.getBytes(UTF_8), output.bytes());
  }

  private static final class MergedStream {
    private final WritableByteChannel channel;
    private int openLineRank = NO_OPEN_LINE;

    MergedStream(WritableByteChannel channel) {
      this.channel = channel;
    }

    void write(int rank, byte[] label, byte[] bytes) throws IOException {
      if (bytes.length == 0) {
        return;
      }
      if (openLineRank != NO_OPEN_LINE && openLineRank != rank) {
        writeAll(new byte[] {'\n'});
      }
      if (label.length == 0) {
        writeAll(bytes);
      } else {
        writeLabelled(label, openLineRank == rank, bytes);
      }
      openLineRank = bytes[bytes.length - 1] == '\n' ? NO_OPEN_LINE : rank;
    }

    private void writeLabelled(byte[] label, boolean continued, byte[] bytes) throws IOException {
      ByteArrayOutputStream lines = new ByteArrayOutputStream();
      int start = 0;
      for (int end = 1; end <= bytes.length; end++) {
        if (bytes[end - 1] == '\n' || end == bytes.length) {
          if (start > 0 || !continued) {
            lines.writeBytes(label);
          }
          lines.write(bytes, start, end - start);
          start = end;
          if (lines.size() >= BATCH_BYTES || end == bytes.length) {
            writeAll(lines.toByteArray());
            lines.reset();
          }
        }
      }
    }

    private void writeAll(byte[] bytes) throws IOException {
      ByteBuffer buffer = ByteBuffer.wrap(bytes);
      while (buffer.hasRemaining()) {
        if (channel.write(buffer) == 0) {
          // Another process has made the stream non-blocking.
          LockSupport.parkNanos(1_000_000);
        }
      }
    }
  }
}
