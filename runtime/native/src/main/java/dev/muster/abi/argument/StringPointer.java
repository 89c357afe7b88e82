package dev.muster.abi.argument;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.RawMemory;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/**
 * A pointer to one of the program's strings, which are taken as UTF-8.
 *
 * @param name the parameter's name, for error messages
 */
public record StringPointer(long address, String name) {
  /** A byte that is not UTF-8 is read as this plus its value, which no text has on its own. */
  private static final int ESCAPE = 0xDC00;

  /**
   * Reads the string, from which {@link #encode} gives the same bytes even if they are not UTF-8.
   */
  public String read() {
    String text = RawMemory.from(Pointers.checked(address, name)).getString(0);
    if (text.indexOf('\uFFFD') < 0) {
      return text;
    }
    ByteBuffer bytes =
        ByteBuffer.wrap(RawMemory.from(address).getString(0, ISO_8859_1).getBytes(ISO_8859_1));
    CharBuffer escaped = CharBuffer.allocate(bytes.remaining());
    CharsetDecoder decoder = UTF_8.newDecoder();
    while (decoder.decode(bytes, escaped, true).isError()) {
      escaped.put((char) (ESCAPE + Byte.toUnsignedInt(bytes.get())));
    }
    return escaped.flip().toString();
  }

  /** Returns a string's bytes, without a terminator. */
  public static byte[] encode(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    int start = 0;
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      if (isEscape(text.codePointAt(i))) {
        bytes.writeBytes(text.substring(start, i).getBytes(UTF_8));
        bytes.write(text.charAt(i) - ESCAPE);
        start = i + 1;
      }
    }
    bytes.writeBytes(text.substring(start).getBytes(UTF_8));
    return bytes.toByteArray();
  }

  private static boolean isEscape(int codePoint) {
    return (codePoint & ~0xff) == ESCAPE;
  }

  /** Fails if {@link #read} met bytes that are not UTF-8, for a string that must be text. */
  public static String requireUtf8(String text, ErrorClass error, String name) {
    if (text.codePoints().anyMatch(StringPointer::isEscape)) {
      throw new CallException(error, name + " is not valid UTF-8: " + text);
    }
    return text;
  }

  /** Writes as much as fits in {@code capacity} bytes with a terminator, and returns its length. */
  public int write(String text, long capacity) {
    byte[] bytes = encode(text);
    int length = (int) Math.min(bytes.length, capacity - 1);
    MemorySegment target = RawMemory.from(Pointers.checked(address, name));
    MemorySegment.copy(bytes, 0, target, JAVA_BYTE, 0, length);
    target.set(JAVA_BYTE, length, (byte) 0);
    return length;
  }

  public static int length(String text) {
    return encode(text).length;
  }
}
