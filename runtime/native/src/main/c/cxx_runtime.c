/* Finds the functions of the C++ runtime for libmpicxx. cxx/runtime.cpp says why. */
#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

#include "internal.h"

OLD_GLIBC(dlopen);
OLD_GLIBC(dlsym);

INTERNAL void *muster_find_in_cxx_runtime(const char *name) {
  void *function = dlsym(RTLD_DEFAULT, name);
  void *library = function ? NULL : dlopen("libstdc++.so.6", RTLD_LAZY);
  if (library) function = dlsym(library, name);
  if (!function) {
    fputs("muster: the C++ bindings need libstdc++.so.6, which this host does not have. Install it.\n", stderr);
    _exit(1);
  }
  return function;
}
