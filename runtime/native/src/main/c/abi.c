/*
 * Finds out which ABI the program was built for. The functions of libmpi serve both, since they only pass words to Java. A program
 * for the standard ABI reaches them through libmpi_abi, or directly if libmpi is preloaded, as the two define the same names.
 */
#include <link.h>
#include <string.h>

#include "abi.h"

enum abi { UNKNOWN, MPICH_ABI, STANDARD_ABI };

static enum abi chosen;
static int called_through_libmpi_abi;

static int is_standard(const char *library) { return strcmp(library, "libmpi_abi.so.1") == 0; }

static int is_mpi(const char *library) {
  return is_standard(library) || (strncmp(library, "libmpi", strlen("libmpi")) == 0 && strstr(library, ".so.12"));
}

/* Returns the ABI of the first library of MPI that an object needs, unless the object is such a library. */
static int needed_by(struct dl_phdr_info *object, size_t size, void *unused) {
  const char *library = muster_named_library(object, DT_NEEDED, is_mpi);
  if (!library || muster_named_library(object, DT_SONAME, is_mpi)) return UNKNOWN;
  return is_standard(library) ? STANDARD_ABI : MPICH_ABI;
}

/* The first object that needs MPI decides, as its library would come first if none were preloaded. */
static enum abi linked(void) { return dl_iterate_phdr(needed_by, NULL); }

int muster_is_linked(void) { return linked() != UNKNOWN; }

static enum abi current(void) {
  enum abi abi = __atomic_load_n(&chosen, __ATOMIC_RELAXED);
  if (abi != UNKNOWN) return abi;
  return __atomic_load_n(&called_through_libmpi_abi, __ATOMIC_RELAXED) || linked() == STANDARD_ABI ? STANDARD_ABI : MPICH_ABI;
}

int muster_choose_standard_abi(void) {
  enum abi abi = current();
  __atomic_store_n(&chosen, abi, __ATOMIC_RELAXED);
  return abi == STANDARD_ABI;
}

int muster_call_standard(int function, const int64_t *frame, const char *name, const void *from) {
  if (__atomic_load_n(&chosen, __ATOMIC_RELAXED) != STANDARD_ABI) {
    __atomic_store_n(&called_through_libmpi_abi, 1, __ATOMIC_RELAXED);
    if (current() != STANDARD_ABI)
      muster_fail("%s was called through libmpi_abi, but this process has already called libmpi. Build all its parts for one ABI.", name);
  }
  return muster_call(function, frame, name, from);
}

int muster_started_standard(void) { return muster_started(); }

int PMPI_Abi_get_version(int *abi_major, int *abi_minor) { return muster_abi_version(current() == STANDARD_ABI, abi_major, abi_minor); }
REPLACEABLE(MPI_Abi_get_version);
