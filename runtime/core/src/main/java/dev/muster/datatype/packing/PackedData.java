package dev.muster.datatype.packing;

import dev.muster.datatype.AliasType;
import dev.muster.datatype.DerivedType;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.TypeConstructors;
import dev.muster.datatype.layout.Bounds;
import dev.muster.datatype.layout.Layout;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.ElementType;
import dev.muster.memory.Memory;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a buffer holds the elements that a call names, and returns their packed data. That is
 * the buffer itself if the elements are contiguous, and otherwise a view of it, so nothing is
 * copied.
 */
public final class PackedData {

  private PackedData() {}

  /** Checks a buffer that is only read. {@code name} is its name in error messages. */
  public static Memory forReading(String name, @Nullable Memory buffer, long count, Type type) {
    // This is short, so that it is compiled into its callers.
    return buffer != null
            && type instanceof Primitive primitive
            && buffer.surelyHolds(count, primitive.element())
        ? buffer
        : check(name, buffer, count, type);
  }

  private static Memory check(String name, @Nullable Memory buffer, long count, Type type) {
    if (type instanceof AliasType alias) {
      return forReading(name, buffer, count, alias.inMemory());
    }
    if (count < 0) {
      throw new CallException(ErrorClass.COUNT, "count " + count + " is negative");
    }
    TypeConstructors.checkUsable(type);
    if (buffer == null) {
      if (count > 0 && type.bytes() > 0) {
        throw new CallException(ErrorClass.BUFFER, "the " + name + " is null");
      }
      return Memory.NONE;
    }
    Primitive element = Primitive.of(buffer.element());
    if (!mayHold(element, type.base())) {
      throw wrongType(name, element, type);
    }
    if (!buffer.allowOtherThreads()) {
      throw new CallException(
          ErrorClass.BUFFER, "the " + name + "'s arena is closed, or belongs to another thread");
    }
    if (count > 0) {
      ByteOrderCheck.check(name, buffer, type);
    }
    if (buffer.whole().pointer() >= 0) {
      return behindPointer(name, buffer, count, type);
    }
    if (type instanceof Primitive primitive) {
      if (count > buffer.size() >> Integer.numberOfTrailingZeros(primitive.size())) {
        throw outOfBounds(name, buffer, count, type);
      }
      return buffer;
    }
    if (count == 0 || type.bytes() == 0 || fits(buffer, 0, count, type)) {
      return view(buffer, 0, count, type.layout());
    }
    if (!fits(buffer.whole(), buffer.origin(), count, type)) {
      throw outOfBounds(name, buffer, count, type);
    }
    return view(buffer.whole(), buffer.origin(), count, type.layout());
  }

  /** Whether one element of a type passes every check at the start of a buffer that is flat. */
  static boolean surelyHoldsOne(Memory buffer, DerivedType type) {
    TypeConstructors.checkUsable(type);
    Bounds bounds = type.layout().bounds();
    long pointer = buffer.pointer();
    return buffer.isFlat()
        && !buffer.isSwapped()
        && bounds.first() >= 0
        && bounds.end() <= buffer.size()
        && (pointer < 0 || pointer >= Memory.FIRST_PAGE_BYTES)
        && mayHold(Primitive.of(buffer.element()), type.base());
  }

  /**
   * Programs use integers as plain storage, so those hold the bits of any type. Other elements hold
   * only those of their own width.
   */
  private static boolean mayHold(Primitive element, Primitive base) {
    return switch (element) {
      case FLOAT, DOUBLE, BOOLEAN -> isAsWide(element.size(), base);
      default -> true;
    };
  }

  private static boolean isAsWide(int elementBytes, Primitive base) {
    return elementBytes == base.size() || base == Primitive.BYTE;
  }

  /**
   * Refuses an operand of a reduction whose elements would be cut up or joined before they are
   * combined.
   */
  public static void checkOperand(@Nullable Memory operand, Type type) {
    if (operand != null
        && operand.element() != ElementType.BYTE
        && !isAsWide(operand.element().size(), type.base())) {
      throw wrongType("operand", Primitive.of(operand.element()), type);
    }
  }

