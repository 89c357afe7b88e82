/* Transforms two plane waves with FFTW, on a grid that the ranks do not divide evenly, and transforms them back. */
#include <assert.h>
#include <complex.h>
#include <fftw3-mpi.h>
#include <math.h>
#include <stdio.h>

enum { X = 50, Y = 36, Z = 42 };

static double complex waves(ptrdiff_t at) {
  double x = at / (Y * Z), y = at / Z % Y, z = at % Z;
  return 3 * cexp(2 * I * M_PI * (x * 47 / X + y * 5 / Y + z * 2 / Z)) + cexp(2 * I * M_PI * (x * 4 / X + z * 40 / Z));
}

int main(int argc, char **argv) {
  int rank;
  ptrdiff_t planes, first;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  fftw_mpi_init();
  fftw_complex *data = fftw_alloc_complex(fftw_mpi_local_size_3d(X, Y, Z, MPI_COMM_WORLD, &planes, &first));
  fftw_plan forward = fftw_mpi_plan_dft_3d(X, Y, Z, data, data, MPI_COMM_WORLD, FFTW_FORWARD, FFTW_MEASURE);
  fftw_plan backward = fftw_mpi_plan_dft_3d(X, Y, Z, data, data, MPI_COMM_WORLD, FFTW_BACKWARD, FFTW_ESTIMATE);
  ptrdiff_t own = planes * Y * Z, offset = first * Y * Z;
  for (ptrdiff_t i = 0; i < own; i++) data[i] = waves(offset + i);

  fftw_execute(forward);
  struct {
    double height;
    int at;
  } peak = {0, 0};
  for (ptrdiff_t i = 0; i < own; i++) {
    if (cabs(data[i]) > peak.height) peak.height = cabs(data[i]), peak.at = offset + i;
  }
  MPI_Allreduce(MPI_IN_PLACE, &peak, 1, MPI_DOUBLE_INT, MPI_MAXLOC, MPI_COMM_WORLD);
  assert(peak.at == (47 * Y + 5) * Z + 2);
  if (rank == 0) printf("a peak of %.6f at %d\n", peak.height / (X * Y * Z), peak.at);

  fftw_execute(backward);
  for (ptrdiff_t i = 0; i < own; i++) assert(cabs(data[i] / (X * Y * Z) - waves(offset + i)) < 1e-9);
  fftw_destroy_plan(forward);
  fftw_destroy_plan(backward);
  fftw_mpi_cleanup();
  return MPI_Finalize();
}
