package dev.muster.datatype;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.List;

/**
 * The constructor of subarray and distributed-array datatypes, which describe a part of a
 * multi-dimensional array.
 */
public final class ArrayTypes {
  private ArrayTypes() {}

  /**
   * The indices of one dimension that belong to the part. They are blocks of length {@code block},
   * {@code period} apart, from {@code start} up to {@code end}, which may cut the last block short.
   */
  public record Dimension(long size, long start, long block, long period, long end) {
    /** The consecutive indices of a subarray. */
    public static Dimension subarray(long size, long start, long length) {
      if (size < 1 || start < 0 || length < 0 || start > size - length) {
        throw new CallException(
            ErrorClass.ARG,
            "a subsize of %d from the start %d does not lie within the size %d"
                .formatted(length, start, size));
      }
      return new Dimension(size, start, Math.max(1, length), size, start + length);
    }

    /** One process's indices in a block-cyclic distribution. */
    public static Dimension cyclic(long size, long block, int processes, int process) {
      if (size < 1 || block < 1) {
        throw new CallException(
            ErrorClass.ARG,
            "a gsize of %d and a darg of %d are not both 1 or more".formatted(size, block));
      }
      return new Dimension(size, block * process, block, block * processes, size);
    }
  }

  /**
   * Builds the type, whose extent is that of the whole array. The fastest dimension comes first.
   */
  public static DerivedType create(List<Dimension> dimensions, Type element) {
    Type inner = element;
    DerivedType whole = TypeConstructors.dup(element);
    for (Dimension dimension : dimensions) {
      long reach = Math.max(0, dimension.end - dimension.start);
      long blocks = reach < dimension.block ? 0 : (reach - dimension.block) / dimension.period + 1;
      long rest = Math.max(0, reach - blocks * dimension.period);
      long extent = inner.extent();
      long all =
          TypeConstructors.checkingOverflow(() -> Math.multiplyExact(dimension.size, extent));
      Type[] pieces = {
        TypeConstructors.vector(blocks, dimension.block, dimension.period, inner), inner
      };
      long[] offsets = {
        dimension.start * extent, (dimension.start + blocks * dimension.period) * extent
      };
      DerivedType row = TypeConstructors.struct(new long[] {1, rest}, offsets, pieces);
      whole = TypeConstructors.resized(row, 0, all);
      inner = whole;
    }
    return whole.builtBy(replace -> create(dimensions, replace.apply(element)));
  }
}
