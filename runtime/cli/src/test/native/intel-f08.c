/*
 * Makes the calls that ifx makes of a program that uses Intel MPI's mpi_f08, on 1 rank. Its descriptors and logicals are
 * as ifx 2026 lays them out. Its argument is the value to pass for .false., of which ifx looks only at the lowest bit.
 */
#include <stdio.h>
#include <stdlib.h>

struct descriptor {
  void *base;
  long elem_len, offset, flags, rank, reserved;
  struct {
    long extent, bytes_apart, lower_bound;
  } dim[2];
};

#define CONSTANT(name) mpi_f08_compile_constants_mp_mpi_##name##_
extern int CONSTANT(comm_world), CONSTANT(comm_self), CONSTANT(integer), CONSTANT(sum), CONSTANT(info_null);
extern int MPIR_F08_MPI_IN_PLACE, MPIR_F08_MPI_STATUS_IGNORE_OBJ[], mpi_f08_link_constants_mp_mpi_unweighted_[];
typedef void subroutine(void *first, ...);
extern subroutine mpi_init_f08_, mpi_finalize_f08_, mpi_sendrecv_f08ts_, pmpir_allreduce_f08ts_, mpi_alloc_mem_f08_, mpi_free_mem_f08_,
    mpi_cart_create_f08_, mpi_cart_get_f08_, mpi_cart_sub_f08_, mpi_cartdim_get_f08_, mpi_dist_graph_create_adjacent_f08_,
    mpi_dist_graph_neighbors_count_f08_, mpi_op_create_f08_, mpi_reduce_local_f08ts_, mpi_f08_types_mp_mpi_sizeof_xcomplex64_;
extern int mpi_f08_types_mp_mpi_comm_eq_(int *, int *);

#define OF(value) (&(int){value})

/* ifx passes a type(c_ptr) with the attribute value by reference. */
static void subtract(int **in, int **inout, int *count, int *datatype) {
  for (int i = 0; i < *count; i++) (*inout)[i] -= (*in)[i];
}

int main(int argc, char **argv) {
  int *world = &CONSTANT(comm_world), *integer = &CONSTANT(integer);
  mpi_init_f08_(NULL);
  printf("comparisons %d %d\n", mpi_f08_types_mp_mpi_comm_eq_(world, world), mpi_f08_types_mp_mpi_comm_eq_(world, &CONSTANT(comm_self)));

  int a[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, b[4] = {0};
  struct descriptor section = {&a[8], 4, 0, 1, 2, -1, {{2, 8, 1}, {2, -32, 1}}}, whole = {b, 4, 0, 0x40000001, 1, -1, {{4, 4, 1}}};
  mpi_sendrecv_f08ts_(&section, OF(4), integer, OF(0), OF(0), &whole, OF(4), integer, OF(0), OF(0), world, MPIR_F08_MPI_STATUS_IGNORE_OBJ, NULL);
  struct descriptor in_place = {&MPIR_F08_MPI_IN_PLACE, 4, 0, 1, 0, -1};
  pmpir_allreduce_f08ts_(&in_place, &whole, OF(4), integer, &CONSTANT(sum), world, NULL);
  printf("section %d %d %d %d\n", b[0], b[1], b[2], b[3]);

  int op;
  mpi_op_create_f08_(subtract, OF(0), &op, NULL);
  mpi_reduce_local_f08ts_(&(struct descriptor){a, 4, 0, 1, 1, -1, {{12, 4, 1}}}, &whole, OF(2), integer, &op, NULL);
  printf("operation %d %d %d\n", b[0], b[1], b[2]);

  int no = atoi(argv[1]), grid, row, dims[2], periods[2], coords[2], kept;
  mpi_cart_create_f08_(world, OF(2), (int[]){1, 1}, (int[]){-1, no}, OF(no), &grid, NULL);
  mpi_cart_get_f08_(&grid, OF(2), dims, periods, coords, NULL);
  mpi_cart_sub_f08_(&grid, (int[]){no, -1}, &row, NULL);
  mpi_cartdim_get_f08_(&row, &kept, NULL);
  printf("logicals %d %d %d\n", periods[0] & 1, periods[1] & 1, kept);

  int graph, in, out, weighted, *unweighted = mpi_f08_link_constants_mp_mpi_unweighted_;
  mpi_dist_graph_create_adjacent_f08_(world, OF(1), OF(0), unweighted, OF(1), OF(0), unweighted, &CONSTANT(info_null), OF(0), &graph, NULL);
  mpi_dist_graph_neighbors_count_f08_(&graph, &in, &out, &weighted, NULL);
  printf("weighted %d\n", weighted & 1);

  int code = -1, bytes;
  mpi_alloc_mem_f08_(&(long){16}, &CONSTANT(info_null), &whole.base, NULL);
  mpi_free_mem_f08_(&whole, &code);
  mpi_f08_types_mp_mpi_sizeof_xcomplex64_(&whole, &bytes, OF(0));
  printf("freed %d, size %d\n", code, bytes);
  mpi_finalize_f08_(NULL);
}
