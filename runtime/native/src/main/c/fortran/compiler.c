/* Finds out whether the program's mpi_f08 was compiled by ifx or ifort. No argument of a call tells that. */
#include <link.h>
#include <string.h>

#include "fortran.h"

static int has_name(const char *names, size_t bytes, const char *start) { return memmem(names, bytes, start, strlen(start)) != NULL; }

/* Those compilers refer to a handle such as MPI_COMM_WORLD by a symbol, which names its module in their own way. */
static int refers_to_intel_module(struct dl_phdr_info *object, size_t size, void *unused) {
  const ElfW(Dyn) *entries = NULL;
  for (int i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *part = &object->dlpi_phdr[i];
    uintptr_t start = object->dlpi_addr + part->p_vaddr;
    int is_this_library = part->p_type == PT_LOAD && (uintptr_t)has_name - start < part->p_memsz;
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
  return has_name((char *)names, bytes, "mpi_f08_compile_constants_mp_") || has_name((char *)names, bytes, "mpi_f08_mp_");
}

int is_compiled_by_intel(void) {
  static int known = -1;
  int answer = __atomic_load_n(&known, __ATOMIC_RELAXED);
  if (answer < 0) __atomic_store_n(&known, answer = dl_iterate_phdr(refers_to_intel_module, NULL), __ATOMIC_RELAXED);
  return answer;
}
