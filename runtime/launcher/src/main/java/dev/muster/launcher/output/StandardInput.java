package dev.muster.launcher.output;

import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Processes;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** This process's stdin. An interrupt ends a read. */
final class StandardInput {
  private static final long RETRY_NANOS = 20_000_000;

  private final FileChannel channel = new FileInputStream(FileDescriptor.in).getChannel();

  /**
   * Waits for some bytes. An empty array means the end of the input.
   *
   * @throws IOException if a file cannot be read to its end
   */
  byte[] read() throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(Descriptor.CHUNK);
    while (mustWait(buffer)) {
      LockSupport.parkNanos(RETRY_NANOS);
    }
    return Arrays.copyOf(buffer.array(), buffer.position());
  }

  private boolean mustWait(ByteBuffer buffer) throws IOException {
    try {
      return channel.read(buffer) == 0; // Another process has made the stream non-blocking.
    } catch (IOException unreadable) {
      if (channel.isOpen() && Files.isRegularFile(Path.of("/proc/self/fd/0"))) {
        throw unreadable;
      }
      // A job in the background gets the terminal back with fg, so it waits. Under nohup there is
      // no input.
      return channel.isOpen() && Processes.foregroundGroup() > 0;
    }
  }
}
