/* The C version of dev.muster.bench.Hello. With an argument, it prints its resident KiB. */
#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
  int rank;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  printf("hello from %d\n", rank);
  MPI_Finalize();
  /* getrusage would count the process that this one was before its exec. */
  FILE *status = argc > 1 && rank == 0 ? fopen("/proc/self/status", "r") : NULL;
  for (char line[256]; status && fgets(line, sizeof line, status);) {
    long kibibytes;
    if (sscanf(line, "VmRSS: %ld", &kibibytes) == 1) printf("resident %ld\n", kibibytes);
  }
  return 0;
}
