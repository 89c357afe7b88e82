/* The C version of dev.muster.bench.Hello. With an argument, it prints its resident KiB. */
#include <mpi.h>
#include <stdio.h>
#include <sys/resource.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  printf("hello from %d\n", rank);
  MPI_Finalize();
  struct rusage usage;
  if (argc > 1 && rank == 0 && getrusage(RUSAGE_SELF, &usage) == 0) printf("resident %ld\n", usage.ru_maxrss);
  return 0;
}
