/* Finds out from the program's symbols whose mpi_f08 it uses, and which compiler built it. No argument of a call tells that. */
#include <link.h>
#include <string.h>

#include "fortran.h"

static int has_symbol(struct dl_phdr_info *object, size_t size, void *text) {
  const ElfW(Dyn) *entries = NULL;
  for (int i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *part = &object->dlpi_phdr[i];
    uintptr_t start = object->dlpi_addr + part->p_vaddr;
    int is_this_library = part->p_type == PT_LOAD && (uintptr_t)has_symbol - start < part->p_memsz;
    if (is_this_library) return 0;
    if (part->p_type == PT_DYNAMIC) entries = (void *)start;
  }
  uintptr_t names = 0, bytes = 0;
  for (; entries && entries->d_tag != DT_NULL; entries++) {
    if (entries->d_tag == DT_STRTAB) names = entries->d_un.d_ptr;
    if (entries->d_tag == DT_STRSZ) bytes = entries->d_un.d_val;
  }
  /* The loader does not relocate a table that is read-only. */
  if (names < object->dlpi_addr) names += object->dlpi_addr;
  return memmem((char *)names, bytes, text, strlen(text)) != NULL;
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
