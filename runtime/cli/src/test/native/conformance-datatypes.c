#include <stddef.h>

#include "conformance.h"

/* Whether a type picks these indices out of an array, and has these bounds. It is freed. */
static int picks(MPI_Datatype type, int lower, int extent, int count, const int *expected) {
  int array[200], got[100], size, position = 0;
  for (int i = 0; i < 200; i++) array[i] = i - 50;
  MPI_Aint lb, length;
  MPI_Type_commit(&type);
  MPI_Type_size(type, &size);
  MPI_Type_get_extent(type, &lb, &length);
  MPI_Pack(array + 50, 1, type, got, sizeof got, &position, WORLD);
  MPI_Type_free(&type);
  return type == MPI_DATATYPE_NULL && size == 4 * count && position == size && lb == 4 * lower && length == 4 * extent &&
         memcmp(got, expected, size) == 0;
}
#define PICKS(lower, extent, ...) CHECK(picks(type, lower, extent, sizeof((int[]){__VA_ARGS__}) / 4, (int[]){__VA_ARGS__}))

void datatypes(void) {
  MPI_Datatype type, inner;
  MPI_Type_vector(3, 1, -2, MPI_INT, &type);
  PICKS(-4, 5, 0, -2, -4);
  MPI_Type_create_hvector(2, 2, 20, MPI_INT, &type);
  PICKS(0, 7, 0, 1, 5, 6);
  MPI_Type_indexed(2, (int[]){1, 2}, (int[]){4, -1}, MPI_INT, &type);
  PICKS(-1, 6, 4, -1, 0);
  MPI_Type_create_indexed_block(2, 2, (int[]){3, 7}, MPI_INT, &type);
  PICKS(3, 6, 3, 4, 7, 8);
  MPI_Type_create_hindexed_block(2, 1, (MPI_Aint[]){8, 4}, MPI_INT, &type);
  PICKS(1, 2, 2, 1);
  MPI_Type_create_subarray(2, (int[]){4, 5}, (int[]){2, 2}, (int[]){1, 3}, MPI_ORDER_C, MPI_INT, &type);
  PICKS(0, 20, 8, 9, 13, 14);
  MPI_Type_create_subarray(2, (int[]){4, 5}, (int[]){2, 2}, (int[]){1, 3}, MPI_ORDER_FORTRAN, MPI_INT, &type);
  PICKS(0, 20, 13, 14, 17, 18);
  MPI_Type_create_darray(4, 3, 2, (int[]){5, 7}, (int[]){MPI_DISTRIBUTE_BLOCK, MPI_DISTRIBUTE_CYCLIC},
                         (int[]){MPI_DISTRIBUTE_DFLT_DARG, 2}, (int[]){2, 2}, MPI_ORDER_C, MPI_INT, &type);
  PICKS(0, 35, 23, 24, 27, 30, 31, 34);
#ifndef MPI_ABI_VERSION
  MPI_Type_struct(3, (int[]){1, 1, 1}, (MPI_Aint[]){-4, 8, 40}, (MPI_Datatype[]){MPI_LB, MPI_INT, MPI_UB}, &type);
  PICKS(-1, 11, 2);
#endif

  MPI_Type_create_resized(MPI_INT, 0, 12, &inner);
  MPI_Type_contiguous(2, inner, &type);
  MPI_Type_free(&inner);
  int integers, addresses, types, combiner, count;
  MPI_Aint bounds[2];
  MPI_Type_get_envelope(type, &integers, &addresses, &types, &combiner);
  CHECK(combiner == MPI_COMBINER_CONTIGUOUS && integers == 1 && addresses == 0 && types == 1);
  MPI_Type_get_contents(type, 1, 0, 1, &count, NULL, &inner);
  PICKS(0, 6, 0, 3);
  MPI_Type_get_contents(inner, 0, 2, 1, NULL, bounds, &type);
  CHECK(count == 2 && bounds[1] == 12 && type == MPI_INT);
  MPI_Type_free(&inner);

  /* Two variables far apart, by their addresses. */
  static double far;
  char near = 'a' + rank, back;
  far = rank;
  MPI_Get_address(&far, &bounds[0]);
  MPI_Get_address(&near, &bounds[1]);
  MPI_Type_create_struct(2, (int[]){1, 1}, bounds, (MPI_Datatype[]){MPI_DOUBLE, MPI_CHAR}, &type);
  MPI_Type_commit(&type);
  MPI_Bcast(MPI_BOTTOM, 1, type, 2, WORLD);
  CHECK(far == 2 && near == 'c');
  char packed[64];
  MPI_Status status;
  MPI_Sendrecv(MPI_BOTTOM, 1, type, next, 0, packed, sizeof packed, MPI_PACKED, previous, 0, WORLD, &status);
  MPI_Get_elements(&status, type, &count);
  int position = sizeof far;
  MPI_Unpack(packed, count_of(&status, MPI_PACKED), &position, &back, 1, MPI_CHAR, WORLD);
  CHECK(count == 2 && back == 'c' && position == 9);
  MPI_Type_free(&type);

  struct padded { long double wide; char last; };
  MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, offsetof(struct padded, last)},
                         (MPI_Datatype[]){MPI_LONG_DOUBLE, MPI_CHAR}, &type);
  MPI_Type_get_extent(type, &bounds[0], &bounds[1]);
  CHECK(bounds[1] == sizeof(struct padded));
  MPI_Type_get_true_extent(type, &bounds[0], &bounds[1]);
  CHECK(bounds[1] == 17);
  MPI_Type_free(&type);

  /* Only a struct is padded, though the standard says that all are. */
  MPI_Type_create_hvector(2, 1, 12, MPI_DOUBLE, &inner);
  MPI_Type_contiguous(3, inner, &type);
  MPI_Type_get_extent(type, &bounds[0], &bounds[1]);
  CHECK(bounds[1] == 60);
  MPI_Type_create_hindexed(2, (int[]){1, 1}, (MPI_Aint[]){9, 0}, MPI_DOUBLE, &type);
  MPI_Type_get_extent(type, &bounds[0], &bounds[1]);
  CHECK(bounds[1] == 17);

  char name[MPI_MAX_OBJECT_NAME];
  MPI_Type_get_name(MPI_UNSIGNED_LONG, name, &count);
  CHECK(strcmp(name, "MPI_UNSIGNED_LONG") == 0 && count == 17);
  MPI_Type_match_size(MPI_TYPECLASS_REAL, 8, &type);
  MPI_Type_size(type, &count);
  CHECK(count == 8);
  MPI_Type_create_f90_integer(10, &type);
  MPI_Type_create_f90_integer(10, &inner);
  MPI_Type_size(type, &count);
  CHECK(count == 8 && type == inner);
}
