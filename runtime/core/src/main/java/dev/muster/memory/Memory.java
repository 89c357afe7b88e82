package dev.muster.memory;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that a message comes from or goes to, with the type of their elements. They are those
 * of a {@link MemorySegment}, of a {@code boolean[]} (which no segment can wrap), or of a {@link
 * MemoryView} of another memory. The elements of a typed buffer always appear in the host's byte
 * order.
 *
 * <p>After {@link #allowOtherThreads}, any thread may copy them. Once their arena is closed, copies
 * do nothing, and the caller finds that out from {@link #isAlive}.
 */
public final class Memory {
  /** No process maps the first page, so a lower address comes from a null pointer. */
  public static final int FIRST_PAGE_BYTES = 4096;

  /** Without native access, loading {@link WholeSegment} makes the JVM print a warning. */
  private static final boolean MAY_BE_RAW = Memory.class.getModule().isNativeAccessEnabled();

  /**
   * Whether an {@link AddressSanitizer} checks the copies. It is a constant, so compiled code
   * otherwise has no trace of it.
   */
  public static final boolean SANITIZED = System.getProperty(AddressSanitizer.PROPERTY) != null;

  /** No bytes at all. */
  public static final Memory NONE = of(MemorySegment.NULL);

  /** Whether it stems from a pointer or an array, and so needs no segment to stay alive. */
  private final boolean isBare;

  /** In a bare memory or a view, it is null until it is needed. */
  private @Nullable MemorySegment segment;

  final boolean @Nullable [] booleans;
  private final boolean confined;
  private final @Nullable MemoryView view;

  /** The array that holds the bytes; null if they are outside the heap, or read-only. */
  final @Nullable Object array;

  /** Whether any thread may copy the segment as it is: there is no view, swap or confinement. */
  final boolean plain;

  private final long size;
  private final ElementType element;
  private final boolean swapped;

  /** Whether its arena is one that cannot be closed. */
  private final boolean uncloseable;

  /** Whether its arena is sure to be open for as long as any transfer uses it. */
  private final boolean staysOpen;

  private final boolean readOnly;

  /** The segment's address, or its offset in its array. */
  final long start;

  /** As {@link #start}, but counted from the header of the array, if it is {@link #flat}. */
  final long rawStart;

  /** See {@link #isFlat}. */
  private final boolean flat;

  /**
   * Whether it may be used by address through {@link RawMemory}, while this object is reachable.
   */
  private final boolean raw;

  /** The memory of which it is a {@link #tail}, or null. */
  private final @Nullable Memory whole;

  /** Where it begins in {@link #whole}. */
  private final long origin;

  private Memory(
      MemorySegment segment,
      boolean @Nullable [] booleans,
      long size,
      ElementType element,
      boolean swapped,
      boolean ofLibrary) {
    this.segment = segment;
    this.isBare = false;
    this.booleans = booleans;
    this.uncloseable = ArenaKinds.isUncloseable(segment);
    this.staysOpen = uncloseable || ofLibrary;
    this.confined = !uncloseable && ArenaKinds.isConfined(segment);
    this.view = null;
    this.array = booleans != null ? booleans : segment.heapBase().orElse(null);
    this.plain = !confined && booleans == null && !(swapped && element != ElementType.BYTE);
    this.size = size;
    this.element = element;
    this.swapped = swapped;
    this.readOnly = segment.isReadOnly();
    this.start = segment.address();
    this.raw = MAY_BE_RAW && plain && uncloseable && segment.isNative();
    this.flat = raw || (RawMemory.IS_DIRECT && plain && array != null);
    this.rawStart = flat && array != null ? start + RawMemory.headerBytes(array) : start;
    this.whole = null;
    this.origin = 0;
  }

  /** All of an array; or with no array, the memory at an address. This makes no segment. */
  private Memory(@Nullable Object array, long address, long size, ElementType element) {
    this.isBare = true;
    this.booleans = null;
    this.uncloseable = true;
    this.staysOpen = true;
    this.confined = false;
    this.view = null;
    this.array = array;
    this.plain = true;
    this.size = size;
    this.element = element;
    this.swapped = false;
    this.readOnly = false;
    this.start = address;
    this.raw = array == null;
    this.flat = array == null || RawMemory.IS_DIRECT;
    this.rawStart = flat && array != null ? RawMemory.headerBytes(array) : address;
    this.whole = null;
    this.origin = 0;
  }

  private Memory(MemorySegment segment, ElementType element, ByteOrder order) {
    this(segment, null, segment.byteSize(), element, !order.equals(ByteOrder.nativeOrder()), false);
  }

  private Memory(MemorySegment segment, ElementType element) {
    this(segment, element, ByteOrder.nativeOrder());
  }

  private Memory(boolean[] booleans) {
    this(
        MemorySegment.ofArray(new byte[0]),
        booleans,
        booleans.length,
        ElementType.BOOLEAN,
        false,
        false);
  }

  /** A part or a view of another memory. {@code start} is that of the other, if this is a view. */
  private Memory(
      Memory whole,
      @Nullable MemorySegment segment,
      long start,
      @Nullable MemoryView view,
      long size,
      boolean isTail,
      long origin) {
    this.whole = isTail ? whole : null;
    this.origin = origin;
    this.segment = segment;
    this.isBare = whole.isBare;
    this.booleans = null;
    this.uncloseable = whole.uncloseable;
    this.staysOpen = whole.staysOpen;
    this.confined = whole.confined;
    this.view = view;
    this.array = whole.array;
    this.plain = !confined && view == null;
    this.size = size;
    this.element = whole.element;
    this.swapped = whole.swapped;
    this.readOnly = whole.readOnly;
    this.start = start;
    this.raw = whole.raw && view == null;
    this.flat = whole.flat && view == null;
    this.rawStart = start + whole.rawStart - whole.start;
  }

  /** Untyped bytes. */
  public static Memory of(MemorySegment segment) {
    return new Memory(segment, ElementType.BYTE);
  }

  /** Untyped bytes of the library's own arena, which it closes only when no transfer uses them. */
  public static Memory ofOwn(MemorySegment segment) {
    return new Memory(segment, null, segment.byteSize(), ElementType.BYTE, false, true);
  }

  /**
   * Works like {@link #ofOwn}, but no copy checks the arena. The caller must not close the arena
   * while any thread may be within the engine with this memory.
   */
  public static Memory ofUnchecked(MemorySegment segment) {
    return MAY_BE_RAW
        ? new Memory(null, segment.address(), segment.byteSize(), ElementType.BYTE)
        : ofOwn(segment);
  }

  /**
   * The memory behind a C pointer. Its end is unknown, and a datatype may reach before its start. A
   * negative pointer has no bytes of its own. A program gets one when it subtracts a datatype's
   * lower bound, which may be an address, from that of a buffer.
   */
  public static Memory at(long address) {
    return address >= 0
        ? new Memory(null, address, Long.MAX_VALUE - address, ElementType.BYTE)
        : new Memory(at(0), MemorySegment.NULL, 0, null, 0, true, address);
  }

  /** The address of a memory that {@link #at} made, and otherwise -1. */
  public long pointer() {
    return start + size == Long.MAX_VALUE && view == null ? start : -1;
  }

  /** All of a primitive array, a segment, or an NIO buffer whatever its position and limit. */
  public static Memory wrap(Object data) {
    ElementType element = ElementType.ofArray(data);
    return element == null || element == ElementType.BOOLEAN
        ? wrapOther(data)
        : new Memory(data, 0, (long) element.length(data) * element.size(), element);
  }

  @SuppressWarnings("IfChainToSwitch") // The JVM takes milliseconds to link a switch on types.
  private static Memory wrapOther(Object data) {
    if (data instanceof ByteBuffer buffer) {
      return new Memory(whole(buffer), ElementType.BYTE, buffer.order());
    }
    if (data instanceof DoubleBuffer buffer) {
      return new Memory(whole(buffer), ElementType.DOUBLE, buffer.order());
    }
    if (data instanceof FloatBuffer buffer) {
      return new Memory(whole(buffer), ElementType.FLOAT, buffer.order());
    }
    if (data instanceof LongBuffer buffer) {
      return new Memory(whole(buffer), ElementType.LONG, buffer.order());
    }
    if (data instanceof IntBuffer buffer) {
      return new Memory(whole(buffer), ElementType.INT, buffer.order());
    }
    if (data instanceof ShortBuffer buffer) {
      return new Memory(whole(buffer), ElementType.SHORT, buffer.order());
    }
    if (data instanceof CharBuffer buffer) {
      return new Memory(whole(buffer), ElementType.CHAR, buffer.order());
    }
    if (data instanceof MemorySegment segment) {
      return of(segment);
    }
    if (data instanceof boolean[] array) {
      return new Memory(array);
    }
    throw new CallException(
        ErrorClass.BUFFER,
        "the buffer is a "
            + data.getClass().getTypeName()
            + "; pass a one-dimensional array of a primitive type, an NIO buffer or a"
            + " MemorySegment");
  }

  private static MemorySegment whole(Buffer buffer) {
    try {
      return MemorySegment.ofBuffer(buffer.duplicate().clear());
    } catch (IllegalArgumentException wrapsText) {
      throw new CallException(
          ErrorClass.BUFFER, "the buffer is a view of a string; copy it into a char[]");
    }
  }

  /** The {@code length} bytes from {@code offset}, which must lie within it. */
  public Memory slice(long offset, long length) {
    if (!isSegment()) {
      return view(new Slice(this, offset), length);
    }
    long first = locate(offset, length);
    return new Memory(
        this, isBare ? null : stored().asSlice(offset, length), first, null, length, false, 0);
  }

  /**
   * All bytes from {@code offset} on. Unlike a {@link #slice}, it lets a datatype with negative
   * displacements reach back to the bytes before it.
   */
  public Memory tail(long offset) {
    if (whole != null) {
      return whole.tail(origin + offset);
    }
    Memory rest = slice(offset, size - offset);
    return new Memory(this, rest.segment, rest.start, rest.view, rest.size, true, offset);
  }

  /**
   * All that a datatype may reach from it: the memory of which it is a {@link #tail}, or itself.
   */
  public Memory whole() {
    return whole == null ? this : whole;
  }

  /** Where it begins in its {@link #whole}. */
  public long origin() {
    return origin;
  }

  /** The first {@code bytes} of a view, as a memory of their own. */
  public static Memory view(MemoryView view, long bytes) {
    return new Memory(view.memory(), null, view.memory().start, view, bytes, false, 0);
  }

  /** A slice of a memory that has no segment to slice. */
  private record Slice(Memory memory, long origin) implements MemoryView {
    @Override
    public long lowest(long bytes) {
      return origin;
    }

    @Override
    public long span(long bytes) {
      return bytes;
    }

    @Override
    public void pack(long position, Memory to, long toOffset, long length) {
      copy(memory, origin + position, to, toOffset, length);
    }

    @Override
    public void unpack(Memory from, long fromOffset, long position, long length) {
      copy(from, fromOffset, memory, origin + position, length);
    }
  }

  /** Copies bytes between any two memories. It does nothing if the arena of either is closed. */
  @SuppressWarnings("ReachabilityFenceUsage") // After an exception, nothing more is copied.
  public static void copy(Memory from, long fromOffset, Memory to, long toOffset, long length) {
    if (SANITIZED) {
      from.sanitize(fromOffset, length, false);
      to.sanitize(toOffset, length, true);
    }
    if (from.flat
        && to.flat
        && !to.readOnly
        && (fromOffset | toOffset | length) >= 0
        && length <= from.size - fromOffset
        && length <= to.size - toOffset) {
      RawMemory.copy(from, fromOffset, to, toOffset, length);
      Reference.reachabilityFence(from);
      Reference.reachabilityFence(to);
    } else if (length > 0) {
      copyOtherwise(from, fromOffset, to, toOffset, length);
    }
  }

  private static void copyOtherwise(
      Memory from, long fromOffset, Memory to, long toOffset, long length) {
    if (from.view != null) {
      from.view.pack(fromOffset, to, toOffset, length);
    } else if (to.view != null) {
      to.view.unpack(from, fromOffset, toOffset, length);
    } else {
      CheckedCopy.copy(from, fromOffset, to, toOffset, length);
    }
  }

  private void sanitize(long offset, long length, boolean write) {
    if (raw && length > 0) {
      AddressSanitizer.check(locate(offset, length), length, write);
    }
  }

  /** Ends a copy that failed: quietly if an arena was closed, and otherwise with its exception. */
  public static void dropIfClosed(
      IllegalStateException failure, Memory one, Memory other, boolean wasInterrupted) {
    if (one.isAlive() && other.isAlive()) {
      throw failure;
    }
    if (!wasInterrupted) {
      Thread.interrupted(); // the JVM interrupts a thread whose copy it stops for a closing arena
    }
  }

  /**
   * Whether its first {@code bytes} may overlap the first {@code otherBytes} of another memory. A
   * view counts as everything from its lowest byte to its highest. A view of a C pointer overlaps
   * nothing: buffers in C and Fortran often interleave, and the standard forbids them to overlap.
   */
  @SuppressWarnings("ReferenceEquality")
  public boolean mayOverlap(long bytes, Memory other, long otherBytes) {
    if (bytes == 0 || otherBytes == 0) {
      return false;
    }
    return (flat && other.flat)
        ? array == other.array && other.start - start < bytes && start - other.start < otherBytes
        : mayOverlapIndirectly(bytes, other, otherBytes);
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean mayOverlapIndirectly(long bytes, Memory other, long otherBytes) {
    if (isViewOfPointer() || other.isViewOfPointer()) {
      return false;
    }
    if (array != other.array) { // a read-only buffer hides its array
      return (readOnly || other.readOnly)
          && stored().asOverlappingSlice(other.stored()).isPresent();
    }
    long distance = other.lowest() - lowest();
    return distance < span(bytes) && -distance < other.span(otherBytes);
  }

  private boolean isViewOfPointer() {
    return view != null && (view.memory().pointer() >= 0 || view.memory().isViewOfPointer());
  }

  private long lowest() {
    if (view == null) {
      return start;
    }
    return view.memory().view == null ? start + view.lowest(size) : view.memory().lowest();
  }

  private long span(long bytes) {
    if (view == null) {
      return bytes;
    }
    return view.memory().view == null ? view.span(size) : view.memory().span(bytes);
  }

  /**
   * A quick check that it holds {@code count} usable elements. False means that the full check must
   * decide.
   */
  public boolean surelyHolds(long count, ElementType type) {
    return uncloseable
        && (element == type
            || (!swapped && (element == ElementType.BYTE || type == ElementType.BYTE)))
        && count == (int) count
        && count >= 0
        && count * type.size() <= size
        && (array != null || start >= FIRST_PAGE_BYTES || count == 0);
  }

  /** Whether it is {@linkplain #isFlat flat}, has elements of this type, and has so many bytes. */
  public boolean isFlatWith(ElementType type, long bytes) {
    return flat
        && element == type
        && !swapped
        && bytes <= size
        && (array != null || start >= FIRST_PAGE_BYTES || bytes == 0);
  }

  /** The size in bytes. */
  public long size() {
    return size;
  }

  /** The type of the elements; {@link ElementType#BYTE} may hold any type. */
  public ElementType element() {
    return element;
  }

  /** Whether it wraps an NIO buffer whose byte order is not the host's. */
  public boolean isSwapped() {
    return swapped;
  }

  /** Whether each copy turns its elements to or from the host's byte order. */
  boolean swapsElements() {
    return swapped && element != ElementType.BYTE;
  }

  public boolean isReadOnly() {
    return readOnly;
  }

  /**
   * Lets any thread copy it from now on. Returns false if its arena is closed, or confined to
   * another thread.
   */
  public boolean allowOtherThreads() {
    if (uncloseable) {
      return true;
    }
    if (!isAlive() || !stored().isAccessibleBy(Thread.currentThread())) {
      return false;
    }
    if (confined) {
      ArenaAlias.allow(stored());
    }
    return true;
  }

  /** False once the memory's arena is closed. */
  public boolean isAlive() {
    return uncloseable || isScopeAlive();
  }

  private boolean isScopeAlive() {
    return stored().scope().isAlive();
  }

  /** Whether the bytes lie side by side outside the heap, where the kernel may use them. */
  public boolean isDirect() {
    return raw || (isSegment() && stored().isNative() && isAlive());
  }

  /**
   * Whether a socket may use the bytes where they are. It may not those of a program's shared
   * arena, whose {@code close} would throw during the system call.
   */
  boolean suitsSockets() {
    return (staysOpen || confined) && isDirect();
  }

  /**
   * Whether its arena is confined. Other threads then reach it only through an {@link ArenaAlias},
   * which is costly.
   */
  public boolean isConfined() {
    return confined;
  }

  /** Whether the program cannot close its arena. */
  public boolean staysOpen() {
    return staysOpen;
  }

  /** Whether its arena is open, and no other thread can close it. */
  public boolean staysOpenInThisCall() {
    return staysOpen || isOpenToThisThreadAlone();
  }

  private boolean isOpenToThisThreadAlone() {
    return confined && stored().isAccessibleBy(Thread.currentThread()) && isAlive();
  }

  /**
   * Whether its bytes may be used by address through {@link RawMemory}, for as long as this object
   * is reachable.
   */
  public boolean isRaw() {
    return raw;
  }

  /**
   * Whether its bytes lie side by side, in the host's order, in an {@link #array} or in memory that
   * {@linkplain #isRaw is raw}. Native code may then use them, at the place that {@link #locate}
   * gives.
   */
  public boolean isFlat() {
    return flat;
  }

  /** The array that holds the bytes of a {@linkplain #isFlat flat} memory, or null if it is raw. */
  public @Nullable Object array() {
    return array;
  }

  /**
   * Checks a range, and returns its address if the memory is native, or else its offset in the
   * array.
   */
  public long locate(long offset, long length) {
    if ((offset | length) < 0 || length > size - offset) {
      throw outside(offset, length);
    }
    return start + offset;
  }

  private IndexOutOfBoundsException outside(long offset, long length) {
    return new IndexOutOfBoundsException(length + " bytes at " + offset + " of " + size);
  }

  /** Whether {@link #segment} has the same bytes, in the same order. */
  public boolean isSegment() {
    return view == null && booleans == null && !swapsElements();
  }

  /** The bytes as they are stored, for this thread's use. */
  public MemorySegment segment() {
    return confined && !stored().isAccessibleBy(Thread.currentThread())
        ? ArenaAlias.of(stored())
        : stored();
  }

  /** Threads that race here make segments that are equal, and immutable. */
  MemorySegment stored() {
    MemorySegment known = segment;
    if (known == null) {
      known = view != null ? view.memory().stored() : makeSegment();
      segment = known;
    }
    return known;
  }

  private MemorySegment makeSegment() {
    return array == null
        ? RawMemory.from(start).asSlice(0, size)
        : element.segmentOf(array).asSlice(start, size);
  }
}
