package dev.muster.abi.argument;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.RawMemory;
import java.lang.foreign.MemorySegment;

/**
 * A pointer to one of the program's strings, which are in UTF-8.
 *
 * @param name the parameter's name, for error messages
 */
public record StringPointer(long address, String name) {
  public String read() {
    return RawMemory.ALL.getString(Pointers.checked(address, name));
  }

  /**
   * Fails if {@link #read} replaced bytes that are not UTF-8, as the result would name another
   * file.
   */
  public static String requireUtf8(String text, ErrorClass error, String name) {
    if (text.indexOf('\uFFFD') >= 0) {
      throw new CallException(error, name + " is not valid UTF-8: " + text);
    }
    return text;
  }

  /** Writes as much as fits in {@code capacity} bytes with a terminator, and returns its length. */
  public int write(String text, long capacity) {
    byte[] bytes = text.getBytes(UTF_8);
    int length = (int) Math.min(bytes.length, capacity - 1);
    MemorySegment.copy(bytes, 0, RawMemory.ALL, JAVA_BYTE, Pointers.checked(address, name), length);
    RawMemory.ALL.set(JAVA_BYTE, address + length, (byte) 0);
    return length;
  }

  public static int length(String text) {
    return text.getBytes(UTF_8).length;
  }
}
