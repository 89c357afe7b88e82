package dev.muster.generator;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/**
 * The kind of a parameter, with its type in C and in Fortran. The table writes a kind in lower
 * case, and a handle's with a capital.
 */
enum Kind {
  INT("int", "integer"),
  /**
   * A rank that may be MPI_ANY_SOURCE, MPI_PROC_NULL or MPI_ROOT, whose numbers differ in the core.
   */
  RANK("int", "integer"),
  /** An index into an array, which Fortran counts from 1. */
  INDEX("int", "integer"),
  WEIGHT("int", "integer"),
  ERRCODE("int", "integer"),
  TRIPLE("int", "integer"),
  BOOL("int", "logical"),
  /** A Fortran LOGICAL, which C is given by its address. */
  LOGICAL("void *", "logical"),
  COUNT("int", "MPI_Count", "integer"),
  DISPLACEMENT("int", "MPI_Aint", "integer"),
  SIZE("MPI_Aint", "MPI_Count", Kind.ADDRESS_SIZED),
  AINT("MPI_Aint", Kind.ADDRESS_SIZED),
  /** An address in a function of MPI 1, where Fortran has a plain integer. */
  OLDAINT("MPI_Aint", "integer"),
  OFFSET("MPI_Offset", "integer(kind=MPI_OFFSET_KIND)"),
  LARGE("MPI_Count", "integer(kind=MPI_COUNT_KIND)"),
  /** A buffer that is only read. */
  DATA("const void *", Kind.ANY),
  BUFFER("void *", Kind.ANY),
  /** A value that belongs to the program, such as an attribute. */
  POINTER("void *", Kind.ADDRESS_SIZED),
  OLDPOINTER("void *", "integer"),
  /** The address of memory that the library has allocated. */
  ADDRESS("void *", Kind.ANY),
  /** The address of a detached buffer. Of Fortran's bindings, only mpi_f08 returns it. */
  DETACHED("void *", Kind.ANY),
  STATUS("MPI_Status", "integer"),
  STRING("char", Kind.TEXT),
  /** One string for each program of a spawn. */
  COMMAND("char", Kind.TEXT),
  /** One list of strings for each program of a spawn. */
  STRINGS("char", Kind.TEXT),
  ARGC("int *", ""),
  ARGUMENTS("char ***", ""),
  /** A function of the program's. The table gives its type in C. */
  CALLBACK("", "external"),
  /** An int or an enumeration, whose type in C the table gives, such as MPI_T_cb_safety. */
  NAMED_INT("int", "integer"),
  /** A pointer that is the same in both ABIs, whose type the table gives, such as MPI_T_enum. */
  NAMED_POINTER("void *", Kind.ADDRESS_SIZED),
  COMM("MPI_Comm", "integer"),
  TYPE("MPI_Datatype", "integer"),
  OP("MPI_Op", "integer"),
  GROUP("MPI_Group", "integer"),
  INFO("MPI_Info", "integer"),
  WIN("MPI_Win", "integer"),
  FILE("MPI_File", "integer"),
  ERRHANDLER("MPI_Errhandler", "integer"),
  MESSAGE("MPI_Message", "integer"),
  SESSION("MPI_Session", "integer"),
  REQUEST("MPI_Request", "integer"),
  /** A request for the operation that the Java method returns. */
  OPERATION("MPI_Request", "integer"),
  /** A persistent request. The Java method returns a supplier that starts the operation. */
  PERSISTENT("MPI_Request", "integer");

  static final String ANY = "type(*)";
  private static final String ADDRESS_SIZED = "integer(kind=MPI_ADDRESS_KIND)";
  private static final String TEXT = "character(len=*)";

  private final String c;
  private final String largeC;
  private final String fortran;

  Kind(String c, String fortran) {
    this(c, c, fortran);
  }

  Kind(String c, String largeC, String fortran) {
    this.c = c;
    this.largeC = largeC;
    this.fortran = fortran;
  }

  static Kind parse(String name) {
    if (!name.startsWith("MPI")) {
      return valueOf(name.toUpperCase(Locale.ROOT));
    }
    return switch (name) {
      case "MPI_T_cb_safety", "MPI_T_source_order", "MPIX_Stream", "MPIX_Grequest_class" ->
          NAMED_INT;
      default -> name.contains("_function") ? CALLBACK : NAMED_POINTER;
    };
  }

  /** Returns the kinds that have a handle type of their own. */
  static List<Kind> handles() {
    return List.copyOf(EnumSet.range(COMM, REQUEST));
  }

  boolean isHandle() {
    return compareTo(COMM) >= 0;
  }

  /** Returns the constant of the enum Translation that every value of this kind needs, or "". */
  String translation() {
    return switch (this) {
      case RANK -> "RANK";
      case ERRCODE -> "ERROR";
      // In MPICH's ABI the null message has the same handle as the null request.
      case MESSAGE -> "MESSAGE";
      default -> isHandle() ? "HANDLE" : "";
    };
  }

  boolean isBuffer() {
    return this == DATA || this == BUFFER;
  }

  boolean isText() {
    return fortran.equals(TEXT);
  }

  boolean isInFortran() {
    return !fortran.isEmpty();
  }

  String c(boolean large) {
    return large ? largeC : c;
  }

  /** Whether it takes 64 bits in C. */
  boolean isWide(boolean large) {
    return this == FILE || !(isHandle() || this == LOGICAL || c(large).equals("int"));
  }

  String fortran(boolean f08) {
    if (f08 && (isHandle() || this == STATUS)) {
      return "type(" + c + ")";
    }
    return f08 && (this == ADDRESS || this == DETACHED) ? "type(c_ptr)" : fortran;
  }

  /** Returns the name of the Java class of a handle's object. */
  String javaClass() {
    return c.substring("MPI_".length());
  }
}
