package dev.muster.abi.info;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The calls that describe the ABI. The library has a Fortran binding of its own, so Fortran's types
 * count as set from the start, and a program cannot set them.
 */
public final class AbiCalls {
  private static final int LOGICAL_SIZE = 4;

  private static final List<String> OPTIONAL_TYPES =
      List.of(
          "logical1",
          "logical2",
          "logical4",
          "logical8",
          "logical16",
          "integer1",
          "integer2",
          "integer4",
          "integer8",
          "integer16",
          "real2",
          "real4",
          "real8",
          "real16",
          "complex4",
          "complex8",
          "complex16",
          "complex32",
          "double_complex");

  private AbiCalls() {}

  public static Info abiGetInfo() {
    Map<String, String> sizes = new LinkedHashMap<>();
    for (String type : List.of("aint", "count", "offset")) {
      sizes.put("mpi_" + type + "_size", Integer.toString(Long.BYTES));
    }
    return Info.of(sizes);
  }

  public static Info abiGetFortranInfo() {
    Map<String, String> types = new LinkedHashMap<>();
    types.put("mpi_logical_size", Integer.toString(LOGICAL_SIZE));
    types.put("mpi_integer_size", Integer.toString(Integer.BYTES));
    types.put("mpi_real_size", Integer.toString(Float.BYTES));
    types.put("mpi_double_precision_size", Integer.toString(Double.BYTES));
    for (String type : OPTIONAL_TYPES) {
      types.put("mpi_" + type + "_supported", "true");
    }
    return Info.of(types);
  }

  @SuppressWarnings("DoNotCallSuggester") // the generated entry calls it
  public static void abiSetFortranInfo() {
    throw new CallException(
        ErrorClass.ABI, "Fortran's types are set already; MPI_Abi_get_fortran_info describes them");
  }

  public static boolean abiGetFortranBooleans(
      int logicalSize, IntegerPointer logicalTrue, IntegerPointer logicalFalse) {
    if (logicalSize != LOGICAL_SIZE) {
      throw new CallException(
          ErrorClass.ABI,
          "logical_size is " + logicalSize + ", but MPI_LOGICAL has " + LOGICAL_SIZE + " bytes");
    }
    logicalTrue.set(true);
    logicalFalse.set(false);
    return true;
  }

  @SuppressWarnings("DoNotCallSuggester") // the generated entry calls it
  public static void abiSetFortranBooleans() {
    throw new CallException(
        ErrorClass.ABI,
        "Fortran's booleans are set already; MPI_Abi_get_fortran_booleans gives them");
  }
}
