/* Moves each kind of memory that a C program has between two ranks, and prints the pinned kB of each. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define CHECK(condition) ((condition) ? (void)0 : (printf("line %d: %s\n", __LINE__, #condition), exit(1)))

/* This many ints are past the length from which a buffer is registered, and not copied. */
#define LONG (1 << 17)

static int rank, other;
static const int CONSTANT[LONG] = {[0] = 1, [LONG / 2] = 2, [LONG - 1] = 3};

static void fill(int *values, int count, int seed) {
  for (int i = 0; i < count; i++) values[i] = i * 7 + seed;
}

static void exchange(const void *out, int out_count, MPI_Datatype out_type, void *in, int in_count) {
  MPI_Sendrecv(out, out_count, out_type, other, 0, in, in_count, MPI_INT, other, 0, WORLD, MPI_STATUS_IGNORE);
}

static void send_each_length(int *out, int *in) {
  for (int count = 0; count <= 2 * LONG; count = count * 8 + 3) {
    fill(out + 1, count, rank);
    in[count] = -1;
    exchange(out + 1, count, MPI_INT, in, count);
    for (int i = 0; i < count; i++) CHECK(in[i] == i * 7 + other);
    CHECK(in[count] == -1);
  }
}

static void send_from_read_only_memory_to_the_stack(void) {
  int in[LONG];
  exchange(CONSTANT, LONG, MPI_INT, in, LONG);
  CHECK(memcmp(in, CONSTANT, sizeof in) == 0);
}

static void send_with_gaps_from_bottom(int *out, int *in) {
  MPI_Datatype strided, absolute;
  MPI_Aint address;
  fill(out, 2 * LONG, rank);
  MPI_Get_address(out, &address);
  MPI_Type_vector(LONG / 64, 64, 128, MPI_INT, &strided);
  MPI_Type_create_hindexed_block(1, 1, &address, strided, &absolute);
  MPI_Type_commit(&absolute);
  exchange(MPI_BOTTOM, 1, absolute, in, LONG);
  for (int i = 0; i < LONG; i++) CHECK(in[i] == (i / 64 * 128 + i % 64) * 7 + other);
}

static void fork_during_a_receive(int *out, int *in) {
  MPI_Request requests[2];
  fill(out, LONG, rank + 5);
  MPI_Irecv(in, LONG, MPI_INT, other, 1, WORLD, &requests[0]);
  MPI_Isend(out, LONG, MPI_INT, other, 1, WORLD, &requests[1]);
  MPI_Barrier(WORLD);
  int status;
  if (fork() == 0) exit(0);
  CHECK(wait(&status) > 0 && status == 0);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  for (int i = 0; i < LONG; i++) CHECK(in[i] == i * 7 + other + 5);
}

static void reduce_and_put(int *out, int *in) {
  fill(out, 2 * LONG, rank);
  MPI_Allreduce(MPI_IN_PLACE, out, 2 * LONG, MPI_INT, MPI_SUM, WORLD);
  for (int i = 0; i < 2 * LONG; i++) CHECK(out[i] == i * 14 + 1);
  MPI_Win window;
  MPI_Win_create(in, LONG * sizeof *in, sizeof *in, MPI_INFO_NULL, WORLD, &window);
  MPI_Win_fence(0, window);
  MPI_Put(out, LONG, MPI_INT, other, 0, LONG, MPI_INT, window);
  MPI_Win_fence(0, window);
  CHECK(memcmp(in, out, LONG * sizeof *in) == 0);
  MPI_Win_free(&window);
}

static int pinned(void) {
  char line[256];
  int kilobytes = 0;
  FILE *status = fopen("/proc/self/status", "r");
  while (fgets(line, sizeof line, status)) sscanf(line, "VmPin: %d", &kilobytes);
  fclose(status);
  return kilobytes;
}

int main(void) {
  int *out = malloc((2 * LONG + 1) * sizeof *out), *in = malloc((2 * LONG + 1) * sizeof *in);
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(WORLD, &rank);
  other = 1 - rank;
  send_each_length(out, in);
  send_from_read_only_memory_to_the_stack();
  send_with_gaps_from_bottom(out, in);
  fork_during_a_receive(out, in);
  reduce_and_put(out, in);
  printf("%d\n", pinned());
  return MPI_Finalize();
}
