package dev.muster.launcher.pmix;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Unpacks a request, in the format that {@link PmixWriter} describes. Every method throws an {@link
 * IllegalArgumentException} if the request does not hold what it reads.
 */
final class PmixReader {
  /** A process of PMIx. A negative rank has a special meaning, such as all ranks. */
  record Proc(String namespace, int rank) {}

  /**
   * A key and its value.
   *
   * @param text the value if it is a string, and otherwise empty
   * @param number the value if it is a byte or an int, and otherwise 0
   * @param packed the value with its type, as it came
   */
  record Info(String key, String text, int number, ByteBuffer packed) {}

  // The types of values that only requests have.
  private static final int BYTE = 2;
  private static final int SIZE = 4;
  private static final int INT = 6;
  private static final int INT32 = 9;
  private static final int UINT = 11;
  private static final int UINT8 = 12;
  private static final int PROC = 22;
  private static final int PERSISTENCE = 30;
  private static final int RANGE = 33;
  private static final int RANK = 40;
  private static final int VARIABLE = 46;

  private final ByteBuffer in;

  PmixReader(byte[] request) {
    in = ByteBuffer.wrap(request);
  }

  boolean hasMore() {
    return in.hasRemaining();
  }

  /** Unpacks a command or a scope. */
  int tag() {
    count(1);
    return Byte.toUnsignedInt(take(1).get());
  }

  /** Unpacks a status or a rank. */
  int number() {
    count(1);
    return int32();
  }

  String string() {
    count(1);
    return bareString();
  }

  /** Unpacks a buffer, whose first byte says how it is packed itself. */
  byte[] buffer() {
    count(1);
    bytes(1);
    return bytes(bareSize());
  }

  void skipTime() {
    count(1);
    bytes(Long.BYTES);
  }

  /** Unpacks a size, and then that many processes. */
  List<Proc> procs() {
    List<Proc> procs = new ArrayList<>();
    for (int left = arrayLength(); left > 0; left--) {
      procs.add(new Proc(bareString(), int32()));
    }
    return procs;
  }

  /** Returns the first value of an array of infos, if that is a string. */
  Optional<String> firstStringOfInfos() {
    if (arrayLength() == 0) {
      return Optional.empty();
    }
    bareString(); // The key.
    int32(); // The flags.
    return take(Short.BYTES).getShort() == PmixWriter.STRING
        ? Optional.of(bareString())
        : Optional.empty();
  }

  /** Whether the request's last value is this string. */
  boolean endsWith(String text) {
    byte[] end = new PmixWriter().string(text).toBytes();
    return in.remaining() >= end.length
        && Arrays.equals(in.array(), in.limit() - end.length, in.limit(), end, 0, end.length);
  }

  /** Unpacks a size, and then that many infos. */
  List<Info> infos() {
    return bareInfos(arrayLength());
  }

  /** The bare methods unpack the fields of an array's elements, which have no count. */
  List<Info> bareInfos(int count) {
    List<Info> infos = new ArrayList<>();
    while (infos.size() < count) {
      infos.add(bareInfo());
    }
    return infos;
  }

  private Info bareInfo() {
    String key = bareString();
    int32(); // The flags.
    int start = in.position();
    String text = "";
    int number = 0;
    switch (take(Short.BYTES).getShort()) {
      case PmixWriter.STRING -> text = bareString();
      case PmixWriter.BOOL, BYTE, UINT8, PERSISTENCE, RANGE -> number = take(1).get();
      case INT, UINT -> number = bareInt();
      case INT32, PmixWriter.UINT32, RANK -> number = int32();
      case PmixWriter.BYTE_OBJECT -> bytes(bareSize());
      case SIZE -> bytes(Short.BYTES + Long.BYTES);
      case PROC -> {
        bareString();
        int32();
      }
      case VARIABLE -> {
        bareStrings(2);
        bytes(1);
      }
      default -> require(false);
    }
    byte[] packed = Arrays.copyOfRange(in.array(), start, in.position());
    return new Info(key, text, number, ByteBuffer.wrap(packed));
  }

  List<String> bareStrings(int count) {
    List<String> strings = new ArrayList<>();
    while (strings.size() < count) {
      strings.add(bareString());
    }
    return strings;
  }

  /** Like a size, an int follows the number of its type. */
  int bareInt() {
    bytes(Short.BYTES);
    return int32();
  }

  int size() {
    count(1);
    return bareSize();
  }

  /** Unpacks a size, and the count of the array that follows it. */
  int arrayLength() {
    int length = size();
    if (length > 0) {
      count(length);
    }
    return length;
  }

  private void count(int expected) {
    require(int32() == expected);
  }

  int bareSize() {
    long size =
        take(Short.BYTES).getShort() == PmixWriter.UINT64 ? take(Long.BYTES).getLong() : int32();
    require(size >= 0 && size <= in.remaining());
    return (int) size;
  }

  /** The length counts the terminating zero, and is 0 for a null pointer. */
  String bareString() {
    byte[] bytes = bytes(int32());
    return new String(bytes, 0, Math.max(0, bytes.length - 1), UTF_8);
  }

  int int32() {
    return take(Integer.BYTES).getInt();
  }

  private byte[] bytes(int length) {
    ByteBuffer source = take(length);
    byte[] bytes = new byte[length];
    source.get(bytes);
    return bytes;
  }

  private ByteBuffer take(int length) {
    require(length >= 0 && length <= in.remaining());
    return in;
  }

  static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new IllegalArgumentException("a PMIx request is malformed");
    }
  }
}
