package dev.muster.launcher.agent.rank;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Poller;
import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;

/** A socket on which a rank sends lines. It is not read while the rank leaves answers unread. */
final class LineSocket {
  /** This many reads empty a socket's buffer. */
  private static final int LAST_READS = 16;

  private final Descriptor socket;
  private final int lineLimit;
  private final Consumer<String> onLine;
  private final Runnable onLineTooLong;
  private final LineBuffer buffer = new LineBuffer();
  private final ByteArrayOutputStream unsent = new ByteArrayOutputStream();

  LineSocket(Descriptor socket, int lineLimit, Consumer<String> onLine, Runnable onLineTooLong) {
    this.socket = socket;
    this.lineLimit = lineLimit;
    this.onLine = onLine;
    this.onLineTooLong = onLineTooLong;
  }

  void watch(Poller poller) {
    if (unsent.size() > 0) {
      poller.whenWritable(socket, this::flush);
    } else {
      poller.whenReadable(socket, this::read);
    }
  }

  void send(String line) {
    unsent.writeBytes((line + "\n").getBytes(ISO_8859_1));
  }

  /** Handles what a rank sent before it ended, and closes the socket. */
  void finish() {
    readAvailable();
    socket.close();
  }

  /** Handles what has arrived. */
  void readAvailable() {
    int reads = 0;
    while (reads < LAST_READS && socket.isOpen() && read()) {
      reads++;
    }
  }

  private boolean read() {
    byte[] bytes = socket.read();
    if (bytes == null) {
      socket.close();
      return false;
    }
    String lines = new String(buffer.add(bytes), ISO_8859_1);
    for (int start = 0; start < lines.length(); ) {
      int end = lines.indexOf('\n', start);
      if (closeIfTooLong(end - start)) {
        return false;
      }
      onLine.accept(lines.substring(start, end));
      start = end + 1;
    }
    return !closeIfTooLong(buffer.partialLength()) && bytes.length > 0;
  }

  private boolean closeIfTooLong(int lineLength) {
    if (lineLength > lineLimit) {
      onLineTooLong.run();
      socket.close();
    }
    return lineLength > lineLimit;
  }

  private void flush() {
    byte[] bytes = unsent.toByteArray();
    unsent.reset();
    int count = socket.write(bytes, 0);
    if (count >= 0) {
      unsent.write(bytes, count, bytes.length - count);
    }
  }
}
