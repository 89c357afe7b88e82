package dev.muster.generator;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Writes {@code mpi.h} and {@code mpi_abi.h}. */
final class CHeader {
  /** The sets of constants that are enumerations in C, as C++ converts no int to one. */
  private static final List<String> ENUMERATIONS = List.of("cb_safety", "source_order");

  private CHeader() {}

  static String of(Tables tables, Abi abi, String version) {
    List<Constant> constants = tables.constants(abi);
    return Tables.resource(abi == Abi.MPICH ? "mpi.h.in" : "mpi_abi.h.in")
        .replace("@COMMON@\n", Tables.resource("common.h.in"))
        .replace("@VERSION@", version)
        .replace(
            "@CONSTANTS@",
            constants.stream()
                    .filter(constant -> !ENUMERATIONS.contains(constant.kind()))
                    .map(constant -> define(constant, abi))
                    .collect(joining())
                + ENUMERATIONS.stream()
                    .map(set -> enumeration(set, constants, abi))
                    .collect(joining()))
        .replace(
            "@FUNCTIONS@",
            tables.functions().stream()
                .filter(function -> function.isIn(abi))
                .map(function -> function.c("") + ";\n" + function.c("P") + ";")
                .collect(joining("\n")));
  }

  private static String define(Constant constant, Abi abi) {
    String value = constant.value(abi);
    String cast =
        constant
            .handle()
            .map(kind -> "(" + kind.c(false) + ")")
            .orElse(constant.kind().equals("offset") ? "(MPI_Offset)" : "");
    boolean bare = cast.isEmpty() && !value.startsWith("-");
    return "#define %s %s\n".formatted(constant.name(), bare ? value : "(" + cast + value + ")");
  }

  private static String enumeration(String set, List<Constant> constants, Abi abi) {
    return constants.stream()
        .filter(constant -> constant.kind().equals(set))
        .map(constant -> "  " + constant.name() + " = " + constant.value(abi))
        .collect(
            joining(",\n", "\ntypedef enum MPI_T_" + set + " {\n", "\n} MPI_T_" + set + ";\n"));
  }
}
