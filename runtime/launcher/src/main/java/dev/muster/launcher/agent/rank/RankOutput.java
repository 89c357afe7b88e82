package dev.muster.launcher.agent.rank;

import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Poller;
import dev.muster.launcher.protocol.ControlMessage.Output;
import java.util.function.Consumer;

/** A rank's stdout or stderr, passed on in whole lines. */
final class RankOutput {
  /** The most that Linux lets an ordinary process's pipe hold. */
  private static final int PIPE_BYTES = 1 << 20;

  private final int rank;
  private final boolean stderr;
  private final Descriptor pipe;
  private final OutputWindow window;
  private final int lineLimit;
  private final LineBuffer buffer = new LineBuffer();
  private final OutputTail tail = new OutputTail();
  private final Consumer<byte[]> onLines;
  private long lastRead;
  private long insertedBytes;

  /**
   * Takes over a pipe.
   *
   * @param lineLimit the length past which an unfinished line is passed on anyway
   * @param onLines gets whole lines, after they have been passed on
   */
  RankOutput(
      int rank,
      boolean stderr,
      Descriptor pipe,
      OutputWindow window,
      int lineLimit,
      Consumer<byte[]> onLines) {
    this.onLines = onLines;
    this.rank = rank;
    this.stderr = stderr;
    this.pipe = pipe;
    this.window = window;
    this.lineLimit = lineLimit;
  }

  /**
   * Returns 1 MiB, or less if this many ranks could otherwise hold over 64 MiB of unfinished lines.
   */
  static int lineLimit(int ranks) {
    return Math.min(1 << 20, (32 << 20) / ranks);
  }

  void watch(Poller poller) {
    if (window.isOpen()) {
      poller.whenReadable(pipe, this::readIfRoom);
    }
  }

  boolean isOpen() {
    return pipe.isOpen();
  }

  /** The end of what has been read. */
  OutputTail tail() {
    return tail;
  }

  /** Sends all that the pipe holds now, even if mpiexec has no room for it. */
  void drain() {
    int total = 0;
    for (int count = read(); count > 0 && total < PIPE_BYTES; count = read()) {
      total += count;
    }
  }

  /**
   * Adds lines that the rank has sent by another way than its pipe. They cannot wait for mpiexec to
   * have room, so while it has none, only as many pass as a pipe could hold.
   */
  void insert(byte[] lines) {
    tail.add(lines);
    insertedBytes = window.isOpen() ? 0 : insertedBytes + lines.length;
    if (insertedBytes <= PIPE_BYTES) {
      send(lines);
    }
    onLines.accept(lines);
  }

  /** Sends what is left after the job, if mpiexec has room. Returns true once all of it is sent. */
  boolean finish() {
    if (pipe.isOpen() && window.isOpen()) {
      drain();
      close();
    }
    return !pipe.isOpen();
  }

  /** Sends an unfinished line that has not grown for a while, since it may be a prompt. */
  void showPrompt(long idleNanos) {
    if (System.nanoTime() - lastRead > idleNanos) {
      send(buffer.takePartial());
    }
  }

  private void readIfRoom() {
    if (window.isOpen()) {
      read();
    }
  }

  private int read() {
    byte[] bytes = pipe.isOpen() ? pipe.read() : null;
    if (bytes == null) {
      close();
      return 0;
    }
    lastRead = System.nanoTime();
    tail.add(bytes);
    byte[] lines = buffer.add(bytes);
    send(lines);
    onLines.accept(lines);
    if (buffer.partialLength() > lineLimit) {
      send(buffer.takePartial());
    }
    return bytes.length;
  }

  private void close() {
    send(buffer.takePartial());
    pipe.close();
  }

  private void send(byte[] bytes) {
    if (bytes.length > 0) {
      window.send(new Output(rank, stderr, bytes));
    }
  }
}
