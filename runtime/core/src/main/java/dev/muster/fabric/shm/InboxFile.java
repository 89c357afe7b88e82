package dev.muster.fabric.shm;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import dev.muster.memory.RawMemory;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;

/** Creates and maps the file behind an inbox. A mapping lasts until nothing refers to it. */
final class InboxFile {
  private static final int ZEROS_BYTES = 128 << 10;

  private InboxFile() {}

  static Inbox create(Path file, InboxPlan plan, long token) throws IOException {
    var ownerOnly = PosixFilePermissions.asFileAttribute(Set.of(OWNER_READ, OWNER_WRITE));
    FileChannel channel = FileChannel.open(file, Set.of(CREATE_NEW, READ, WRITE), ownerOnly);
    try (channel;
        Arena arena = Arena.ofConfined()) {
      // Writing reserves the pages. On a full tmpfs, first touching one through a mapping is fatal.
      ByteBuffer zeros = arena.allocate(ZEROS_BYTES).asByteBuffer();
      for (long left = plan.bytes(); left > 0; ) {
        left -= channel.write(zeros.clear().limit((int) Math.min(left, zeros.capacity())));
      }
      MemorySegment segment = map(channel);
      writeHeader(segment, plan, token);
      return new Inbox(segment);
    } catch (IOException e) {
      Files.delete(file);
      throw e;
    }
  }

  static void writeHeader(MemorySegment segment, InboxPlan plan, long token) {
    RawMemory.setLong(segment.address() + InboxLayout.MAGIC_OFFSET, InboxLayout.MAGIC);
    RawMemory.setLong(segment.address() + InboxLayout.TOKEN, token);
    RawMemory.setInt(segment.address() + InboxLayout.PLAN, plan.sharedPoolBytes());
    RawMemory.setInt(segment.address() + InboxLayout.PLAN + 4, plan.privateRings());
  }

  /** Maps another rank's inbox, and proves by its token that it is that rank's own memory. */
  static Inbox attach(Path file, long token) throws IOException {
    try (FileChannel channel = FileChannel.open(file, READ, WRITE, NOFOLLOW_LINKS)) {
      MemorySegment segment = map(channel);
      if (segment.byteSize() < InboxLayout.RINGS
          || RawMemory.getLong(segment.address() + InboxLayout.MAGIC_OFFSET) != InboxLayout.MAGIC
          || RawMemory.getLong(segment.address() + InboxLayout.TOKEN) != token) {
        throw new IOException(file + " does not hold that rank's token");
      }
      return new Inbox(segment);
    }
  }

  private static MemorySegment map(FileChannel channel) throws IOException {
    return channel.map(FileChannel.MapMode.READ_WRITE, 0, channel.size(), Arena.ofAuto());
  }
}
