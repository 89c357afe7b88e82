package dev.muster.datatype;

import dev.muster.datatype.layout.HasLayout;
import org.jspecify.annotations.Nullable;

/** A datatype. All sizes and bounds are in bytes, and {@code toString} names it for messages. */
public sealed interface Type extends HasLayout
    permits Primitive, CompoundType, NativeType, AliasType, External32Type, DerivedType {

  /** The packed size of one element. */
  default long bytes() {
    return layout().bytes();
  }

  default long lowerBound() {
    return layout().bounds().lower();
  }

  /** The distance from one element to the next. */
  default long extent() {
    return layout().extent();
  }

  /** The offset of an element's first byte of data. */
  default long trueLowerBound() {
    return layout().bounds().first();
  }

  /** The distance from an element's first byte of data to just past its last. */
  default long trueExtent() {
    return layout().bounds().end() - layout().bounds().first();
  }

  /**
   * The element type of the Java arrays that it describes. A struct has {@code BYTE}, which fits
   * any array.
   */
  Primitive base();

  /** The one predefined type that it is made of, or null if there are several, or none. */
  default @Nullable Type basicType() {
    return (Type) layout().basicType();
  }

  /**
   * A hash of the type signature of the first {@code bytes} packed bytes of a buffer of this type.
   * Equal signatures have equal hashes, however their types were built.
   */
  default long signature(long bytes) {
    return layout().signatureHash(bytes);
  }

  /**
   * How many basic elements the first {@code bytes} packed bytes hold, as {@code MPI_Get_elements}
   * counts them. It is -1 if the last is incomplete.
   */
  default long basicElementsIn(long bytes) {
    long values = layout().basicElementsIn(bytes);
    return bytes == 0 || layout().basicElementsIn(bytes - 1) < values ? values : -1;
  }

  /** Whether it is made of {@code BYTE} or {@code PACKED} alone, and so matches any data. */
  default boolean isUntyped() {
    return basicType() == Primitive.BYTE || basicType() == CompoundType.PACKED;
  }

  /** Whether its data means the same in a {@code ByteBuffer} of either byte order. */
  default boolean ignoresByteOrder() {
    return bytes() == 1;
  }
}
