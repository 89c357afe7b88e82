package dev.muster.datatype;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The constructors of subarray and distributed-array datatypes, which describe a part of a
 * multi-dimensional array.
 */
public final class ArrayTypes {
  /** The block size that stands for the default of a distribution. */
  public static final int DEFAULT_BLOCK = -49767;

  /** How the indices of one dimension are spread over processes. */
  public enum Distribution {
    BLOCK,
    CYCLIC,
    NONE
  }

  private ArrayTypes() {}

  /** {@code MPI_Type_create_subarray}. If {@code rowMajor}, the last dimension is the fastest. */
  public static DerivedType subarray(
      long[] sizes, long[] subsizes, long[] starts, boolean rowMajor, Type element) {
    checkDimensions(sizes.length, subsizes.length, starts.length);
    List<Dimension> dimensions =
        IntStream.range(0, sizes.length)
            .mapToObj(i -> Dimension.subarray(sizes[i], starts[i], subsizes[i]))
            .toList();
    return create(rowMajor ? dimensions.reversed() : dimensions, element);
  }

  /** {@code MPI_Type_create_darray}. The grid of processes is row-major, whatever the array is. */
  public static DerivedType darray(
      int size,
      int rank,
      long[] sizes,
      Distribution[] distributions,
      long[] blocks,
      int[] processes,
      boolean rowMajor,
      Type element) {
    checkDimensions(sizes.length, distributions.length, blocks.length, processes.length);
    if (IntStream.of(processes).anyMatch(count -> count < 1)
        || IntStream.of(processes).asDoubleStream().reduce(1, (a, b) -> a * b) != size) {
      throw new CallException(
          ErrorClass.ARG,
          "the psizes " + Arrays.toString(processes) + " are no grid of the size " + size);
    }
    if (rank < 0 || rank >= size) {
      throw new CallException(
          ErrorClass.RANK, "rank " + rank + " is not in a grid of the size " + size);
    }
    List<Dimension> lastFirst = new ArrayList<>();
    for (int i = sizes.length - 1, rest = rank; i >= 0; rest /= processes[i], i--) {
      long block = blockSize(distributions[i], blocks[i], sizes[i], processes[i]);
      lastFirst.add(Dimension.cyclic(sizes[i], block, processes[i], rest % processes[i]));
    }
    return create(rowMajor ? lastFirst : lastFirst.reversed(), element);
  }

  private static void checkDimensions(int... lengths) {
    if (lengths[0] < 1) {
      throw new CallException(ErrorClass.ARG, "the array has no dimensions");
    }
    if (IntStream.of(lengths).anyMatch(length -> length != lengths[0])) {
      throw new CallException(
          ErrorClass.ARG,
          "the arrays have the lengths %s, and not one entry for each dimension"
              .formatted(Arrays.toString(lengths)));
    }
  }

  private static long blockSize(Distribution distribution, long given, long size, int processes) {
    long even = Math.ceilDiv(size, processes);
    if (distribution == Distribution.CYCLIC) {
      return given == DEFAULT_BLOCK ? 1 : given;
    }
    if (distribution == Distribution.BLOCK && (given == DEFAULT_BLOCK || given >= even)) {
      return given == DEFAULT_BLOCK ? even : given;
    }
    if (distribution == Distribution.NONE && processes == 1) {
      return size;
    }
    throw new CallException(
        ErrorClass.ARG,
        "distribution %s with darg %d does not spread %d elements over %d processes"
            .formatted(distribution, given, size, processes));
  }

  /**
   * The indices of one dimension that belong to the part. They are blocks of length {@code block},
   * {@code period} apart, from {@code start} up to {@code end}, which may cut the last block short.
   */
  private record Dimension(long size, long start, long block, long period, long end) {
    /** The consecutive indices of a subarray. */
    static Dimension subarray(long size, long start, long length) {
      if (size < 1 || start < 0 || length < 0 || start > size - length) {
        throw new CallException(
            ErrorClass.ARG,
            "a subsize of %d from the start %d does not lie within the size %d"
                .formatted(length, start, size));
      }
      return new Dimension(size, start, Math.max(1, length), size, start + length);
    }

    /** One process's indices in a block-cyclic distribution. */
    static Dimension cyclic(long size, long block, int processes, int process) {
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
  private static DerivedType create(List<Dimension> dimensions, Type element) {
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
    // A struct is made of bytes, but this type has the base type of its element.
    return new DerivedType(
            "part of an array of " + element, whole.layout(), element.base(), whole.depth())
        .inheritFrom(element)
        .builtBy(replace -> create(dimensions, replace.apply(element)));
  }
}
