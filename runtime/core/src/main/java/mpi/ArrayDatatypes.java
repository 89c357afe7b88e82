package mpi;

import dev.muster.check.Arguments;
import dev.muster.datatype.ArrayTypes;
import dev.muster.datatype.ArrayTypes.Distribution;
import dev.muster.datatype.DerivedType;
import dev.muster.datatype.Type;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.Arrays;

/** Translates the arguments of the datatypes that describe a part of an array. */
final class ArrayDatatypes {
  private ArrayDatatypes() {}

  static DerivedType subarray(int[] sizes, int[] subsizes, int[] starts, int order, Type element) {
    return ArrayTypes.subarray(
        longs("sizes", sizes),
        longs("subsizes", subsizes),
        longs("starts", starts),
        isRowMajor(order),
        element);
  }

  static DerivedType darray(
      int size,
      int rank,
      int[] gsizes,
      int[] distribs,
      int[] dargs,
      int[] psizes,
      int order,
      Type element) {
    return ArrayTypes.darray(
        size,
        rank,
        longs("gsizes", gsizes),
        Arrays.stream(Arguments.given("distribs", distribs))
            .mapToObj(ArrayDatatypes::distribution)
            .toArray(Distribution[]::new),
        Arrays.stream(Arguments.given("dargs", dargs))
            .mapToLong(darg -> darg == MPI.DISTRIBUTE_DFLT_DARG ? ArrayTypes.DEFAULT_BLOCK : darg)
            .toArray(),
        Arguments.given("psizes", psizes),
        isRowMajor(order),
        element);
  }

  private static Distribution distribution(int constant) {
    return switch (constant) {
      case MPI.DISTRIBUTE_BLOCK -> Distribution.BLOCK;
      case MPI.DISTRIBUTE_CYCLIC -> Distribution.CYCLIC;
      case MPI.DISTRIBUTE_NONE -> Distribution.NONE;
      default ->
          throw new CallException(
              ErrorClass.ARG,
              "distribution "
                  + constant
                  + " is not DISTRIBUTE_BLOCK, DISTRIBUTE_CYCLIC or DISTRIBUTE_NONE");
    };
  }

  private static long[] longs(String name, int[] values) {
    return Arrays.stream(Arguments.given(name, values)).asLongStream().toArray();
  }

  private static boolean isRowMajor(int order) {
    if (order != MPI.ORDER_C && order != MPI.ORDER_FORTRAN) {
      throw new CallException(
          ErrorClass.ARG, "order " + order + " is not ORDER_C or ORDER_FORTRAN");
    }
    return order == MPI.ORDER_C;
  }
}
