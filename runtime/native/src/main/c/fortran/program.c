/* Finds out from the program's symbols whose mpi_f08 it uses, and which compiler built it. No argument of a call tells that. */
#include <link.h>
#include <string.h>

#include "fortran.h"

static int is_this_library(const char *soname) { return strcmp(soname, "libmpifort.so.12") == 0; }

static int has_symbol(struct dl_phdr_info *object, size_t size, void *text) {
  return !muster_named_library(object, DT_SONAME, is_this_library) && muster_has_in_a_name(object, text);
}

/* Whether a symbol of the program or its libraries contains the text. The answer is kept in known, which starts at -1. */
static int refers_to(const char *text, int *known) {
  int answer = __atomic_load_n(known, __ATOMIC_RELAXED);
  if (answer < 0) __atomic_store_n(known, answer = dl_iterate_phdr(has_symbol, (void *)text), __ATOMIC_RELAXED);
  return answer;
}

/* Those compilers refer to a handle such as MPI_COMM_WORLD by a symbol, which names its module in their own way. */
int is_compiled_by_intel(void) {
  static int intel_module = -1, our_module = -1;
  return refers_to("mpi_f08_compile_constants_mp_", &intel_module) || refers_to("mpi_f08_mp_", &our_module);
}

/* Only their modules give this ending to the procedures that take a buffer. */
int uses_mpich_or_intel_f08(void) {
  static int known = -1;
  return refers_to("_f08ts_", &known);
}
