package dev.muster.generator;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.muster.generator.FortranProcedure.Passing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes {@code mpif.h} and the sources of the modules. The modules have only declarations, so any
 * compiler can compile them, and none needs a library of its own.
 */
final class FortranModule {
  /** A type that MPI_Sizeof knows. */
  record Size(String name, String type, int bytes) {}

  static final List<Size> SIZES =
      List.of(
          new Size("i1", "integer(kind=1)", 1),
          new Size("i2", "integer(kind=2)", 2),
          new Size("i4", "integer(kind=4)", 4),
          new Size("i8", "integer(kind=8)", 8),
          new Size("r4", "real(kind=4)", 4),
          new Size("r8", "real(kind=8)", 8),
          new Size("c8", "complex(kind=4)", 8),
          new Size("c16", "complex(kind=8)", 16),
          new Size("l4", "logical(kind=4)", 4),
          new Size("ch", "character(len=*)", 1));

  /** Each compiler reads one of these, and takes the others for comments. */
  private static final List<String> ANY_TYPE =
      List.of(
          "!GCC$ ATTRIBUTES NO_ARG_CHECK :: ",
          "!DEC$ ATTRIBUTES NO_ARG_CHECK :: ",
          "!DIR$ IGNORE_TKR ");

  private final boolean f08;

  /**
   * Whether a call that {@linkplain FortranProcedure#keepsBuffer keeps its buffer} takes a
   * descriptor.
   */
  private final boolean descriptors;

  private FortranModule(boolean f08, boolean descriptors) {
    this.f08 = f08;
    this.descriptors = descriptors;
  }

  /**
   * The header is valid in fixed form and in free form: no line is continued or passes column 72.
   */
  static String header(Tables tables) {
    return new FortranModule(false, false).fill("mpif.h.in", tables);
  }

  static String mpi(Tables tables, boolean descriptors) {
    return new FortranModule(false, descriptors).fill("mpi.f90.in", tables);
  }

  static String f08(Tables tables, boolean descriptors) {
    return new FortranModule(true, descriptors).fill("mpi_f08.f90.in", tables);
  }

  private String fill(String template, Tables tables) {
    return Tables.resource(template)
        .replace("@TYPES@", Tables.resource("types.f90.in"))
        .replace("@HANDLES@", Kind.handles().stream().map(FortranModule::handle).collect(joining()))
        .replace("@COMMON@", Tables.resource("common.f.in"))
        .replace("@DESCRIPTORS@", String.valueOf(descriptors))
        .replace(
            "@CONSTANTS@",
            tables.constants().stream()
                .filter(Constant::isInFortran)
                .map(this::constant)
                .collect(joining()))
        .replace("@SIZEOF@", SIZES.stream().map(this::sizeOf).collect(joining()))
        .replace("@FUNCTIONS@", interfaces(tables) + otherInterfaces() + syncReg());
  }

  private String interfaces(Tables tables) {
    StringBuilder all = new StringBuilder();
    tables.functions().stream()
        .flatMap(function -> FortranProcedure.of(function).stream())
        .filter(this::declares)
        .collect(groupingBy(FortranProcedure::genericName, LinkedHashMap::new, toList()))
        .forEach(
            (name, specifics) -> {
              for (String prefix : List.of("", "P")) {
                all.append("  interface ").append(specifics.getFirst().f08() ? prefix + name : "");
                specifics.forEach(one -> all.append(subroutine(one, prefix)));
                all.append("\n  end interface\n");
              }
            });
    return all.toString();
  }

  /** The module mpi calls mpi_f08's partitioned procedures, which read all 64 bits of a count. */
  private boolean declares(FortranProcedure procedure) {
    Passing passing =
        descriptors && procedure.keepsBuffer() ? Passing.C_DESCRIPTOR : Passing.ADDRESS;
    return procedure.isStandard()
        && procedure.passing() == passing
        && procedure.f08() == (f08 || procedure.isPartitioned());
  }

  private String constant(Constant constant) {
    String type = constant.kind().equals("offset") ? "integer(kind=8)" : "integer";
    String value = Integer.toString(constant.fortranValue());
    if (f08 && constant.handle().isPresent()) {
      type = constant.handle().get().fortran(true);
      value = constant.handle().get().c(false) + "(" + value + ")";
    }
    return "      %s %s\n      parameter (%2$s=%s)\n".formatted(type, constant.name(), value);
  }

  /**
   * It takes bind(C) to get a C descriptor. Without it gfortran uses its own kind of descriptor,
   * and copies a component of an array, such as {@code particles%mass}.
   */
  private String subroutine(FortranProcedure procedure, String prefix) {
    List<Parameter> parameters = procedure.parameters();
    boolean described = procedure.passing() == Passing.C_DESCRIPTOR;
    String specific = prefix + procedure.specificName();
    return """

            subroutine %s(%sierror)%s
              import
              implicit none
        %s      integer%s :: ierror
            end subroutine\
        """
        .formatted(
            procedure.f08() ? specific : prefix + procedure.function().name(),
            parameters.stream().map(one -> one.name() + ", &\n        ").collect(joining()),
            described ? " bind(C, name='" + specific + "')" : "",
            parameters.stream().map(one -> declare(procedure, one)).collect(joining()),
            f08 ? ", optional" : "");
  }

