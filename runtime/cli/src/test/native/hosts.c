/* Each rank prints its rank, its worker, how many ranks share that, and the sum of all ranks. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int rank, sum;
  const char *local = getenv("OMPI_COMM_WORLD_LOCAL_SIZE");
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  printf("%d %s %s %d\n", rank, getenv("MUSTER_HOST"), local ? local : getenv("MPI_LOCALNRANKS"),
         sum);
  return MPI_Finalize();
}
