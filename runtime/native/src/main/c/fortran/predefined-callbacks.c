/* The callbacks that the standard predefines. */
#include "fortran.h"

static void copy_value(int *object, int *key, void *state, const MPI_Aint *in, MPI_Aint *out, int *flag, int *ierror) {
  *out = *in;
  *flag = 1;
  *ierror = MPI_SUCCESS;
}

static void copy_nothing(int *object, int *key, void *state, void *in, void *out, int *flag, int *ierror) {
  *flag = 0;
  *ierror = MPI_SUCCESS;
}

static void delete_nothing(int *object, int *key, void *value, void *state, int *ierror) { *ierror = MPI_SUCCESS; }

#define CALLBACK(function, lower, upper)       \
  NAMES(function, "mpi_" lower, "MPI_" upper); \
  MODULE_NAMES(function, "mpi_f08_callbacks", "mpi_" lower)
#define ATTRIBUTE_CALLBACKS(lower, upper)                             \
  CALLBACK(copy_value, lower "dup_fn", upper "DUP_FN");               \
  CALLBACK(copy_nothing, lower "null_copy_fn", upper "NULL_COPY_FN"); \
  CALLBACK(delete_nothing, lower "null_delete_fn", upper "NULL_DELETE_FN")
ATTRIBUTE_CALLBACKS("", "");
ATTRIBUTE_CALLBACKS("comm_", "COMM_");
ATTRIBUTE_CALLBACKS("type_", "TYPE_");
ATTRIBUTE_CALLBACKS("win_", "WIN_");

/* It is never called: callbacks.c knows it by its address. */
static void no_conversion(void) {}
CALLBACK(no_conversion, "conversion_fn_null", "CONVERSION_FN_NULL");
CALLBACK(no_conversion, "conversion_fn_null_c", "CONVERSION_FN_NULL_C");
