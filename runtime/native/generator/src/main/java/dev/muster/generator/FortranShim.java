package dev.muster.generator;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Writes the C functions that Fortran calls. Each converts its arguments and calls the C binding.
 */
final class FortranShim {
  private final List<String> formals = new ArrayList<>();
  private final List<String> lengths = new ArrayList<>();
  private final StringBuilder before = new StringBuilder();
  private final StringBuilder after = new StringBuilder();
  private final boolean f08;
  private final boolean descriptors;

  private FortranShim(boolean f08, boolean descriptors) {
    this.f08 = f08;
    this.descriptors = descriptors;
  }

  static String of(Tables tables) {
    StringBuilder all = new StringBuilder("#include \"fortran.h\"\n\n");
    for (Function function : tables.functions()) {
      if (function.isInFortran()) {
        all.append(define(function));
      } else if (!function.isLarge() && !function.name().startsWith("MPI_T_")) {
        String name = function.name();
        all.append(
            "UNSUPPORTED(%s, \"%s\", \"%s\");\n"
                .formatted(name, name.toLowerCase(Locale.ROOT), name.toUpperCase(Locale.ROOT)));
      }
    }
    for (Kind handle : Kind.handles()) {
      all.append("COMPARISONS(%s)\n".formatted(handle.javaClass().toLowerCase(Locale.ROOT)));
    }
    FortranModule.SIZES.forEach(
        size -> all.append("SIZEOF(%s, %d)\n".formatted(size.name(), size.bytes())));
    return all.toString();
  }

  private static String define(Function function) {
    String lower = function.name().toLowerCase(Locale.ROOT);
    String base = "f_" + lower;
    boolean differs = function.parameters().stream().anyMatch(one -> one.kind() == Kind.DETACHED);
    boolean givesAddress =
        function.parameters().stream().anyMatch(one -> one.kind() == Kind.ADDRESS);
    String f08Name = differs ? base + "_f08" : base;
    return new FortranShim(false, false).body(function, base)
        + (differs ? new FortranShim(true, false).body(function, f08Name) : "")
        + "NAMES(%s, \"%s\", \"%s\");\n"
            .formatted(base, lower, function.name().toUpperCase(Locale.ROOT))
        + (givesAddress ? "PROFILED(%s, \"%s_cptr_\");\n".formatted(base, lower) : "")
        + "PROFILED(%s, \"%s_f08_\");\n\n".formatted(f08Name, lower)
        + (function.keepsBuffer() ? defineWithDescriptors(function, base + "_ts") : "");
  }

  /**
   * These functions have names of their own, so that a plain address is never read as a descriptor.
   */
  private static String defineWithDescriptors(Function function, String name) {
    return new FortranShim(false, true).body(function, name)
        + "DESCRIPTOR_NAMES(%s, \"%s\");\n\n".formatted(name, function.name());
  }

  private String body(Function function, String name) {
    String arguments = function.parameters().stream().map(this::argument).collect(joining(", "));
    formals.add("MPI_Fint *ierror");
    formals.addAll(lengths);
    return """
        static void %s(%s) {
        %s  FROM_FORTRAN(%s(%s));
        %s}
        """
        .formatted(name, String.join(", ", formals), before, function.name(), arguments, after);
  }

  /** Adds a formal parameter, and returns the argument for the C binding. */
  private String argument(Parameter parameter) {
    Kind kind = parameter.kind();
    String name = parameter.name();
    if (!kind.isInFortran()) {
      return "NULL";
    }
    formals.add("void *" + name);
    if (kind.isText()) {
      lengths.add("hidden_length " + name + "_length");
      return text(parameter);
    }
    return switch (kind) {
      case DATA, BUFFER -> (descriptors ? "fortran_array(" : "fortran_buffer(") + name + ")";
      case STATUS -> "fortran_status(" + name + ")";
      case WEIGHT -> "fortran_weights(" + name + ")";
      case ERRCODE -> "fortran_errcodes(" + name + ")";
      case CALLBACK -> "(" + parameter.type() + " *)" + name;
      case DETACHED -> f08 ? name : "&(void *){NULL}";
      case INDEX -> {
        after.append(
            "  if (code == MPI_SUCCESS || code == MPI_ERR_IN_STATUS) count_from_one(%s, %s);\n"
                .formatted(name, parameter.isArray() ? "*(int *)outcount" : "1"));
        yield name;
      }
      case FILE -> file(parameter);
      default -> parameter.isValue() ? value(kind, name) : name;
    };
  }

  private static String value(Kind kind, String name) {
    return switch (kind) {
      case POINTER -> "*(void **)" + name;
      case OLDPOINTER -> "(void *)(MPI_Aint)*(MPI_Fint *)" + name;
      case OLDAINT -> "*(MPI_Fint *)" + name;
      default -> "*(" + kind.c(false) + " *)" + name;
    };
  }

  private String file(Parameter parameter) {
    String name = parameter.name();
    String converted = "MPI_File_f2c(*(MPI_Fint *)" + name + ")";
    if (parameter.isValue()) {
      return converted;
    }
    before.append("  MPI_File c_%s = %s;\n".formatted(name, converted));
    after.append("  *(MPI_Fint *)%1$s = MPI_File_c2f(c_%1$s);\n".formatted(name));
    return "&c_" + name;
  }

  private String text(Parameter parameter) {
    String name = parameter.name();
    if (parameter.shape() == Parameter.Shape.WRITTEN) {
      before.append("  char c_%s[LONGEST_TEXT] = UNWRITTEN;\n".formatted(name));
      after.append("  pad(%1$s, %1$s_length, c_%1$s);\n".formatted(name));
      return "c_" + name;
    }
    String conversion =
        switch (parameter.kind()) {
          case COMMAND -> "trim_each(%1$s, %1$s_length, AT_ROOT ? *(int *)count : 0)";
          case STRINGS -> "trim_lists(%1$s, %1$s_length, AT_ROOT ? *(int *)count : 0)";
          default ->
              parameter.isArray()
                  ? "trim_list(%1$s, %1$s_length, AT_ROOT)"
                  : "trim(%1$s, %1$s_length)";
        };
    before.append("  void *c_" + name + " = " + conversion.replace("%1$s", name) + ";\n");
    after.append("  free(c_%s);\n".formatted(name));
    return "c_" + name;
  }
}
