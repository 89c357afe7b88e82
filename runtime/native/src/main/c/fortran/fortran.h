/* The macros and functions with which the procedures of libmpifort convert their arguments. */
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

/* The symbols that gfortran and Intel's compilers give to a member of a module. */
#define GFORTRAN_NAME(module, member) "__" module "_MOD_" member
#define INTEL_NAME(module, member) module "_mp_" member "_"
#define MODULE_NAMES(function, module, member)    \
  ALIAS(function, GFORTRAN_NAME(module, member)); \
  ALIAS(function, INTEL_NAME(module, member))

#define FROM_FORTRAN(call)                          \
  muster_from_fortran(__builtin_return_address(0)); \
  int code = call;                                  \
  muster_from_fortran(NULL);                        \
  if (ierror) *ierror = code

/* values.c */
INTERNAL void *fortran_allocate(size_t bytes);
INTERNAL void *fortran_buffer(void *buffer);
INTERNAL MPI_Status *fortran_status(void *status);
INTERNAL int *fortran_weights(int *weights);
INTERNAL int *fortran_errcodes(int *errcodes);
INTERNAL int is_argv_null(const char *argv);
INTERNAL int is_argvs_null(const char *argvs);
INTERNAL void count_from_one(int *indices, int count);

/* Intel's compilers test the lowest bit, and make -2 of .not. 1. The others have only 0 and 1. */
static inline int fortran_logical(const int *value) { return *value & 1; }
/* The caller frees the result. */
INTERNAL int *fortran_logicals(const int *values, int count);
INTERNAL int cartesian_dimensions(const MPI_Comm *comm);

#define MAX_RANK 31

/* This is CFI_cdesc_t, as gfortran and flang lay it out. ArraySection.java reads it too. */
struct descriptor {
  void *base_addr;
  size_t elem_len;
  int version;
  unsigned char rank;
  unsigned char gfortran_attribute, gfortran_type, gfortran_kind;
  struct {
    ptrdiff_t lower_bound, extent, sm;
  } dim[MAX_RANK];
};

/*
 * descriptors.c. For a contiguous array the first two are fortran_buffer. For any other they return a value that only
 * Java can read, and only for as long as the descriptor lasts.
 */
INTERNAL void *fortran_array(const struct descriptor *array);
INTERNAL void *compiler_array(const void *array, struct descriptor *converted);
INTERNAL void *compiler_array_start(void *const *array);
INTERNAL void *memory_to_free(void *base);

/* strings.c. A spawn's strings are significant only at its root. */
#define AT_ROOT is_root(root, comm)
INTERNAL int is_root(const int *root, const MPI_Comm *comm);

/* Each converts Fortran's strings to C's, in one block that the caller frees. */
INTERNAL char *trim(const char *text, int length);
INTERNAL char **trim_each(const char *texts, int length, int count, int f08);
INTERNAL char **trim_list(const char *texts, int length, int wanted, int f08);
INTERNAL char ***trim_lists(const char *texts, int length, int count, int f08);

#define LONGEST_TEXT MPI_MAX_LIBRARY_VERSION_STRING
#define UNWRITTEN "\xff"
INTERNAL void pad(char *to, int length, const char *text);
/* Turns the length of a Fortran string into the size of a buffer for C, which counts the terminator. */
INTERNAL int text_capacity(int characters);

/* program.c */
INTERNAL int uses_mpich_or_intel_f08(void);
INTERNAL int is_compiled_by_intel(void);

/* callbacks.c. Each is the function of C, but takes procedures of Fortran and the address of their state. */
INTERNAL int fortran_MPI_Op_create(int f08, void *function, int commute, MPI_Op *op);
INTERNAL int fortran_MPI_Op_create_c(int f08, void *function, int commute, MPI_Op *op);
INTERNAL int fortran_MPI_Grequest_start(int f08, void *query_fn, void *free_fn, void *cancel_fn, void *state, MPI_Request *request);
INTERNAL int fortran_MPI_Register_datarep(int f08, const char *name, void *read, void *write, void *extent, const MPI_Aint *state);
INTERNAL int fortran_MPI_Register_datarep_c(int f08, const char *name, void *read, void *write, void *extent, const MPI_Aint *state);

#endif
