package dev.muster.launcher.os;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Reads a 64-bit little-endian ELF file, and no more of it than its tables. */
public final class Elf {
  /** The first bytes of the file: 0x7f, "ELF", 64 bits and little-endian. */
  private static final long MAGIC = 0x0102464c457fL;

  private static final int SEGMENT_BYTES = 56;
  private static final int PT_LOAD = 1;
  private static final int PT_DYNAMIC = 2;
  private static final int DT_NEEDED = 1;
  private static final int DT_STRTAB = 5;
  private static final int TABLE_BYTES = 16 << 10;
  private static final int NAME_BYTES = 256;

  private record Segment(int type, long offset, long address, long bytes) {}

  private Elf() {}

  /** Returns the libraries that a program names directly, or none for any other kind of file. */
  public static List<String> libraries(String file) {
    // The JVM does not see the agent change its directory.
    String path = file.startsWith("/") ? file : "/proc/self/cwd/" + file;
    try (RandomAccessFile in = new RandomAccessFile(path, "r")) {
      return libraries(in);
    } catch (IOException unreadable) {
      return List.of();
    }
  }

  private static List<String> libraries(RandomAccessFile in) throws IOException {
    List<Segment> segments = segments(in);
    List<Long> needed = new ArrayList<>();
    long strings = 0;
    for (Segment segment : segments) {
      if (segment.type == PT_DYNAMIC && needed.isEmpty()) {
        ByteBuffer table = read(in, segment.offset, segment.bytes);
        while (table.remaining() >= 2 * Long.BYTES) {
          long tag = table.getLong();
          long value = table.getLong();
          if (tag == DT_NEEDED) {
            needed.add(value);
          } else if (tag == DT_STRTAB) {
            strings = offset(value, segments);
          }
        }
      }
    }
    List<String> names = new ArrayList<>();
    for (long name : needed) {
      names.add(new String(read(in, strings + name, NAME_BYTES).array(), UTF_8).split("\0", 2)[0]);
    }
    return names;
  }

  private static List<Segment> segments(RandomAccessFile in) throws IOException {
    ByteBuffer header = read(in, 0, 64);
    List<Segment> segments = new ArrayList<>();
    if ((header.getLong(0) & 0xffffffffffffL) == MAGIC) {
      ByteBuffer table = read(in, header.getLong(32), (long) SEGMENT_BYTES * header.getChar(56));
      for (int at = 0; at + SEGMENT_BYTES <= table.limit(); at += SEGMENT_BYTES) {
        segments.add(
            new Segment(
                table.getInt(at),
                table.getLong(at + 8),
                table.getLong(at + 16),
                table.getLong(at + 32)));
      }
    }
    return segments;
  }

  private static long offset(long address, List<Segment> segments) {
    for (Segment segment : segments) {
      long within = address - segment.address;
      if (segment.type == PT_LOAD && within >= 0 && within < segment.bytes) {
        return segment.offset + within;
      }
    }
    return 0;
  }

  /** Past the end of the file, it reads zeros. */
  private static ByteBuffer read(RandomAccessFile in, long offset, long length) throws IOException {
    byte[] bytes = new byte[Math.clamp(length, 0, TABLE_BYTES)];
    in.seek(offset);
    in.read(bytes);
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
  }
}
