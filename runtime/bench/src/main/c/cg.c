/* The C version of examples/cg/ConjugateGradient.java. It solves the problem as often as it is told. */
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 200 };
static const double SPACING = 1.0 / (SIDE + 1), STIFFNESS = 1 / (SPACING * SPACING), TOLERANCE = 1e-10;
typedef double vector[SIDE + 2][SIDE + 2];

static int rank, size, rows, rows_above;
static vector u, residual, direction, product;

#define EACH_POINT for (int y = 1; y <= rows; y++) for (int x = 1; x <= SIDE; x++)

static double reduce(double value, MPI_Op op) {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, op, MPI_COMM_WORLD);
  return value;
}

static double multiply_row(const double *up, const double *row, const double *down, double *result) {
  double sum = 0, left = row[0], middle = row[1];
  for (int x = 1; x <= SIDE; x++) {
    double right = row[x + 1], value = (4 * middle - (up[x] + down[x] + left + right)) * STIFFNESS;
    result[x] = value;
    sum += middle * value;
    left = middle, middle = right;
  }
  return sum;
}

static double multiply(vector v, vector result) {
  int above = rank > 0 ? rank - 1 : MPI_PROC_NULL, below = rank < size - 1 ? rank + 1 : MPI_PROC_NULL;
  MPI_Request halos[4];
  MPI_Status statuses[4];
  MPI_Irecv(v[0], SIDE + 2, MPI_DOUBLE, above, 0, MPI_COMM_WORLD, &halos[0]);
  MPI_Irecv(v[rows + 1], SIDE + 2, MPI_DOUBLE, below, 0, MPI_COMM_WORLD, &halos[1]);
  MPI_Isend(v[1], SIDE + 2, MPI_DOUBLE, above, 0, MPI_COMM_WORLD, &halos[2]);
  MPI_Isend(v[rows], SIDE + 2, MPI_DOUBLE, below, 0, MPI_COMM_WORLD, &halos[3]);
  double sum = 0;
  for (int y = 2; y < rows; y++) sum += multiply_row(v[y - 1], v[y], v[y + 1], result[y]);
  MPI_Waitall(4, halos, statuses);
  sum += multiply_row(v[0], v[1], v[2], result[1]);
  if (rows > 1) sum += multiply_row(v[rows - 1], v[rows], v[rows + 1], result[rows]);
  return reduce(sum, MPI_SUM);
}

static double advance_row(int y, double distance) {
  double sum = 0;
  for (int x = 1; x <= SIDE; x++) {
    u[y][x] += distance * direction[y][x];
    double value = residual[y][x] - distance * product[y][x];
    residual[y][x] = value;
    sum += value * value;
  }
  return sum;
}

static double advance(double distance) {
  double sum = 0;
  for (int y = 1; y <= rows; y++) sum += advance_row(y, distance);
  return reduce(sum, MPI_SUM);
}

static double arch(int line) { return line * SPACING * (1 - line * SPACING); }

static double begin(void) {
  double sum = 0;
  EACH_POINT {
    double f = 2 * (arch(x) + arch(rows_above + y));
    u[y][x] = 0, direction[y][x] = residual[y][x] = f;
    sum += f * f;
  }
  return reduce(sum, MPI_SUM);
}

static void run(void) {
  double start = MPI_Wtime(), error = 0;
  double squared = begin(), goal = TOLERANCE * TOLERANCE * squared;
  int iterations = 0;
  for (; squared > goal && iterations < 10 * SIDE; iterations++) {
    double before = squared;
    squared = advance(squared / multiply(direction, product));
    EACH_POINT direction[y][x] = squared / before * direction[y][x] + residual[y][x];
  }
  EACH_POINT error = fmax(error, fabs(arch(x) * arch(rows_above + y) - u[y][x]));
  error = reduce(error, MPI_MAX);
  if (rank == 0) printf("cg: %d iterations, error %.1e (ranks: %d)\n%.1f ms\n", iterations, error, size, (MPI_Wtime() - start) * 1e3);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  rows_above = SIDE * rank / size;
  rows = SIDE * (rank + 1) / size - rows_above;
  for (int i = atoi(argv[1]); i > 0; i--) run();
  MPI_Finalize();
  return 0;
}
