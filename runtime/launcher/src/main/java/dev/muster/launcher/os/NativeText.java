package dev.muster.launcher.os;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Collection;

/**
 * Converts arguments, variables and paths, which to Linux are bytes, to strings and back without
 * loss. They are read as UTF-8, and a byte that is not valid there becomes a lone low surrogate, so
 * that it is written back as it was.
 */
public final class NativeText {
  private static final int ESCAPE = 0xDC00;

  private NativeText() {}

  public static String decode(byte[] bytes) {
    String plain = new String(bytes, UTF_8);
    if (plain.indexOf('\uFFFD') < 0) {
      return plain;
    }
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer in = ByteBuffer.wrap(bytes);
    CharBuffer out = CharBuffer.allocate(bytes.length);
    while (decoder.decode(in, out, true).isError()) {
      out.put((char) (ESCAPE + Byte.toUnsignedInt(in.get())));
    }
    return out.flip().toString();
  }

  public static byte[] encode(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(text.length());
    int start = 0;
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      if (point >= ESCAPE + 0x80 && point <= ESCAPE + 0xFF) {
        bytes.writeBytes(text.substring(start, i).getBytes(UTF_8));
        bytes.write(point - ESCAPE);
        start = i + 1;
      }
      i += Character.charCount(point);
    }
    bytes.writeBytes(text.substring(start).getBytes(UTF_8));
    return bytes.toByteArray();
  }

  /** The address of a copy of the text, as a C string. */
  static long toCString(Arena arena, String text) {
    byte[] bytes = encode(text);
    MemorySegment copy = arena.allocate(bytes.length + 1L);
    MemorySegment.copy(bytes, 0, copy, JAVA_BYTE, 0, bytes.length);
    return copy.address();
  }

  /** The address of a null-terminated array of C strings. */
  static long toCStrings(Arena arena, Collection<String> texts) {
    long[] addresses = new long[texts.size() + 1];
    int next = 0;
    for (String text : texts) {
      addresses[next++] = toCString(arena, text);
    }
    return arena.allocateFrom(JAVA_LONG, addresses).address();
  }
}
