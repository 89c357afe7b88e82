/*
 * Keeps dlopen from loading another MPI beside the one that is preloaded. The loader itself takes a
 * preloaded library only for its exact soname, and not for a path or for a name such as libmpi.so.
 */
#include <dlfcn.h>
#include <string.h>

#include "internal.h"

OLD_GLIBC(dlsym);

/* The names that MPICH, Debian's MPICH and Intel MPI give to each of our libraries, less the version. */
static const struct {
  char name[16], soname[20];
} LIBRARIES[] = {{"libmpi.so", "libmpi.so.12"},           {"libmpich.so", "libmpi.so.12"},
                 {"libmpicxx.so", "libmpicxx.so.12"},     {"libmpichcxx.so", "libmpicxx.so.12"},
                 {"libmpifort.so", "libmpifort.so.12"},   {"libmpichfort.so", "libmpifort.so.12"},
                 {"libmpichf90.so", "libmpifort.so.12"},  {"libfmpich.so", "libmpifort.so.12"},
                 {"libmpi_abi.so", "libmpi_abi.so.1"}};

/* Returns what follows a prefix, or null. */
static const char *after(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

/* Another major version, such as Open MPI's libmpi.so.40, is another interface, and is left alone. */
static const char *replacement(const char *file) {
  const char *slash = strrchr(file, '/');
  for (size_t i = 0; i < sizeof LIBRARIES / sizeof *LIBRARIES; i++) {
    const char *version = after(slash ? slash + 1 : file, LIBRARIES[i].name);
    if (!version) continue;
    const char *minor = after(version, strrchr(LIBRARIES[i].soname, '.'));
    if (!*version || (minor && (!*minor || *minor == '.'))) return LIBRARIES[i].soname;
  }
  return file;
}

/*
 * glibc finds the caller's RPATH and $ORIGIN from the return address, so the last call must be a jump.
 * Compilers make it one with -O2, but not for every processor.
 */
#if defined __x86_64__ || defined __aarch64__
void *dlopen(const char *file, int mode) {
  static void *(*next)(const char *, int);
  if (!__atomic_load_n(&next, __ATOMIC_RELAXED)) __atomic_store_n(&next, dlsym(RTLD_NEXT, "dlopen"), __ATOMIC_RELAXED);
  return next(file ? replacement(file) : NULL, mode);
}
#endif
