package dev.muster.abi.argument;

import static dev.muster.abi.constant.Constants.MPI_UNDEFINED;

import dev.muster.abi.constant.ProgramAbi;
import dev.muster.abi.constant.Translation;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A pointer to one of the program's integers, or to an array of them.
 *
 * @param wide whether an integer has 64 bits, and not 32
 * @param name the parameter's name, for error messages
 * @param translation how the values differ in the standard ABI. It is null in MPICH's.
 */
public record IntegerPointer(
    long address, boolean wide, String name, @Nullable Translation translation) {
  public IntegerPointer(long address, boolean wide, String name) {
    this(address, wide, name, null);
  }

  /** Returns a pointer to handles of any kind but files and messages, in the program's ABI. */
  public static IntegerPointer toHandles(long address, String name) {
    return ProgramAbi.IS_STANDARD
        ? new IntegerPointer(address, true, name, Translation.HANDLE)
        : new IntegerPointer(address, false, name);
  }

  public long get(int index) {
    long raw = wide ? Pointers.getLong(at(index)) : Pointers.getInt(at(index));
    return ProgramAbi.IS_STANDARD && translation != null ? translation.fromProgram((int) raw) : raw;
  }

  public int getInt(int index) {
    return (int) get(index);
  }

  /**
   * Reads the integer, or returns 0 for a null pointer. The search for an error handler must not
   * fail.
   */
  public long orZero() {
    return isNull() ? 0 : get(0);
  }

  public boolean isNull() {
    return address < Pointers.LOWEST;
  }

  public void set(int index, long value) {
    long raw =
        ProgramAbi.IS_STANDARD && translation != null ? translation.toProgram((int) value) : value;
    if (wide) {
      Pointers.setLong(at(index), raw);
    } else {
      Pointers.setInt(at(index), (int) raw);
    }
  }

  public void set(long value) {
    set(0, value);
  }

  public void set(boolean value) {
    set(0, value ? 1 : 0);
  }

  /** Stores a count, or MPI_UNDEFINED if the count is negative or does not fit. */
  public void setCount(long count) {
    set(count < 0 || (!wide && count > Integer.MAX_VALUE) ? MPI_UNDEFINED : count);
  }

  /** Stores the first {@code capacity} values, or all of them if there are fewer. */
  public void fill(int[] values, int capacity) {
    for (int i = 0; i < Math.min(capacity, values.length); i++) {
      set(i, values[i]);
    }
  }

  public long[] longs(long count) {
    long[] values = new long[length(count)];
    for (int i = 0; i < values.length; i++) {
      values[i] = get(i);
    }
    return values;
  }

  public int[] ints(long count) {
    int[] values = new int[length(count)];
    Arrays.setAll(values, this::getInt);
    return values;
  }

  public boolean[] flags(int count) {
    boolean[] values = new boolean[length(count)];
    for (int i = 0; i < count; i++) {
      values[i] = get(i) != 0;
    }
    return values;
  }

  /** Reads an array of counts, and fails if one is negative. */
  public long[] counts(int count) {
    long[] values = longs(count);
    for (int i = 0; i < count; i++) {
      if (values[i] < 0) {
        throw new CallException(ErrorClass.COUNT, name + "[" + i + "] is negative: " + values[i]);
      }
    }
    return values;
  }

  public int length(long count) {
    if (count < 0 || count > Integer.MAX_VALUE) {
      throw new CallException(ErrorClass.COUNT, name + " cannot have " + count + " entries");
    }
    return (int) count;
  }

  private long at(int index) {
    return Pointers.checked(address, name) + (long) index * (wide ? Long.BYTES : Integer.BYTES);
  }
}
