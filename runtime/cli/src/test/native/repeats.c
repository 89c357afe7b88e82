/* Makes calls again and again with small changes, and prints a checksum of all that three ranks saw. */
#include <mpi.h>
#include <stdio.h>

enum { RANKS = 3, ROOM = 64, TIMES = 12, CALLS = 11 };

static int rank, out[ROOM], in[ROOM];
static unsigned sums[CALLS];

static void note(int call, const void *data, size_t bytes) {
  for (size_t i = 0; i < bytes; i++) sums[call] = sums[call] * 31 + ((const unsigned char *)data)[i];
}

static void noted(int call) {
  note(call, in, sizeof in);
  for (int i = 0; i < ROOM; i++) in[i] = 1000 * rank + i;
}

/* The arrays keep their addresses. Their counts change after four times, and their displacements after eight. */
static void collectives(int time) {
  MPI_Comm world = MPI_COMM_WORLD;
  static int counts[RANKS], places[RANKS], mine[RANKS];
  for (int i = 0; i < RANKS; i++) counts[i] = i + (time >= 4), places[i] = i * (time >= 8 ? 7 : 5), mine[i] = rank + (time >= 4);
  MPI_Gatherv(out, counts[rank], MPI_INT, in, rank == 1 ? counts : NULL, rank == 1 ? places : NULL, MPI_INT, 1, world), noted(0);
  MPI_Scatterv(out, counts, places, MPI_INT, in, counts[rank], MPI_INT, 2, world), noted(1);
  MPI_Allgatherv(out, counts[rank], MPI_INT, in, counts, places, MPI_INT, world), noted(2);
  MPI_Alltoallv(out, counts, places, MPI_INT, in, mine, places, MPI_INT, world), noted(3);
  MPI_Reduce_scatter(out, in, counts, MPI_INT, MPI_SUM, world), noted(4);
  int in_place = time / 4 == 1;
  MPI_Allgather(in_place ? MPI_IN_PLACE : out, 2, MPI_INT, in, 2, MPI_INT, world), noted(5);
  MPI_Alltoall(in_place ? MPI_IN_PLACE : out, 2, MPI_INT, in, 2, MPI_INT, world), noted(6);
  MPI_Gather(in_place && rank == 0 ? MPI_IN_PLACE : out, 2, MPI_INT, rank ? NULL : in, 2, rank ? MPI_DATATYPE_NULL : MPI_INT, 0, world), noted(7);
  MPI_Scatter(out, 2, MPI_INT, in_place && rank == 0 ? MPI_IN_PLACE : in, 2, MPI_INT, 0, world), noted(8);
}

static void local_reductions(int time) {
  MPI_Datatype types[] = {MPI_INT, MPI_UNSIGNED, MPI_SHORT, MPI_UNSIGNED_CHAR, MPI_LONG};
  MPI_Op ops[] = {MPI_SUM, MPI_MAX, MPI_MIN, MPI_BXOR, MPI_LAND};
  for (int i = 0; i < 25; i++) MPI_Reduce_local(out, in, 9 + time, types[i / 5], ops[i % 5]), noted(9);
}

/* Short sends are complete when they start, and may share one handle. */
static void complete_sends(void) {
  MPI_Request sends[4];
  MPI_Status statuses[4];
  int flags[4] = {0}, index;
  for (int i = 0; i < 4; i++) MPI_Isend(out + i, 1, MPI_INT, (rank + 1) % RANKS, i, MPI_COMM_WORLD, &sends[i]);
  for (int i = 0; i < 4; i++) MPI_Recv(in + i, 1, MPI_INT, (rank + RANKS - 1) % RANKS, i, MPI_COMM_WORLD, statuses);
  while (!flags[0]) MPI_Request_get_status(sends[0], &flags[0], statuses);
  flags[1] = sends[0] == MPI_REQUEST_NULL;
  MPI_Request_free(&sends[1]);
  MPI_Waitany(4, sends, &index, statuses);
  for (int i = 0; i < 4; i++) flags[2] += sends[i] == MPI_REQUEST_NULL;
  MPI_Waitall(4, sends, statuses);
  for (int i = 0; i < 4; i++) flags[3] += sends[i] == MPI_REQUEST_NULL;
  note(10, flags, sizeof flags), noted(10);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  for (int time = 0; time < TIMES; time++) {
    for (int i = 0; i < ROOM; i++) out[i] = (time - 5) * 7919 * (i % 3) + rank;
    collectives(time);
    local_reductions(time);
    complete_sends();
  }
  MPI_Allreduce(MPI_IN_PLACE, sums, CALLS, MPI_UNSIGNED, MPI_SUM, MPI_COMM_WORLD);
  for (int i = 0; i < CALLS && rank == 0; i++) printf("%d: %u\n", i, sums[i]);
  MPI_Finalize();
  return 0;
}
