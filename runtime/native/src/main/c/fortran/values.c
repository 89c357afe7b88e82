/*
 * Converts the values that differ between Fortran and C. Fortran passes a special value, such as MPI_IN_PLACE, as the
 * address of a variable. A program may have its own copy of such a variable, so no two of them can share their storage.
 */
#include "fortran.h"

/* The common blocks of mpif.h, of every MPI's module mpi, and of Muster's mpi_f08. */
#define COMMON __attribute__((aligned(64)))
struct {
  MPI_Fint bottom, in_place, status_ignore[MPI_F_STATUS_SIZE];
} mpipriv1_ COMMON;
struct {
  MPI_Fint statuses_ignore[MPI_F_STATUS_SIZE], errcodes_ignore;
} mpipriv2_ COMMON;
struct {
  char argvs_null, argv_null;
} mpiprivc_ COMMON;
MPI_Fint mpifcmb5_ COMMON; /* MPI_UNWEIGHTED */
MPI_Fint mpifcmb9_ COMMON; /* MPI_WEIGHTS_EMPTY */
MPI_Fint mpifcmba_ COMMON; /* MPI_BUFFER_AUTOMATIC */

/* The variables of MPICH's and Intel MPI's mpi_f08. */
int MPIR_F08_MPI_BOTTOM, MPIR_F08_MPI_IN_PLACE;
#define MODULE_VARIABLE(type, name)                                                  \
  type gfortran_##name __asm__(GFORTRAN_NAME("mpi_f08_link_constants", "mpi_" #name)); \
  type intel_##name __asm__(INTEL_NAME("mpi_f08_link_constants", "mpi_" #name))
#define IS(name, address) ((address) == &gfortran_##name || (address) == &intel_##name)
MODULE_VARIABLE(char, argv_null);
MODULE_VARIABLE(char, argvs_null);
MODULE_VARIABLE(int, errcodes_ignore);
MODULE_VARIABLE(int, unweighted);
MODULE_VARIABLE(int, weights_empty);
MODULE_VARIABLE(int, buffer_automatic);

/*
 * C has one MPI_F08_STATUS_IGNORE for both kinds of mpi_f08, so these two do lie in the common blocks. Whichever of the
 * two the program has copied is then the one that it uses.
 */
#define STATUS_IN(block, offset, name)                                                           \
  __asm__(".globl " #name "\n.type " #name ", %object\n.set " #name ", " #block " + " #offset "\n.size " #name ", 20"); \
  extern MPI_Status name
STATUS_IN(mpipriv1_, 8, MPIR_F08_MPI_STATUS_IGNORE_OBJ);
STATUS_IN(mpipriv2_, 0, MPIR_F08_MPI_STATUSES_IGNORE_OBJ);
static __typeof(mpipriv1_) own_mpipriv1 __attribute__((alias("mpipriv1_")));
static __typeof(mpipriv2_) own_mpipriv2 __attribute__((alias("mpipriv2_")));

/* Profilers that wrap the Fortran procedures of MPICH or Intel MPI in C read these, and may call mpirinitf_ first. */
void *MPIR_F_MPI_BOTTOM = &mpipriv1_.bottom;
void *MPIR_F_MPI_IN_PLACE = &mpipriv1_.in_place;
void *MPIR_F_MPI_UNWEIGHTED = &mpifcmb5_;
void *MPIR_F_MPI_WEIGHTS_EMPTY = &mpifcmb9_;
void *MPIR_F_MPI_BUFFER_AUTOMATIC = &mpifcmba_;
void *MPI_F_ERRCODES_IGNORE = &mpipriv2_.errcodes_ignore;
void *MPI_F_ARGV_NULL = &mpiprivc_.argv_null;
void *MPI_F_ARGVS_NULL = &mpiprivc_.argvs_null;
int MPIR_F_NeedInit = 0;
void mpirinitf_(void) {}

static void *copied_or(void *volatile object, void *own, void *in_common_block) {
  return object != own ? object : in_common_block;
}

static __attribute__((constructor)) void set_c_status_constants(void) {
  MPI_F_STATUS_IGNORE = mpipriv1_.status_ignore;
  MPI_F_STATUSES_IGNORE = mpipriv2_.statuses_ignore;
  MPI_F08_STATUS_IGNORE = copied_or(&MPIR_F08_MPI_STATUS_IGNORE_OBJ, own_mpipriv1.status_ignore, MPI_F_STATUS_IGNORE);
  MPI_F08_STATUSES_IGNORE = copied_or(&MPIR_F08_MPI_STATUSES_IGNORE_OBJ, own_mpipriv2.statuses_ignore, MPI_F_STATUSES_IGNORE);
}

void *fortran_allocate(size_t bytes) {
  void *block = calloc(1, bytes + 1);
  if (!block) abort();
  return block;
}

void *fortran_buffer(void *buffer) {
  if (buffer == &mpipriv1_.bottom || buffer == &MPIR_F08_MPI_BOTTOM) return MPI_BOTTOM;
  if (buffer == &mpipriv1_.in_place || buffer == &MPIR_F08_MPI_IN_PLACE) return MPI_IN_PLACE;
  return buffer == &mpifcmba_ || IS(buffer_automatic, buffer) ? MPI_BUFFER_AUTOMATIC : buffer;
}

MPI_Status *fortran_status(void *status) {
  int ignored = status == mpipriv1_.status_ignore || status == mpipriv2_.statuses_ignore ||
                status == &MPIR_F08_MPI_STATUS_IGNORE_OBJ || status == &MPIR_F08_MPI_STATUSES_IGNORE_OBJ;
  return ignored ? MPI_STATUS_IGNORE : status;
}

int *fortran_weights(int *weights) {
  if (weights == &mpifcmb5_ || IS(unweighted, weights)) return MPI_UNWEIGHTED;
  return weights == &mpifcmb9_ || IS(weights_empty, weights) ? MPI_WEIGHTS_EMPTY : weights;
}

int *fortran_errcodes(int *errcodes) {
  return errcodes == &mpipriv2_.errcodes_ignore || IS(errcodes_ignore, errcodes) ? MPI_ERRCODES_IGNORE : errcodes;
}

int is_argv_null(const char *argv) { return argv == &mpiprivc_.argv_null || IS(argv_null, argv); }

int is_argvs_null(const char *argvs) { return argvs == &mpiprivc_.argvs_null || IS(argvs_null, argvs); }

void count_from_one(int *indices, int count) {
  for (int i = 0; i < count; i++) indices[i] += indices[i] != MPI_UNDEFINED;
}

int *fortran_logicals(const int *values, int count) {
  int *converted = fortran_allocate(count > 0 ? count * sizeof(int) : 0);
  for (int i = 0; i < count; i++) converted[i] = fortran_logical(&values[i]);
  return converted;
}

int cartesian_dimensions(const MPI_Comm *comm) {
  int topology = MPI_UNDEFINED, count = 0;
  if (*comm != MPI_COMM_NULL) PMPI_Topo_test(*comm, &topology);
  if (topology == MPI_CART) PMPI_Cartdim_get(*comm, &count);
  return count;
}