  /** Declares the subroutines of procedures.c that the tables lack. */
  private String otherInterfaces() {
    String status = "type(MPI_Status)%s :: f08_status";
    String array = "integer%s :: f_status(MPI_STATUS_SIZE)";
    String in = ", intent(in)";
    return byHand(
            "MPI_Status_f2f08", "f_status, f08_status", array.formatted(in), status.formatted(""))
        + byHand(
            "MPI_Status_f082f", "f08_status, f_status", status.formatted(in), array.formatted(""))
        + byHand("MPI_Abi_get_version", "abi_major, abi_minor", "integer :: abi_major, abi_minor");
  }

  private String byHand(String name, String arguments, String... declarations) {
    return Stream.of(name, "P" + name)
        .map(
            generic ->
                """
                  interface %s
                    subroutine %s(%s, ierror)
                      import
                      %s
                      integer%s :: ierror
                    end subroutine
                  end interface
                """
                    .formatted(
                        f08 ? generic : "",
                        f08 ? generic + "_f08" : generic,
                        arguments,
                        String.join("\n      ", declarations),
                        f08 ? ", optional" : ""))
        .collect(joining());
  }

  private String syncReg() {
    return """
          interface
            subroutine MPI_F_sync_reg(buf)%s
        %s    end subroutine
          end interface
        """
        .formatted(
            descriptors ? " bind(C, name='MPI_F_sync_reg_fts')" : "",
            anyType("buf", false, descriptors));
  }

  /**
   * With intent(in), a copy of a section is not written back over what has arrived meanwhile. With
   * target, the optimiser knows that the library may keep the address.
   */
  private static String anyType(String name, boolean read, boolean described) {
    String type = Kind.ANY + (read ? ", intent(in)" : "");
    return described
        ? "      %s, asynchronous, target :: %s(..)\n".formatted(type, name)
        : ANY_TYPE.stream().map(directive -> directive + name + "\n").collect(joining())
            + "      %s :: %s(*)\n".formatted(type, name);
  }

  private String declare(FortranProcedure procedure, Parameter parameter) {
    Kind kind = parameter.kind();
    String name = parameter.name();
    String type = type(procedure, kind);
    boolean described = procedure.passing() == Passing.C_DESCRIPTOR;
    if (type.equals(Kind.ANY)) {
      // The argument of MPI_Get_address may be written later, through MPI_BOTTOM.
      return anyType(name, kind == Kind.DATA && !name.equals("location"), described);
    }
    List<String> dimensions = new ArrayList<>();
    if (kind == Kind.STATUS && !f08) {
      dimensions.add("MPI_STATUS_SIZE");
    } else if (kind == Kind.TRIPLE || kind == Kind.STRINGS) {
      dimensions.add(kind == Kind.TRIPLE ? "3" : "count");
    }
    if (parameter.isArray()) {
      dimensions.add("*");
    }
    boolean read =
        (parameter.isValue() && kind != Kind.CALLBACK)
            || parameter.shape() == Parameter.Shape.ARRAY;
    return "      %s%s :: %s%s\n"
        .formatted(
            type,
            read ? ", intent(in)" : "",
            name,
            dimensions.isEmpty() ? "" : "(" + String.join(", ", dimensions) + ")");
  }

  private String type(FortranProcedure procedure, Kind kind) {
    if (!procedure.function().isLarge() || kind.c(true).equals(kind.c(false))) {
      return kind.fortran(f08);
    }
    return (kind.c(true).equals("MPI_Aint") ? Kind.AINT : Kind.LARGE).fortran(f08);
  }

  private static String handle(Kind kind) {
    String type = kind.c(false);
    return "  type, bind(C) :: %s\n    integer(kind=c_int) :: MPI_VAL\n  end type\n".formatted(type)
        + comparison(kind, "==", "same")
        + comparison(kind, "/=", "differ");
  }

  private static String comparison(Kind kind, String operator, String name) {
    return """
          interface operator(%s)
            elemental logical function muster_%s_%s(a, b)
              import
              %s, intent(in) :: a, b
            end function
          end interface
        """
        .formatted(operator, name, kind.javaClass(), kind.fortran(true));
  }

  private String sizeOf(Size size) {
    return """
            subroutine muster_sizeof_%s%s(x, size, ierror)
              %s, intent(in) :: x(..)
              integer :: size
              integer%s :: ierror
            end subroutine
        """
        .formatted(size.name, f08 ? "_f08" : "", size.type, f08 ? ", optional" : "");
  }
}
