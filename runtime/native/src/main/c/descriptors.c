/* Reads the C descriptor of a Fortran buffer. */
#include "fortran.h"

/* This is CFI_cdesc_t, as gfortran and flang lay it out. ArraySection.java reads it too. */
struct descriptor {
  void *base_addr;
  size_t elem_len;
  int version;
  unsigned char rank;
  unsigned char gfortran_attribute, gfortran_type, gfortran_kind;
  struct {
    ptrdiff_t lower_bound, extent, sm;
  } dim[];
};

#define GFORTRAN_VERSION 1
#define GFORTRAN_TYPE_OTHER 0xff
/* flang's versions are dates. */
#define FIRST_FLANG_VERSION 20180515

/* Java is given these in place of an address. Buffers.java defines the same values. */
#define UNKNOWN_DESCRIPTOR ((void *)-2)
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

void *fortran_array(const struct descriptor *array) {
  /* Intel's descriptor has gfortran's version, and padding in place of the type. */
  int is_gfortran = array->version == GFORTRAN_VERSION && array->gfortran_type != 0;
  if (!is_gfortran && array->version < FIRST_FLANG_VERSION) return UNKNOWN_DESCRIPTOR;
  /*
   * For a polymorphic variable gfortran gives the size of its own record, and for a scalar that
   * record's address too.
   */
  if (is_gfortran && array->gfortran_type == GFORTRAN_TYPE_OTHER) return POLYMORPHIC;
  /* An array that is not allocated has no valid dimensions. */
  if (!array->base_addr || is_contiguous(array)) return fortran_buffer(array->base_addr);
  return (void *)(SECTION_TAG | (uintptr_t)array);
}
