/*
 * Prints the slowest call of a long run on two ranks. Its calls, sizes, datatypes and operations are
 * drawn at random, and more kinds join as the run goes on, so that some paths are first taken late.
 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CALLS = 200000, KINDS = 12, TYPES = 6, MAX_COUNT_BITS = 16, BUFFER_BYTES = 32 << MAX_COUNT_BITS };

static int rank;
static char out[BUFFER_BYTES], in[BUFFER_BYTES];

static void call(int kind, int count, MPI_Datatype type, MPI_Op op, MPI_Datatype derived) {
  MPI_Comm world = MPI_COMM_WORLD;
  MPI_Request requests[2];
  MPI_Status statuses[2];
  int counts[] = {count, count}, places[] = {0, count}, other = 1 - rank;
  switch (kind) {
    case 0: MPI_Sendrecv(out, count, type, other, 0, in, count, type, other, 0, world, statuses); break;
    case 1: MPI_Allreduce(out, in, count, type, op, world); break;
    case 2:
      MPI_Irecv(in, count, type, MPI_ANY_SOURCE, 0, world, &requests[0]);
      MPI_Isend(out, count, type, other, 0, world, &requests[1]);
      MPI_Waitall(2, requests, statuses);
      break;
    case 3: MPI_Bcast(in, count, type, count % 2, world); break;
    case 4: MPI_Reduce(out, in, count, type, op, count % 2, world); break;
    case 5: MPI_Allgather(out, count, type, in, count, type, world); break;
    case 6: MPI_Alltoallv(out, counts, places, type, in, counts, places, type, world); break;
    case 7: MPI_Sendrecv(out, count, derived, other, 0, in, count, derived, other, 0, world, statuses); break;
    case 8: MPI_Gather(out, count, type, in, count, type, count % 2, world); break;
    case 9: MPI_Reduce_scatter_block(out, in, count, type, op, world); break;
    case 10: MPI_Scan(out, in, count, type, op, world); break;
    default:
      MPI_Iallreduce(out, in, count, type, op, world, &requests[0]);
      MPI_Wait(&requests[0], statuses);
  }
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Datatype types[TYPES] = {MPI_DOUBLE, MPI_INT, MPI_FLOAT, MPI_LONG, MPI_UNSIGNED, MPI_SHORT}, derived[2];
  MPI_Op ops[] = {MPI_SUM, MPI_MAX, MPI_MIN, MPI_PROD};
  MPI_Type_vector(2, 1, 2, MPI_INT, &derived[0]);
  MPI_Type_indexed(2, (int[]){1, 2}, (int[]){0, 2}, MPI_FLOAT, &derived[1]);
  MPI_Type_commit(&derived[0]);
  MPI_Type_commit(&derived[1]);
  memset(out, 0, sizeof out);
  memset(in, 0, sizeof in);
  MPI_Barrier(MPI_COMM_WORLD);

  double slowest = 0;
  unsigned seed = 1;
  for (int i = 0; i < CALLS; i++) {
    int kind = rand_r(&seed) % (1 + i * KINDS / CALLS), type = rand_r(&seed) % (1 + i * TYPES / CALLS);
    int bits = rand_r(&seed) % MAX_COUNT_BITS, count = 1 + rand_r(&seed) % (1 << bits), op = rand_r(&seed) % 4;
    double start = MPI_Wtime();
    call(kind, count, types[type], ops[op], derived[type % 2]);
    double seconds = MPI_Wtime() - start;
    slowest = seconds > slowest ? seconds : slowest;
    if (argc > 1 && rank == 0 && seconds > 5e-4) printf("call %d of kind %d with count %d: %.0f us\n", i, kind, count, seconds * 1e6);
  }
  if (rank == 0) printf("%f ms\n", slowest * 1e3);
  MPI_Finalize();
  return 0;
}
