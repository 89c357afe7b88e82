/* The C version of dev.muster.bench.FirstMessages. */
#include <mpi.h>
#include <stdio.h>

enum { ROUND_TRIPS = 500 };

int main(int argc, char **argv) {
  int rank;
  double value = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  double start = MPI_Wtime();
  for (int i = 0; i < ROUND_TRIPS; i++) {
    if (rank == 0) MPI_Send(&value, 1, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
    MPI_Recv(&value, 1, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1) MPI_Send(&value, 1, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD);
  }
  double seconds = MPI_Wtime() - start;
  if (rank == 0) printf("%f ms\n", seconds * 1e3);
  MPI_Finalize();
  return 0;
}
