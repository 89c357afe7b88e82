package dev.muster.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes the symbols that a Fortran compiler would make of the members of a module: of Muster's
 * modules, and of those of MPICH and Intel MPI. So libmpifort needs no Fortran compiler, and serves
 * programs from several. {@code modules.h} has the functions and macros that are used here.
 */
final class FortranModuleSymbols {
  /** The specific procedures of MPI_Sizeof in the others' mpi_f08, with their answers. */
  private static final Map<String, Integer> F08_SIZES =
      sizes(
          "character=1 logical=4 xint8=1 xint16=2 xint32=4 xint64=8 xreal32=4 xreal64=8"
              + " xreal128=16 xcomplex32=8 xcomplex64=16 xcomplex128=32");

  /** Those in the others' module mpi. Each has a second form, for arrays. */
  private static final Map<String, Integer> MPI_SIZES =
      sizes("ch=1 ch1=1 l=4 l4=4 i=4 i1=1 i2=2 i4=4 i8=8 r=4 r4=4 d=8 r8=8 cx=8 cx8=8 cx16=16");

  private static final List<String> MODULES =
      List.of(
          "mpi",
          "mpi_base",
          "pmpi_base",
          "mpi_constants",
          "mpi_sizeofs",
          "mpi_f08",
          "pmpi_f08",
          "mpi_f08_types",
          "mpi_f08_callbacks",
          "mpi_f08_compile_constants",
          "mpi_f08_link_constants");

  private static final int HANDLE_BYTES = 4;
  private static final int STATUS_BYTES = 20;

  private final List<String> lines = new ArrayList<>();

  private FortranModuleSymbols() {}

  static String of(Tables tables) {
    FortranModuleSymbols symbols = new FortranModuleSymbols();
    MODULES.forEach(module -> symbols.alias("module_marker", '"' + module + "._\""));
    for (Kind kind : Kind.handles()) {
      symbols.handleType(lower(kind.c(false)));
      symbols.alias("same", "\"muster_same_" + lower(kind.javaClass()) + "_\"");
      symbols.alias("differ", "\"muster_differ_" + lower(kind.javaClass()) + "_\"");
    }
    symbols.handleType("mpix_stream");
    symbols.derivedType("mpi_status", STATUS_BYTES);
    symbols.handleConversions();
    symbols.sizeOf();
    tables.constants().stream()
        .filter(constant -> constant.isInFortran() && constant.handle().isPresent())
        .forEach(symbols::constant);
    return "#include \"modules.h\"\n\n" + String.join(";\n", symbols.lines) + ";\n";
  }

  private void handleType(String type) {
    derivedType(type, HANDLE_BYTES);
    String kind = type.substring(type.indexOf('_') + 1);
    comparison("same", "mpi_constants", kind + "eq");
    comparison("differ", "mpi_constants", kind + "neq");
    for (String form : List.of("_eq", "_f08_eq_f", "_f_eq_f08")) {
      comparison("same", "mpi_f08_types", type + form);
    }
    for (String form : List.of("_neq", "_f08_neq_f", "_f_neq_f08", "_f08_ne_f", "_f_ne_f08")) {
      comparison("differ", "mpi_f08_types", type + form);
    }
  }

  private void comparison(String function, String module, String member) {
    alias(function, gfortranName(module, member));
    alias("intel_" + function, intelName(module, member));
  }

  private void derivedType(String type, int bytes) {
    String capitalised = "M" + type.substring(1);
    for (String module : List.of("mpi", "mpi_f08", "mpi_constants", "mpi_f08_types")) {
      int hash = gfortranHash(module + "_" + capitalised);
      lines.add("DERIVED_TYPE(%s, %s, %d, %d)".formatted(module, capitalised, bytes, hash));
    }
  }

  /** Returns the number by which gfortran's select type and same_type_as know a type. */
  private static int gfortranHash(String name) {
    int sdbm = name.chars().reduce(0, (hash, letter) -> (hash << 6) + (hash << 16) - hash + letter);
    return Integer.remainderUnsigned(sdbm, 100_000_000);
  }

  private void handleConversions() {
    for (Kind kind : Kind.handles()) {
      for (String prefix : List.of("mpi_", "pmpi_")) {
        for (String direction : List.of("_c2f", "_f2c")) {
          alias(
              "convert_handle",
              intelName("mpi_f08_types", prefix + lower(kind.name()) + direction));
        }
      }
    }
  }

  private void sizeOf() {
    F08_SIZES.forEach((name, bytes) -> sizeOf("mpi_f08_types", name, bytes));
    MPI_SIZES.forEach(
        (name, bytes) -> {
          sizeOf("mpi_sizeofs", name, bytes);
          sizeOf("mpi_sizeofs", name + "v", bytes);
        });
    for (FortranModule.Size size : FortranModule.SIZES) {
      alias("sizeof_" + size.bytes(), "\"muster_sizeof_" + size.name() + "_\"");
      alias("sizeof_" + size.bytes(), "\"muster_sizeof_" + size.name() + "_f08_\"");
    }
  }

  private void sizeOf(String module, String name, int bytes) {
    alias("sizeof_" + bytes, gfortranName(module, "mpi_sizeof_" + name));
    alias("sizeof_" + bytes, intelName(module, "mpi_sizeof_" + name));
  }

  /** A program may refer to a named constant of a derived type as it does to a variable. */
  private void constant(Constant constant) {
    String member = lower(constant.name());
    for (String module : List.of("mpi_f08", "mpi_f08_compile_constants")) {
      for (String symbol : List.of(gfortranName(module, member), intelName(module, member))) {
        lines.add("CONSTANT(%s, %d)".formatted(symbol, constant.fortranValue()));
      }
    }
  }

  private void alias(String function, String symbol) {
    lines.add("ALIAS(%s, %s)".formatted(function, symbol));
  }

  private static String gfortranName(String module, String member) {
    return "GFORTRAN_NAME(\"%s\", \"%s\")".formatted(module, member);
  }

  private static String intelName(String module, String member) {
    return "INTEL_NAME(\"%s\", \"%s\")".formatted(module, member);
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  private static Map<String, Integer> sizes(String pairs) {
    Map<String, Integer> sizes = new TreeMap<>();
    for (String pair : pairs.split(" ", -1)) {
      int equals = pair.indexOf('=');
      sizes.put(pair.substring(0, equals), Integer.valueOf(pair.substring(equals + 1)));
    }
    return sizes;
  }
}
