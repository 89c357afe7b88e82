package dev.muster.launcher.agent.rank;

import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Poller;
import dev.muster.launcher.protocol.ControlMessage.Output;
import java.util.function.UnaryOperator;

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
  private final UnaryOperator<byte[]> filter;
  private long lastRead;

  /**
   * Takes over a pipe.
   *
   * @param lineLimit the length past which an unfinished line is passed on anyway
   * @param filter sees whole lines, and gives what to pass on
   */
  RankOutput(
      int rank,
      boolean stderr,
      Descriptor pipe,
      OutputWindow window,
      int lineLimit,
      UnaryOperator<byte[]> filter) {
    this.filter = filter;
    this.rank = rank;
    this.stderr = stderr;
    this.pipe = pipe;
    this.window = window;
    this.lineLimit = lineLimit;
  }

  /** 1 MiB, or less where so many ranks could otherwise hold over 64 MiB of unfinished lines. */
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

  /** Passes on all that the pipe holds now, with room or without. */
  void drain() {
    int total = 0;
    for (int count = read(); count > 0 && total < PIPE_BYTES; count = read()) {
      total += count;
    }
  }

  /** Passes on what the ended job left, while there is room. True once all of it has gone. */
  boolean finish() {
    if (pipe.isOpen() && window.isOpen()) {
      drain();
      close();
    }
    return !pipe.isOpen();
  }

  /** Passes on an unfinished line that the rank has left alone for a while: a prompt. */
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
    send(filter.apply(buffer.add(bytes)));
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
