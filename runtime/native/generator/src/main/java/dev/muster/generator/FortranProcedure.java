package dev.muster.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * One of the specific procedures by which Fortran calls a function.
 *
 * @param f08 whether it has the arguments of {@code mpi_f08}, and not those of {@code mpif.h}
 */
record FortranProcedure(Function function, boolean f08, Passing passing) {
  /** How a procedure is given its buffers. */
  enum Passing {
    ADDRESS,
    /** The standard's descriptor, which Muster's modules pass to a call that keeps its buffer. */
    C_DESCRIPTOR,
    /** The compiler's own descriptor, which the mpi_f08 of MPICH and Intel MPI always passes. */
    COMPILER_DESCRIPTOR
  }

  /** A large-count form is in Fortran only if it has a parameter of one of these kinds. */
  private static final Set<Kind> DISTINGUISHING =
      Set.of(Kind.COUNT, Kind.DISPLACEMENT, Kind.LARGE, Kind.CALLBACK);

  /** Returns every procedure that libmpifort has for a function. */
  static List<FortranProcedure> of(Function function) {
    if (function.flags().contains("+nofortran")
        || (function.isLarge()
            && function.parameters().stream()
                .noneMatch(one -> DISTINGUISHING.contains(one.kind())))) {
      return List.of();
    }
    List<FortranProcedure> all = new ArrayList<>();
    for (boolean f08 : function.isLarge() ? List.of(true) : List.of(false, true)) {
      FortranProcedure plain = new FortranProcedure(function, f08, Passing.ADDRESS);
      all.add(plain);
      if (plain.keepsBuffer() && plain.isStandard()) {
        all.add(new FortranProcedure(function, f08, Passing.C_DESCRIPTOR));
      }
      if (f08 && plain.hasBuffer()) {
        all.add(new FortranProcedure(function, true, Passing.COMPILER_DESCRIPTOR));
      }
    }
    return all;
  }

  boolean isStandard() {
    return function.name().startsWith("MPI_");
  }

  boolean has(Kind kind) {
    return function.parameters().stream().anyMatch(one -> one.kind() == kind);
  }

  private boolean hasBuffer() {
    return has(Kind.DATA) || has(Kind.BUFFER);
  }

  /**
   * Whether the library uses a buffer after the call, so that Fortran must pass an array section in
   * place. For other functions the compiler may pass a copy that lasts only as long as the call.
   */
  boolean keepsBuffer() {
    return hasBuffer()
        && (function.flags().contains("+kept")
            || function.parameters().getLast().kind().c(false).equals("MPI_Request"));
  }

  /**
   * Whether the function has a count of 64 bits, of which MPICH's {@code mpif.h} reads only 32, so
   * that its programs may pass a default integer.
   */
  boolean isPartitioned() {
    return function.name().matches("MPI_P(send|recv)_init");
  }

  boolean takes(Parameter parameter) {
    return parameter.kind().isInFortran()
        && !(function.name().equals("MPI_Info_create_env") && parameter.kind() != Kind.INFO);
  }

  List<Parameter> parameters() {
    return function.parameters().stream().filter(this::takes).toList();
  }

  /** Returns the C type of a parameter's value, as Fortran stores it. */
  String storedType(Parameter parameter) {
    Kind kind = parameter.kind();
    return !f08 && isPartitioned() && kind == Kind.LARGE ? "int" : kind.c(function.isLarge());
  }

  /** Returns the name by which a program calls it. Fortran cannot overload on a callback's type. */
  String genericName() {
    return function.isLarge() && !has(Kind.CALLBACK) ? stem() : function.name();
  }

  /** Returns the name that the standard gives it, in its chapter on profiling Fortran. */
  String specificName() {
    return function.name()
        + (passing == Passing.ADDRESS ? (f08 ? "_f08" : "") : (f08 ? "_f08ts" : "_fts"));
  }

  private String stem() {
    return function.name().replaceFirst("_c$", "");
  }

  /** Returns the names under which a program calls it, and a profiler may replace it. */
  List<String> symbols() {
    String lower = specificName().toLowerCase(Locale.ROOT);
    if (passing == Passing.C_DESCRIPTOR) {
      return List.of(specificName());
    }
    if (f08) {
      // MPICH before 4.2 has other names for the large-count forms.
      return function.isLarge()
          ? List.of(lower + "_", lower.replace("_c_f08", "_f08") + "_large_")
          : List.of(lower + "_");
    }
    return (has(Kind.ADDRESS) ? List.of(lower, lower + "_cptr") : List.of(lower))
        .stream()
            .flatMap(
                name ->
                    List.of(name, name + "_", name + "__", name.toUpperCase(Locale.ROOT)).stream())
            .toList();
  }

  /** Returns the names by which a profiler calls it. MPICH's mpi_f08 begins them with pmpir. */
  List<String> profilingSymbols() {
    List<String> names = new ArrayList<>();
    for (String symbol : symbols()) {
      names.add((symbol.startsWith("M") ? "P" : "p") + symbol);
      if (f08 && passing != Passing.C_DESCRIPTOR) {
        names.add("p" + symbol.replaceFirst("_", "r_"));
      }
    }
    return names;
  }
}
