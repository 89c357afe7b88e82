package dev.muster.generator;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;

/**
 * Writes the C functions that Fortran calls. Each converts its arguments and calls the C binding.
 */
final class FortranShim {
  /** callbacks.c wraps the callbacks of these functions. Java calls the others' itself. */
  private static final Set<String> WRAPPED =
      Set.of(
          "MPI_Op_create",
          "MPI_Op_create_c",
          "MPI_Grequest_start",
          "MPI_Register_datarep",
          "MPI_Register_datarep_c");

  /** The parameters that give the room in a string, and get the room that it needs. */
  private static final Set<String> CAPACITIES = Set.of("buflen", "pset_len");

  private final List<String> formals = new ArrayList<>();
  private final List<String> lengths = new ArrayList<>();
  private final StringBuilder before = new StringBuilder();
  private final StringBuilder after = new StringBuilder();
  private final FortranProcedure procedure;
  private final Function function;

  private FortranShim(FortranProcedure procedure) {
    this.procedure = procedure;
    this.function = procedure.function();
  }

  /** Procedures that convert their arguments alike share one C function. */
  static String of(Tables tables) {
    StringBuilder all = new StringBuilder("#include \"fortran.h\"\n");
    tables.functions().stream()
        .flatMap(function -> FortranProcedure.of(function).stream())
        .collect(groupingBy(one -> new FortranShim(one).definition(), LinkedHashMap::new, toList()))
        .forEach(
            (definition, procedures) -> {
              String name = "f_" + procedures.getFirst().symbols().getFirst();
              all.append("\nstatic void ").append(name).append(definition);
              procedures.forEach(procedure -> all.append(aliases(name, procedure)));
            });
    return all.toString();
  }

  private static String aliases(String name, FortranProcedure procedure) {
    return procedure.symbols().stream()
            .map(symbol -> "ALIAS(%s, \"%s\", weak);\n".formatted(name, symbol))
            .collect(joining())
        + procedure.profilingSymbols().stream()
            .map(symbol -> "ALIAS(%s, \"%s\");\n".formatted(name, symbol))
            .collect(joining());
  }

  /** Returns the part of the C function that follows its name. */
  private String definition() {
    String arguments = function.parameters().stream().map(this::argument).collect(joining(", "));
    formals.add("MPI_Fint *ierror");
    formals.addAll(lengths);
    String call =
        WRAPPED.contains(function.name())
            ? "fortran_%s(%d, %s)".formatted(function.name(), procedure.f08() ? 1 : 0, arguments)
            : "%s(%s)".formatted(function.name(), arguments);
    return """
        (%s) {
        %s  FROM_FORTRAN(%s);
        %s}
        """
        .formatted(String.join(", ", formals), before, call, after);
  }

  /** Adds a formal parameter, and returns the argument for the C binding. */
  private String argument(Parameter parameter) {
    Kind kind = parameter.kind();
    String name = parameter.name();
    if (!procedure.takes(parameter)) {
      return "0";
    }
    formals.add("void *" + name);
    if (kind.isText()) {
      lengths.add("hidden_length " + name + "_length");
      return text(parameter);
    }
    if (CAPACITIES.contains(name)) {
      return capacity(name);
    }
    return switch (kind) {
      case DATA, BUFFER -> buffer(name);
      case STATUS -> "fortran_status(" + name + ")";
      case WEIGHT -> "fortran_weights(" + name + ")";
      case ERRCODE -> parameter.isArray() ? "fortran_errcodes(" + name + ")" : plain(parameter);
      case CALLBACK -> "(" + parameter.type() + " *)" + name;
      case DETACHED -> procedure.f08() ? name : "&(void *){NULL}";
      case INDEX -> index(parameter);
      case BOOL -> logical(parameter);
      case FILE -> file(parameter);
      default -> plain(parameter);
    };
  }

  private String plain(Parameter parameter) {
    String name = parameter.name();
    if (!parameter.isValue()) {
      return name;
    }
    return switch (parameter.kind()) {
      case POINTER -> WRAPPED.contains(function.name()) ? name : "*(void **)" + name;
      case OLDPOINTER -> "(void *)(MPI_Aint)*(MPI_Fint *)" + name;
      case OLDAINT -> "*(MPI_Fint *)" + name;
      default -> "*(" + procedure.storedType(parameter) + " *)" + name;
    };
  }

  private String buffer(String name) {
    return switch (procedure.passing()) {
      case ADDRESS ->
          procedure.specificName().equals("MPI_Free_mem_f08")
              ? "memory_to_free(" + name + ")"
              : "fortran_buffer(" + name + ")";
      case C_DESCRIPTOR -> "fortran_array(" + name + ")";
      case COMPILER_DESCRIPTOR -> {
        // Such a function moves no elements, and only needs to know the memory by its address.
        if (!procedure.has(Kind.TYPE) && !procedure.keepsBuffer()) {
          yield "compiler_array_start(" + name + ")";
        }
        before.append("  struct descriptor c_%s;\n".formatted(name));
        yield "compiler_array(%1$s, &c_%1$s)".formatted(name);
      }
    };
  }

  /** A call that fails may or may not have found its indices. */
  private String index(Parameter parameter) {
    String name = parameter.name();
    before.append(
        "  *(int *)%s = MPI_UNDEFINED;\n".formatted(parameter.isArray() ? "outcount" : name));
    after.append(
        "  count_from_one(%s, %s);\n"
            .formatted(name, parameter.isArray() ? "*(int *)outcount" : "1"));
    return name;
  }

  private String logical(Parameter parameter) {
    String name = parameter.name();
    if (parameter.shape() != Parameter.Shape.ARRAY) {
      return parameter.isValue() ? "fortran_logical(" + name + ")" : name;
    }
    String count = name.equals("remain_dims") ? "cartesian_dimensions(comm)" : "*(int *)ndims";
    before.append("  int *c_%1$s = fortran_logicals(%1$s, %2$s);\n".formatted(name, count));
    after.append("  free(c_%s);\n".formatted(name));
    return "c_" + name;
  }

  private String capacity(String name) {
    before.append("  int c_%1$s = text_capacity(*(int *)%1$s);\n".formatted(name));
    after.append(
        "  if (c_%1$s != text_capacity(*(int *)%1$s)) *(int *)%1$s = c_%1$s - 1;\n"
            .formatted(name));
    return "&c_" + name;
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
          case COMMAND -> "trim_each(%1$s, %1$s_length, AT_ROOT ? *(int *)count : 0, %2$d)";
          case STRINGS -> "trim_lists(%1$s, %1$s_length, AT_ROOT ? *(int *)count : 0, %2$d)";
          default ->
              parameter.isArray()
                  ? "trim_list(%1$s, %1$s_length, AT_ROOT, %2$d)"
                  : "trim(%1$s, %1$s_length)";
        };
    before.append(
        "  void *c_"
            + name
            + " = "
            + conversion.replace("%1$s", name).replace("%2$d", procedure.f08() ? "1" : "0")
            + ";\n");
    after.append("  free(c_%s);\n".formatted(name));
    return "c_" + name;
  }
}
