/* What the members of Fortran modules do. The generator's modules.c gives these the names that programs refer to. */
#ifndef MUSTER_MODULES_H
#define MUSTER_MODULES_H

#include <string.h>

#include "fortran.h"

static int same(const int *a, const int *b) { return *a == *b; }
static int differ(const int *a, const int *b) { return *a != *b; }

/* Intel's .true. is -1. */
static int intel_same(const int *a, const int *b) { return -same(a, b); }
static int intel_differ(const int *a, const int *b) { return -differ(a, b); }

/* A handle is the same number in C. */
static int convert_handle(const int *handle) { return *handle; }

/* Intel's compilers define one such function for each module. */
static void module_marker(void) {}

#define SIZEOF(bytes)                                                 \
  static void sizeof_##bytes(const void *x, int *size, int *ierror) { \
    *size = bytes;                                                    \
    if (ierror) *ierror = MPI_SUCCESS;                                \
  }
SIZEOF(1)
SIZEOF(2)
SIZEOF(4)
SIZEOF(8)
SIZEOF(16)
SIZEOF(32)

#define CONSTANT(symbol, value) const int UNIQUE(__COUNTER__) __asm__(symbol) = value

/* gfortran's description of a derived type, which a polymorphic variable points to. */
struct vtab {
  int hash;
  size_t size;
  const void *extends, *def_init;
  void (*copy)(const void *from, void *to);
  const void *final, *deallocate;
};

#define DERIVED_TYPE(module, type, bytes, hash)                                                                    \
  static void copy_##module##type(const void *from, void *to) { memmove(to, from, bytes); }                        \
  ALIAS(copy_##module##type, GFORTRAN_NAME(#module, "__copy_" #module "_" #type));                                 \
  int def_init_##module##type[bytes / sizeof(int)] __asm__(GFORTRAN_NAME(#module, "__def_init_" #module "_" #type)); \
  struct vtab vtab_##module##type __asm__(GFORTRAN_NAME(#module, "__vtab_" #module "_" #type)) = {                 \
      hash, bytes, NULL, def_init_##module##type, copy_##module##type}

#endif
