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

  private int arrayLength() {
    count(1);
    int length = bareSize();
    if (length > 0) {
      count(length);
    }
    return length;
  }

  private void count(int expected) {
    require(int32() == expected);
  }

  private int bareSize() {
    long size =
        take(Short.BYTES).getShort() == PmixWriter.UINT64 ? take(Long.BYTES).getLong() : int32();
    require(size >= 0 && size <= in.remaining());
    return (int) size;
  }

  /** The length counts the terminating zero, and is 0 for a null pointer. */
  private String bareString() {
    byte[] bytes = bytes(int32());
    return new String(bytes, 0, Math.max(0, bytes.length - 1), UTF_8);
  }

  private int int32() {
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

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new IllegalArgumentException("a PMIx request is malformed");
    }
  }
}
