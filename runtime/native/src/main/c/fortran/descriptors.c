/*
 * Reads the descriptor of a Fortran buffer. Muster's modules pass the standard's C descriptor. The mpi_f08 of MPICH and
 * of Intel MPI passes the compiler's own, to the same symbols whichever compiler that is.
 */
#include <pthread.h>

#include "fortran.h"

OLD_GLIBC(pthread_attr_getstack);
OLD_GLIBC(pthread_getattr_np);

#define GFORTRAN_VERSION 1
#define GFORTRAN_TYPE_OTHER 0xff
/* flang's versions are dates. */
#define FIRST_FLANG_VERSION 20180515

/* Java is given these in place of an address. Buffers.java defines the same values. */
#define UNKNOWN_DESCRIPTOR ((void *)-4)
#define POLYMORPHIC ((void *)-3)
#define SECTION_TAG ((uintptr_t)0xf8 << 56)

/*
 * An empty array counts as not contiguous, so that Java refuses a count for it. The last extent of an
 * assumed-size array is -1.
 */
static int is_contiguous(const struct descriptor *array) {
  ptrdiff_t bytes = array->elem_len;
  for (int i = 0; i < array->rank; i++) {
    ptrdiff_t extent = array->dim[i].extent;
    if (extent == 0 || (extent != 1 && array->dim[i].sm != bytes)) return 0;
    bytes *= extent;
  }
  return 1;
}

static void *elements(const struct descriptor *array) {
  /* An array that is not allocated has no valid dimensions. */
  if (!array->base_addr || is_contiguous(array)) return fortran_buffer(array->base_addr);
  return (void *)(SECTION_TAG | (uintptr_t)array);
}

void *fortran_array(const struct descriptor *array) {
  /* Intel's descriptor has gfortran's version, and padding in place of the type. */
  int is_gfortran = array->version == GFORTRAN_VERSION && array->gfortran_type != 0;
  if (!is_gfortran && array->version < FIRST_FLANG_VERSION) return UNKNOWN_DESCRIPTOR;
  /*
   * For a polymorphic variable gfortran gives the size of its own record, and for a scalar that
   * record's address too.
   */
  if (is_gfortran && array->gfortran_type == GFORTRAN_TYPE_OTHER) return POLYMORPHIC;
  return elements(array);
}

/* The descriptor of gfortran 8 and later. A stride is in units of span bytes. */
struct gfortran_descriptor {
  void *base_addr;
  size_t offset, elem_len;
  int version;
  unsigned char rank, type;
  short attribute;
  ptrdiff_t span;
  struct {
    ptrdiff_t stride, lower_bound, upper_bound;
  } dim[MAX_RANK];
};

/* This is the type of class(*), for which elem_len is the size of a pointer. */
#define GFORTRAN_TYPE_VOID 10

/* The descriptor of ifort and ifx. */
struct intel_descriptor {
  void *base_addr;
  size_t elem_len, offset, flags, rank, reserved;
  struct {
    ptrdiff_t extent, sm, lower_bound;
  } dim[MAX_RANK];
};

#define INTEL_DEFINED 1

/* Where Intel has its flags, gfortran has its version. */
static int is_from_gfortran(const struct gfortran_descriptor *array) { return array->version == 0 && array->type != 0 && array->rank <= MAX_RANK; }

static int is_from_intel(const struct intel_descriptor *array) { return (array->flags & INTEL_DEFINED) && array->rank <= MAX_RANK; }

/* flang has no descriptor but C's. The others have a length or an offset where it has its version and type. */
static int is_from_flang(const struct descriptor *array) { return array->version >= FIRST_FLANG_VERSION && array->gfortran_attribute != 0; }

static void from_gfortran(const struct gfortran_descriptor *array, struct descriptor *to) {
  ptrdiff_t span = array->span > 0 ? array->span : (ptrdiff_t)array->elem_len;
  to->elem_len = array->type == GFORTRAN_TYPE_VOID ? (size_t)span : array->elem_len;
  to->rank = array->rank;
  for (int i = 0; i < array->rank; i++) {
    ptrdiff_t extent = array->dim[i].upper_bound - array->dim[i].lower_bound + 1;
    int assumed_size = i == array->rank - 1 && array->dim[i].upper_bound == -1;
    to->dim[i].extent = extent > 0 ? extent : assumed_size ? -1 : 0;
    to->dim[i].sm = array->dim[i].stride * span;
  }
}

static void from_intel(const struct intel_descriptor *array, struct descriptor *to) {
  to->elem_len = array->elem_len;
  to->rank = array->rank;
  for (size_t i = 0; i < array->rank; i++) {
    to->dim[i].extent = array->dim[i].extent;
    to->dim[i].sm = array->dim[i].sm;
  }
}

/* Every layout begins with the address. */
void *compiler_array_start(void *const *array) { return fortran_buffer(*array); }

void *compiler_array(const void *array, struct descriptor *converted) {
  converted->base_addr = *(void *const *)array;
  if (!converted->base_addr) return NULL;
  if (is_from_flang(array)) return elements(array);
  if (is_from_gfortran(array))
    from_gfortran(array, converted);
  else if (is_from_intel(array))
    from_intel(array, converted);
  else
    return UNKNOWN_DESCRIPTOR;
  /* Elements of no known size come from a dummy argument of type(*), which is contiguous. */
  return converted->elem_len == 0 ? fortran_buffer(converted->base_addr) : elements(converted);
}

static int is_on_this_stack(const void *address) {
  pthread_attr_t attributes;
  void *bottom;
  size_t size;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return 0;
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  return (uintptr_t)address - (uintptr_t)bottom < size;
}

/*
 * Muster's mpi_f08 passes an address to MPI_Free_mem_f08, and Intel MPI's a descriptor. That is on the caller's stack,
 * where MPI_Alloc_mem's memory never is. Finding the stack is slow, and so comes last.
 */
void *memory_to_free(void *base) { return base && is_from_intel(base) && is_on_this_stack(base) ? compiler_array_start(base) : base; }
