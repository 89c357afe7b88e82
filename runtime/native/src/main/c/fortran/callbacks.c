/*
 * Lets Fortran procedures serve as the callbacks of operations, generalized requests and data representations. They take
 * every argument by reference, and return their code in one more.
 */
#include "fortran.h"

/*
 * In mpi_f08 a callback's buffer is a type(c_ptr) with the attribute value. Intel's compilers pass that by reference,
 * and the others as C does.
 */
static int takes_c_ptr_by_reference(int f08) { return f08 && is_compiled_by_intel(); }

#define OPERATION(c, Count)                                                                          \
  static void reduce##c(void *in, void *inout, MPI_Count count, MPI_Datatype type, void *function) { \
    ((void (*)(void **, void **, Count *, MPI_Datatype *))function)(&in, &inout, &(Count){count}, &type); \
  }                                                                                                  \
  int fortran_MPI_Op_create##c(int f08, void *function, int commute, MPI_Op *op) {                   \
    return takes_c_ptr_by_reference(f08) ? MPIX_Op_create_x(reduce##c, NULL, commute, function, op) \
                                         : MPI_Op_create##c(function, commute, op);                  \
  }
OPERATION(, int)
OPERATION(_c, MPI_Count)

/* The program's variable is passed on, not a copy of it: as in other MPIs, the program sees what its callbacks store there. */
struct grequest {
  void (*query)(void *state, MPI_Status *status, int *ierror);
  void (*free)(void *state, int *ierror);
  void (*cancel)(void *state, int *complete, int *ierror);
  void *state;
};

static int query_grequest(void *state, MPI_Status *status) {
  struct grequest *request = state;
  int ierror = MPI_SUCCESS;
  request->query(request->state, status, &ierror);
  return ierror;
}

static int free_grequest(void *state) {
  struct grequest *request = state;
  int ierror = MPI_SUCCESS;
  request->free(request->state, &ierror);
  free(request);
  return ierror;
}

static int cancel_grequest(void *state, int complete) {
  struct grequest *request = state;
  int ierror = MPI_SUCCESS, logical = complete != 0;
  request->cancel(request->state, &logical, &ierror);
  return ierror;
}

int fortran_MPI_Grequest_start(int f08, void *query_fn, void *free_fn, void *cancel_fn, void *state, MPI_Request *request) {
  struct grequest *kept = fortran_allocate(sizeof *kept);
  *kept = (struct grequest){query_fn, free_fn, cancel_fn, state};
  int code = MPI_Grequest_start(query_grequest, free_grequest, cancel_grequest, kept, request);
  if (code != MPI_SUCCESS) free(kept);
  return code;
}

typedef void conversion(void *user, MPI_Datatype *type, void *count, void *file, MPI_Offset *position, MPI_Aint *state, int *ierror);

/* A data representation lasts as long as the process, and so has a copy of its state. */
struct datarep {
  conversion *read, *write;
  void (*extent)(MPI_Datatype *type, MPI_Aint *extent, MPI_Aint *state, int *ierror);
  MPI_Aint state;
  int buffers_by_reference;
};

#define CONVERSION(name, direction, Count)                                                                      \
  static int name(void *user, MPI_Datatype type, Count count, void *file, MPI_Offset position, void *state) { \
    struct datarep *datarep = state;                                                                            \
    int ierror = MPI_SUCCESS;                                                                                   \
    int indirect = datarep->buffers_by_reference;                                                               \
    datarep->direction(indirect ? &user : user, &type, &count, indirect ? &file : file, &position, &datarep->state, &ierror); \
    return ierror;                                                                                              \
  }
CONVERSION(read_items, read, int)
CONVERSION(write_items, write, int)
CONVERSION(read_items_c, read, MPI_Count)
CONVERSION(write_items_c, write, MPI_Count)

static int file_extent(MPI_Datatype type, MPI_Aint *extent, void *state) {
  struct datarep *datarep = state;
  int ierror = MPI_SUCCESS;
  datarep->extent(&type, extent, &datarep->state, &ierror);
  return ierror;
}

/* In a program that is not position-independent, each name of MPI_CONVERSION_FN_NULL has an address of its own. */
#define ADDRESS(symbol) ADDRESS_AS(UNIQUE(__COUNTER__), symbol)
#define ADDRESS_AS(name, symbol) ({ extern void name(void) __asm__(symbol); (void *)name; })
#define IS_NAMED(function, lower, upper)                                                                         \
  (function == ADDRESS(lower) || function == ADDRESS(lower "_") || function == ADDRESS(lower "__") || function == ADDRESS(upper) || \
   function == ADDRESS(GFORTRAN_NAME("mpi_f08_callbacks", lower)) || function == ADDRESS(INTEL_NAME("mpi_f08_callbacks", lower)))

static conversion *unless_null(void *function) {
  int is_null = IS_NAMED(function, "mpi_conversion_fn_null", "MPI_CONVERSION_FN_NULL") ||
                IS_NAMED(function, "mpi_conversion_fn_null_c", "MPI_CONVERSION_FN_NULL_C");
  return is_null ? NULL : function;
}

#define REGISTRATION(c)                                                                                                      \
  int fortran_MPI_Register_datarep##c(int f08, const char *name, void *read, void *write, void *extent, const MPI_Aint *state) { \
    struct datarep *kept = fortran_allocate(sizeof *kept);                                                                   \
    *kept = (struct datarep){unless_null(read), unless_null(write), extent, *state, takes_c_ptr_by_reference(f08)};          \
    int code = MPI_Register_datarep##c(name, kept->read ? read_items##c : NULL, kept->write ? write_items##c : NULL, file_extent, kept); \
    if (code != MPI_SUCCESS) free(kept);                                                                                     \
    return code;                                                                                                             \
  }
REGISTRATION()
REGISTRATION(_c)