  /** A null pointer is {@code MPI_BOTTOM}, which is valid if the displacements are addresses. */
  private static Memory behindPointer(String name, Memory buffer, long count, Type type) {
    long address = buffer.whole().pointer() + buffer.origin();
    if (count == 0 || type.bytes() == 0) {
      return buffer;
    }
    if (address + type.trueLowerBound() < Memory.FIRST_PAGE_BYTES) {
      throw new CallException(ErrorClass.BUFFER, "the " + name + " is null");
    }
    if (type instanceof Primitive && count <= Integer.MAX_VALUE) {
      return buffer;
    }
    if (!fits(Long.MAX_VALUE, address, count, type)) {
      throw new CallException(
          ErrorClass.COUNT, "count " + count + " of " + type + " reaches past all addresses");
    }
    return view(Memory.at(0), address, count, type.layout());
  }

  /** As {@link #forReading}, for a buffer that is written. */
  public static Memory forWriting(String name, @Nullable Memory buffer, long count, Type type) {
    Memory memory = forReading(name, buffer, count, type);
    if (memory.isReadOnly()) {
      throw readOnly(name);
    }
    return memory;
  }

  private static CallException readOnly(String name) {
    return new CallException(ErrorClass.BUFFER, "the " + name + " is read-only");
  }

  /**
   * The packed data of {@code count} elements that begin {@code displacement} bytes into {@code
   * memory}; null if they do not lie within it. Any thread may ask.
   */
  public static @Nullable Memory at(Memory memory, long displacement, long count, Type type) {
    if (count == 0 || type.bytes() == 0) {
      return Memory.NONE;
    }
    return count > 0 && fits(memory, displacement, count, type)
        ? view(memory, displacement, count, type.layout())
        : null;
  }

  /** Whether the data of {@code count} elements, at least one, lies within {@code size} bytes. */
  public static boolean fits(long size, long displacement, long count, Type type) {
    Layout layout = type.layout();
    try {
      long _ = Math.multiplyExact(count, layout.bytes());
      long last = Math.multiplyExact(count - 1, layout.extent());
      long first = Math.addExact(layout.bounds().first(), Math.min(0, last));
      long end = Math.addExact(layout.bounds().end(), Math.max(0, last));
      return Math.addExact(displacement, first) >= 0 && Math.addExact(displacement, end) <= size;
    } catch (ArithmeticException overflow) {
      return false;
    }
  }

  private static boolean fits(Memory memory, long displacement, long count, Type type) {
    return fits(memory.size(), displacement, count, type);
  }

  /** As {@link #at}, for a caller that knows that the elements fit. */
  public static Memory view(Memory memory, long displacement, long count, Layout layout) {
    long bytes = count * layout.bytes();
    if (!layout.isContiguous(count, layout.extent())) {
      return Memory.view(new LayoutView(memory, displacement, layout), bytes);
    }
    long first = displacement + layout.bounds().first();
    return first == 0 || bytes == 0 ? memory : memory.slice(first, bytes);
  }

  /** Throws if the arena is closed. Call it after a copy, which does nothing in that case. */
  public static void checkAlive(String name, Memory buffer) {
    if (!buffer.isAlive()) {
      throw closed(name);
    }
  }

  static CallException closed(String name) {
    return new CallException(
        ErrorClass.BUFFER, "the " + name + "'s arena was closed before its data was copied");
  }

  private static CallException wrongType(String name, Primitive element, Type type) {
    return new CallException(
        ErrorClass.TYPE,
        "datatype "
            + type
            + " does not match the "
            + name
            + ", whose elements are "
            + element.name().toLowerCase(Locale.ROOT));
  }

  private static CallException outOfBounds(String name, Memory buffer, long count, Type type) {
    if (type.trueLowerBound() < -buffer.origin()
        || (type.extent() < 0 && fits(buffer.whole(), buffer.origin(), 1, type))) {
      return new CallException(
          ErrorClass.BUFFER,
          "count " + count + " of datatype " + type + " reaches before the start of the " + name);
    }
    String start = "count " + count + " is beyond the " + name + ", which holds ";
    if (type instanceof Primitive) {
      return new CallException(ErrorClass.COUNT, start + buffer.size() / type.bytes() + " " + type);
    }
    return new CallException(
        ErrorClass.COUNT,
        start
            + buffer.size()
            + " bytes: the first element of datatype "
            + type
            + " ends at byte "
            + type.layout().bounds().end()
            + ", and each further one "
            + type.extent()
            + " bytes later");
  }
}
