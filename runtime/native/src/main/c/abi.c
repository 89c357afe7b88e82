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

/* Returns the ABI of the first library of MPI that an object names under a tag of its dynamic section. */
static enum abi named(const struct dl_phdr_info *object, const ElfW(Dyn) *entries, int tag) {
  uintptr_t strings = 0;
  for (const ElfW(Dyn) *entry = entries; entry->d_tag != DT_NULL; entry++) {
    if (entry->d_tag == DT_STRTAB) strings = entry->d_un.d_ptr;
  }
  /* The loader does not relocate a table that is read-only. */
  if (strings < object->dlpi_addr) strings += object->dlpi_addr;
  for (const ElfW(Dyn) *entry = entries; entry->d_tag != DT_NULL; entry++) {
    if (entry->d_tag != tag) continue;
    const char *name = (char *)strings + entry->d_un.d_val;
    if (strcmp(name, "libmpi_abi.so.1") == 0) return STANDARD_ABI;
    if (strncmp(name, "libmpi", strlen("libmpi")) == 0 && strstr(name, ".so.12")) return MPICH_ABI;
  }
  return UNKNOWN;
}

static int needed_by(struct dl_phdr_info *object, size_t size, void *unused) {
  for (int i = 0; i < object->dlpi_phnum; i++) {
    if (object->dlpi_phdr[i].p_type != PT_DYNAMIC) continue;
    const ElfW(Dyn) *entries = (void *)(object->dlpi_addr + object->dlpi_phdr[i].p_vaddr);
    return named(object, entries, DT_SONAME) ? UNKNOWN : named(object, entries, DT_NEEDED);
  }
  return UNKNOWN;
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
