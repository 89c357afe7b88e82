/* The C version of dev.muster.bench.compare.ComparisonRank, for any MPI that has a C library. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WINDOW = 32, MAX_BYTES = 4 << 20 };

static int rank, last;
static double *out, *in;

static void pingpong(int bytes, int repeats) {
  for (int i = 0; i < repeats; i++) {
    if (rank == 0) {
      MPI_Send(out, bytes, MPI_BYTE, last, 0, MPI_COMM_WORLD);
      MPI_Recv(in, bytes, MPI_BYTE, last, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    } else if (rank == last) {
      MPI_Recv(in, bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      MPI_Send(out, bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
    }
  }
}

static void stream(int bytes, int repeats) {
  MPI_Request window[WINDOW];
  MPI_Status statuses[WINDOW];
  for (int i = 0; i < repeats && (rank == 0 || rank == last); i++) {
    for (int j = 0; j < WINDOW; j++) {
      if (rank == 0) MPI_Isend(out, bytes, MPI_BYTE, last, 0, MPI_COMM_WORLD, &window[j]);
      else MPI_Irecv(in, bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD, &window[j]);
    }
    MPI_Waitall(WINDOW, window, statuses);
    if (rank == 0) MPI_Recv(NULL, 0, MPI_BYTE, last, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    else MPI_Send(NULL, 0, MPI_BYTE, 0, 1, MPI_COMM_WORLD);
  }
}

static void allreduce(int bytes, int repeats) {
  for (int i = 0; i < repeats; i++) MPI_Allreduce(out, in, bytes / 8, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

static void barrier(int bytes, int repeats) {
  for (int i = 0; i < repeats; i++) MPI_Barrier(MPI_COMM_WORLD);
}

static const struct benchmark {
  const char *name;
  void (*run)(int bytes, int repeats);
  int operations;
} BENCHMARKS[] = {{"pingpong", pingpong, 2}, {"stream", stream, WINDOW}, {"allreduce", allreduce, 1}, {"barrier", barrier, 1}};

static double mean(const struct benchmark *benchmark, int bytes, int repeats) {
  double start = MPI_Wtime();
  benchmark->run(bytes, repeats);
  return (MPI_Wtime() - start) / repeats;
}

static int ascending(const void *a, const void *b) {
  double x = *(const double *) a, y = *(const double *) b;
  return (x > y) - (x < y);
}

static double tail(const struct benchmark *benchmark, int bytes, int repeats) {
  double seconds[repeats];
  for (int i = 0; i < repeats; i++) seconds[i] = mean(benchmark, bytes, 1);
  qsort(seconds, repeats, sizeof *seconds, ascending);
  return seconds[repeats * 99L / 100];
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &last);
  out = aligned_alloc(4096, MAX_BYTES);
  in = aligned_alloc(4096, MAX_BYTES);
  if (--last < 1 || !out || !in) MPI_Abort(MPI_COMM_WORLD, 2);
  for (int i = 0; i < MAX_BYTES / 8; i++) out[i] = i, in[i] = 0;

  char path[4096], statistic[16], name[16];
  snprintf(path, sizeof path, "%s/%d", argv[1], rank);
  FILE *requests = fopen(path, "r");
  snprintf(path, sizeof path, "%s/answers", argv[1]);
  FILE *answers = rank == 0 ? fopen(path, "w") : NULL;
  for (int bytes, unseen, repeats; fscanf(requests, "%15s %15s %d %d %d", statistic, name, &bytes, &unseen, &repeats) == 5;) {
    const struct benchmark *benchmark = BENCHMARKS;
    while (strcmp(benchmark->name, name) != 0) benchmark++;
    benchmark->run(bytes, unseen);
    MPI_Barrier(MPI_COMM_WORLD);
    double seconds = (strcmp(statistic, "tail") == 0 ? tail : mean)(benchmark, bytes, repeats);
    MPI_Bcast(&seconds, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    if (answers) fprintf(answers, "%f\n", seconds * 1e6 / benchmark->operations), fflush(answers);
  }
  MPI_Finalize();
  return 0;
}
