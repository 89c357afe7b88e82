/* The procedures that the generator's tables lack, as they need no JVM or return no error code. */
#include <string.h>

#include "fortran.h"

/* Exports a procedure for mpif.h and for the modules mpi and mpi_f08. MPICH's mpi_f08 puts an r after the prefix for profiling. */
#define ALL_NAMES(function, prefix, lower, upper)  \
  NAMES(function, prefix "_" lower, upper);        \
  PROFILED(function, prefix "_" lower "_f08_");    \
  ALIAS(function, "p" prefix "r_" lower "_f08_")

static double wtime(void) { return MPI_Wtime(); }
static double wtick(void) { return MPI_Wtick(); }
static MPI_Aint aint_add(const MPI_Aint *base, const MPI_Aint *disp) { return MPI_Aint_add(*base, *disp); }
static MPI_Aint aint_diff(const MPI_Aint *a, const MPI_Aint *b) { return MPI_Aint_diff(*a, *b); }
static void pcontrol(const int *level) { MPI_Pcontrol(*level); }
ALL_NAMES(wtime, "mpi", "wtime", "MPI_WTIME");
ALL_NAMES(wtick, "mpi", "wtick", "MPI_WTICK");
ALL_NAMES(aint_add, "mpi", "aint_add", "MPI_AINT_ADD");
ALL_NAMES(aint_diff, "mpi", "aint_diff", "MPI_AINT_DIFF");
ALL_NAMES(pcontrol, "mpi", "pcontrol", "MPI_PCONTROL");

static void sync_reg(void *buffer) {}
NAMES(sync_reg, "mpi_f_sync_reg", "MPI_F_SYNC_REG");
ALIAS(sync_reg, "MPI_F_sync_reg_fts");
ALIAS(sync_reg, "mpi_f_sync_reg_f08ts_");
ALIAS(sync_reg, "pmpir_f_sync_reg_f08ts_");

static void abi_get_version(int *major, int *minor, int *ierror) { FROM_FORTRAN(MPI_Abi_get_version(major, minor)); }
ALL_NAMES(abi_get_version, "mpi", "abi_get_version", "MPI_ABI_GET_VERSION");

/* A status has one layout in C and in both of Fortran's forms. */
static void convert_status(const MPI_Status *from, MPI_Status *to, int *ierror) {
  memmove(to, from, sizeof *to);
  if (ierror) *ierror = MPI_SUCCESS;
}
#define STATUS_CONVERSION(lower, upper)                                       \
  ALL_NAMES(convert_status, "mpi", "status_" lower, "MPI_STATUS_" upper);     \
  MODULE_NAMES(convert_status, "mpi_f08_types", "mpi_status_" lower);         \
  MODULE_NAMES(convert_status, "mpi_f08_types", "pmpi_status_" lower)
STATUS_CONVERSION("f2f08", "F2F08");
STATUS_CONVERSION("f082f", "F082F");
STATUS_CONVERSION("c2f08", "C2F08");
STATUS_CONVERSION("f082c", "F082C");

static void assign_status(MPI_Status *to, const MPI_Status *from) { convert_status(from, to, NULL); }
ALIAS(assign_status, GFORTRAN_NAME("mpi_f08_types", "mpi_status_f08_assign_c"));
ALIAS(assign_status, GFORTRAN_NAME("mpi_f08_types", "mpi_status_c_assign_f08"));
ALIAS(assign_status, INTEL_NAME("mpi_f08_types", "mpi_status_f08_assgn_c"));
ALIAS(assign_status, INTEL_NAME("mpi_f08_types", "mpi_status_c_assgn_f08"));
ALIAS(assign_status, INTEL_NAME("mpi_f08_types", "mpi_status_f_assgn_c"));
ALIAS(assign_status, INTEL_NAME("mpi_f08_types", "mpi_status_c_assgn_f"));

/* Only Intel MPI has these in Fortran. */
#define TO_INT(Name, lower, upper)                                                                          \
  static void Name##_toint(const MPI_Fint *handle, int *result) { *result = MPI_##Name##_toint(MPI_##Name##_f2c(*handle)); } \
  NAMES(Name##_toint, "mpi_" lower "_toint", "MPI_" upper "_TOINT")
TO_INT(Comm, "comm", "COMM");
TO_INT(Errhandler, "errhandler", "ERRHANDLER");
TO_INT(File, "file", "FILE");
TO_INT(Group, "group", "GROUP");
TO_INT(Info, "info", "INFO");
TO_INT(Message, "message", "MESSAGE");
TO_INT(Op, "op", "OP");
TO_INT(Request, "request", "REQUEST");
TO_INT(Session, "session", "SESSION");
TO_INT(Type, "type", "TYPE");
TO_INT(Win, "win", "WIN");

/* As in MPICH, the answer takes the place of ierror. */
#define QUERY(lower, upper)                                                                        \
  static void query_##lower(int *answer) {                                                         \
    if (answer) *answer = MPIX_Query_##lower##_support();                                          \
  }                                                                                                \
  ALL_NAMES(query_##lower, "mpix", "query_" #lower "_support", "MPIX_QUERY_" upper "_SUPPORT")
QUERY(cuda, "CUDA");
QUERY(hip, "HIP");
QUERY(ze, "ZE");

static int request_is_complete(const MPI_Request *request) { return MPIX_Request_is_complete(*request) != 0; }
ALL_NAMES(request_is_complete, "mpix", "request_is_complete", "MPIX_REQUEST_IS_COMPLETE");
