/* A program's own operations on datatypes that lie anywhere. With an argument, the address space is limited first. */
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>

#define WORLD MPI_COMM_WORLD
#define CHECK(fact) ((fact) ? (void)0 : (void)(fprintf(stderr, "line %d: %s\n", __LINE__, #fact), MPI_Abort(WORLD, 1)))

static int rank, size, destroyed;

/* Each element is two ints at these displacements. */
static MPI_Aint places[2];

static int *field(void *buffer, MPI_Aint element, int which) { return (int *)((uintptr_t)buffer + element + places[which]); }

/* Writes the digits of the ranks after each other, which does not commute. */
static void concatenate(void *in, void *inout, MPI_Count *count, MPI_Datatype *type) {
  MPI_Aint lower, extent;
  MPI_Type_get_extent(*type, &lower, &extent);
  for (MPI_Count i = 0; i < *count; i++) {
    int *digits = field(inout, i * extent, 0), *scale = field(inout, i * extent, 1);
    *digits += *field(in, i * extent, 0) * *scale;
    *scale *= *field(in, i * extent, 1);
  }
}

static void reduce(void *buffer, int count, MPI_Aint first, MPI_Aint second, MPI_Aint extent) {
  MPI_Datatype fields, type;
  MPI_Op op;
  places[0] = first, places[1] = second;
  MPI_Type_create_hindexed_block(2, 1, places, MPI_INT, &fields);
  MPI_Type_create_resized(fields, first, extent, &type);
  MPI_Type_commit(&type);
  MPI_Op_create_c(concatenate, 0, &op);
  for (int i = 0; i < count; i++) *field(buffer, i * extent, 0) = rank + 1 + i % 5, *field(buffer, i * extent, 1) = 10;
  MPI_Allreduce(MPI_IN_PLACE, buffer, count, type, op, WORLD);
  for (int i = 0; i < count; i++) {
    int expected = 0;
    for (int other = 0; other < size; other++) expected = 10 * expected + other + 1 + i % 5;
    CHECK(*field(buffer, i * extent, 0) == expected);
  }
  MPI_Op_free(&op);
  MPI_Type_free(&fields);
  MPI_Type_free(&type);
}

static void add_scaled(void *in, void *inout, MPI_Count count, MPI_Datatype type, void *scale) {
  CHECK(type == MPI_INT && !destroyed);
  for (MPI_Count i = 0; i < count; i++) ((int *)inout)[i] += *(int *)scale * ((int *)in)[i];
}

static void destroy(void *scale) { destroyed = *(int *)scale; }

static long kib(const char *format) {
  char line[200];
  long value = -1;
  FILE *status = fopen("/proc/self/status", "r");
  while (fgets(line, sizeof line, status)) sscanf(line, format, &value);
  fclose(status);
  return value;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  const MPI_Aint gib = 1L << 30;
  char *sparse = mmap(NULL, 64 * gib, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  CHECK(sparse != MAP_FAILED);
  if (argc > 1) {
    rlim_t limit = kib("VmSize: %ld") * 1024 + gib;
    CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){limit, limit}) == 0);
  }
  reduce(sparse + 4096, 200000, -4000, -3996, 12);
  reduce(sparse + 4096, 100, 0, 4, -8);
  reduce(sparse + 32 * gib, 20, -31 * gib, 30 * gib, 4);
  reduce(sparse, 50, 0, 4, gib);
  static int in_data;
  int on_stack;
  reduce(MPI_BOTTOM, 1, (MPI_Aint)&in_data, (MPI_Aint)&on_stack, 4);
  CHECK(kib("VmHWM: %ld") < 400 * 1024);

  /* The usual way to get room for a datatype gives a negative pointer, if the room lies below the data. */
  int pair[2] = {rank, 7}, packed[2], position = 0;
  static int room[2];
  MPI_Aint address = (MPI_Aint)pair;
  MPI_Datatype absolute;
  MPI_Type_create_hindexed_block(1, 2, &address, MPI_INT, &absolute);
  MPI_Type_commit(&absolute);
  void *shifted = (void *)((uintptr_t)room - address);
  MPI_Sendrecv(MPI_BOTTOM, 1, absolute, rank, 0, shifted, 1, absolute, rank, 0, WORLD, MPI_STATUS_IGNORE);
  MPI_Pack(shifted, 1, absolute, packed, sizeof packed, &position, WORLD);
  CHECK(room[0] == rank && packed[1] == 7);

  MPI_Op op;
  int scale = 3, in = 2, inout = 1;
  MPIX_Op_create_x(add_scaled, destroy, 1, &scale, &op);
  MPI_Reduce_local(&in, &inout, 1, MPI_INT, op);
  MPI_Op_free(&op);
  CHECK(inout == 7 && destroyed == 3);
  destroyed = 0;
  MPI_Request request;
  MPIX_Op_create_x(add_scaled, destroy, 1, &scale, &op);
  MPI_Iallreduce(&in, &inout, 1, MPI_INT, op, WORLD, &request);
  MPI_Op_free(&op);
  MPI_Wait(&request, MPI_STATUS_IGNORE);

  uint16_t half = 0x3c00, brain = 0x3f80; /* Both are 1. */
  MPI_Allreduce(MPI_IN_PLACE, &half, 1, MPIX_C_FLOAT16, MPI_SUM, WORLD);
  MPI_Allreduce(MPI_IN_PLACE, &brain, 1, MPIX_BFLOAT16, MPI_SUM, WORLD);
  CHECK(size == 2 && half == 0x4000 && brain == 0x4000);
  puts("ok");
  MPI_Finalize();
  return 0;
}
