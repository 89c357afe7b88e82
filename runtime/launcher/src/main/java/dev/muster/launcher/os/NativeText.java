package dev.muster.launcher.os;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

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
}
