package dev.muster.check;

import dev.muster.datatype.Type;
import dev.muster.datatype.packing.PackedData;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.matching.Envelope;
import dev.muster.memory.Memory;
import org.jspecify.annotations.Nullable;

/** Checks of a call's arguments. Each error names the argument, its value and what is allowed. */
public final class Arguments {
  private Arguments() {}

  /** Checks that a rank is one of a communicator of this size. */
  public static void rank(ErrorClass errorClass, String name, int rank, int size) {
    if (rank < 0 || rank >= size) {
      throw rankOutOfRange(errorClass, name, rank, size);
    }
  }

  private static CallException rankOutOfRange(
      ErrorClass errorClass, String name, int rank, int size) {
    return new CallException(
        errorClass,
        name + " " + rank + " is out of range: the communicator has ranks 0 to " + (size - 1));
  }

  public static void tag(int tag, boolean mayBeAny) {
    if (tag < 0 && !(mayBeAny && tag == Envelope.ANY_TAG)) {
      throw tagOutOfRange(tag);
    }
  }

  private static CallException tagOutOfRange(int tag) {
    return new CallException(
        ErrorClass.TAG, "tag " + tag + " is out of range: tags are 0 to " + Integer.MAX_VALUE);
  }

  /** Checks that an argument is not null, and returns it. */
  public static <T> T given(String name, @Nullable T value) {
    if (value == null) {
      throw new CallException(ErrorClass.ARG, name + " is null");
    }
    return value;
  }

  /** Checks that an array has {@code needed} entries or more. */
  public static int[] array(String name, int @Nullable [] array, int needed) {
    int[] present = given(name, array);
    length(name, present.length, needed);
    return present;
  }

  public static void length(String name, int length, int needed) {
    if (length < needed) {
      throw new CallException(
          ErrorClass.ARG, name + " has " + length + " entries, where the call needs " + needed);
    }
  }

  /**
   * Checks that the first {@code needed} entries of an array are not negative, and returns them.
   */
  public static long[] naturals(
      ErrorClass errorClass, String name, int @Nullable [] array, int needed) {
    int[] given = array(name, array, needed);
    long[] values = new long[needed];
    for (int i = 0; i < needed; i++) {
      if (given[i] < 0) {
        throw new CallException(errorClass, name + "[" + i + "] is negative: " + given[i]);
      }
      values[i] = given[i];
    }
    return values;
  }

  /**
   * The total of {@code count} elements for each rank. A negative count is returned as it is, so
   * that a later check can name it.
   */
  public static long forEach(long count, int ranks) {
    return count < 0 ? count : Math.multiplyExact(count, ranks);
  }

  /** Checks a send buffer, and returns a view of its elements as packed bytes. */
  public static Memory source(@Nullable Memory buffer, long count, Type type) {
    return PackedData.forReading("send buffer", buffer, count, type);
  }

  /** Checks a receive buffer, and returns a view of its elements as packed bytes. */
  public static Memory target(@Nullable Memory buffer, long count, Type type) {
    return PackedData.forWriting("receive buffer", buffer, count, type);
  }

  /** Checks that what a rank sends to itself in a collective is what it expects. */
  public static void sameBlock(long sent, long expected) {
    if (sent != expected) {
      throw new CallException(
          sent > expected ? ErrorClass.TRUNCATE : ErrorClass.COUNT,
          "the send count comes to "
              + sent
              + " bytes but the receive count to "
              + expected
              + "; both are for one rank, and must be the same size");
    }
  }
}
