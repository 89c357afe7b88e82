/* The macros and functions with which the subroutines of libmpifort convert their arguments. */
#ifndef MUSTER_FORTRAN_H
#define MUSTER_FORTRAN_H

#include <stdlib.h>

#include "internal.h"

/* Some compilers pass an int and some a size_t, whose low half is the same. */
typedef int hidden_length;

#define JOIN(a, b) a##b
#define UNIQUE(number) JOIN(alias_, number)
#define ALIAS(function, name, ...) \
  extern __typeof(function) UNIQUE(__COUNTER__) __asm__(name) __attribute__((alias(#function), ##__VA_ARGS__))
#define PROFILED(function, name) \
  ALIAS(function, "p" name);     \
  ALIAS(function, name, weak)
/* Exports a function under each name that a Fortran compiler may give it. */
#define NAMES(function, lower, upper) \
  PROFILED(function, lower);          \
  PROFILED(function, lower "_");      \
  PROFILED(function, lower "__");     \
  ALIAS(function, "P" upper);         \
  ALIAS(function, upper, weak)

/* Exports a function under the standard's names for a procedure that takes C descriptors. */
#define DESCRIPTOR_NAMES(function, name) \
  ALIAS(function, "P" name "_f08ts");    \
  ALIAS(function, name "_f08ts", weak);  \
  ALIAS(function, "P" name "_fts");      \
  ALIAS(function, name "_fts", weak)

#define FROM_FORTRAN(call)                          \
  muster_from_fortran(__builtin_return_address(0)); \
  int code = call;                                  \
  muster_from_fortran(NULL);                        \
  if (ierror) *ierror = code

/* The position of ierror is not known for such a subroutine, so it ends the job whatever the error handler is. */
#define UNSUPPORTED(name, lower, upper)               \
  static void f_##name(void) {                        \
    muster_from_fortran(__builtin_return_address(0)); \
    muster_lacks(#name);                              \
  }                                                   \
  NAMES(f_##name, lower, upper)

#define COMPARISONS(type)                                                      \
  int muster_same_##type##_(const int *a, const int *b) { return *a == *b; }   \
  int muster_differ_##type##_(const int *a, const int *b) { return *a != *b; }

#define SIZEOF(type, bytes)                                          \
  void muster_sizeof_##type##_(const void *x, int *size, int *ierror) { \
    *size = bytes;                                                   \
    if (ierror) *ierror = MPI_SUCCESS;                               \
  }                                                                  \
  ALIAS(muster_sizeof_##type##_, "muster_sizeof_" #type "_f08_");

INTERNAL void *fortran_buffer(void *buffer);
/*
 * For a contiguous array fortran_array is fortran_buffer. For any other it returns a value that only
 * Java can read, and only until the call returns.
 */
struct descriptor;
INTERNAL void *fortran_array(const struct descriptor *array);
INTERNAL MPI_Status *fortran_status(void *status);
INTERNAL int *fortran_weights(int *weights);
INTERNAL int *fortran_errcodes(int *errcodes);
INTERNAL void count_from_one(int *indices, int count);

/* A spawn's strings are significant only at its root. */
#define AT_ROOT is_root(root, comm)
INTERNAL int is_root(const int *root, const MPI_Comm *comm);

/* Each converts Fortran's strings to C's, in one block that the caller frees. */
INTERNAL char *trim(const char *text, int length);
INTERNAL char **trim_each(const char *texts, int length, int count);
INTERNAL char **trim_list(const char *texts, int length, int wanted);
INTERNAL char ***trim_lists(const char *texts, int length, int count);

#define LONGEST_TEXT MPI_MAX_LIBRARY_VERSION_STRING
#define UNWRITTEN "\xff"
INTERNAL void pad(char *to, int length, const char *text);

#endif
