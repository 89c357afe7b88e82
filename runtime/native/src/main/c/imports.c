/* Lists the functions of MPI that the program and its libraries are linked to, so that Init prepares only those. */
#include <link.h>
#include <string.h>

#include "internal.h"

static struct {
  char *end, *limit;
  int starts_mpi, is_incomplete;
  int object_calls_mpi, object_finds_functions;
} found;

static int begins_with(const char *text, const char *prefix) { return strncasecmp(text, prefix, strlen(prefix)) == 0; }

static int is_mpi(const char *library) { return begins_with(library, "libmpi"); }

/* Adds a space and the name, in lower case and with no prefix. That makes the names of C and Fortran alike. */
static int add(const char *name, void **slot) {
  found.object_finds_functions |= strcmp(name, "dlopen") == 0 || strcmp(name, "dlsym") == 0;
  /* C++ calls the virtual functions of MPI's classes by no name. */
  if (begins_with(name, "_Z") && strstr(name, "N3MPI")) return found.is_incomplete = 1;
  if (!begins_with(name, "MPI_") && !begins_with(name, "PMPI_") && !begins_with(name, "MPIX_")) return 0;
  name = strchr(name, '_') + 1;
  if (found.limit - found.end <= (long)strlen(name)) return found.is_incomplete = 1;
  found.object_calls_mpi = 1;
  found.starts_mpi |= begins_with(name, "Init") && !begins_with(name, "Initialized");
  for (*found.end++ = ' '; *name; name++) *found.end++ = *name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name;
  return 0;
}

static int add_all(struct dl_phdr_info *object, size_t size, void *unused) {
  if (!muster_named_library(object, DT_NEEDED, is_mpi) && *object->dlpi_name) return 0;
  if (muster_named_library(object, DT_SONAME, is_mpi)) return 0;
  found.object_calls_mpi = found.object_finds_functions = 0;
  muster_each_import(object, add);
  return found.is_incomplete |= found.object_calls_mpi && found.object_finds_functions;
}

long muster_list_imports(char *list, long capacity) {
  found = (__typeof(found)){.end = list, .limit = list + capacity};
  dl_iterate_phdr(add_all, NULL);
  /* A program that has reached Init by no import, as one in Julia does, finds its other calls in that way too. */
  return found.starts_mpi && !found.is_incomplete ? found.end - list : -1;
}
