/* Writes records with netCDF, through HDF5 and through PnetCDF, and with PnetCDF's own non-blocking calls. */
#include <assert.h>
#include <mpi.h>
#include <netcdf.h>
#include <netcdf_par.h>
#include <pnetcdf.h>
#include <stdio.h>

enum { RECORDS = 5, CELLS = 6000 };
static int rank, size, values[RECORDS][CELLS];

#define CHECK(call) assert((call) == NC_NOERR)

static int value(int record, int cell) { return record * 100000 + cell; }

static void write_with_netcdf(const char *name, int format) {
  int file, dimensions[2], variable;
  CHECK(nc_create_par(name, format, MPI_COMM_WORLD, MPI_INFO_NULL, &file));
  CHECK(nc_def_dim(file, "time", NC_UNLIMITED, &dimensions[0]));
  CHECK(nc_def_dim(file, "cell", CELLS, &dimensions[1]));
  CHECK(nc_def_var(file, "depth", NC_INT, 2, dimensions, &variable));
  CHECK(nc_enddef(file));
  CHECK(nc_var_par_access(file, variable, NC_COLLECTIVE));
  for (int record = 0; record < RECORDS; record++) {
    size_t start[] = {record, rank * (CELLS / size)}, count[] = {1, CELLS / size};
    for (int i = 0; i < count[1]; i++) values[0][i] = value(record, start[1] + i);
    CHECK(nc_put_vara_int(file, variable, start, count, values[0]));
  }
  CHECK(nc_close(file));
}

static void write_with_pnetcdf(const char *name) {
  int file, dimensions[2], variable, requests[RECORDS];
  CHECK(ncmpi_create(MPI_COMM_WORLD, name, NC_64BIT_DATA, MPI_INFO_NULL, &file));
  CHECK(ncmpi_def_dim(file, "time", NC_UNLIMITED, &dimensions[0]));
  CHECK(ncmpi_def_dim(file, "cell", CELLS, &dimensions[1]));
  CHECK(ncmpi_def_var(file, "depth", NC_INT, 2, dimensions, &variable));
  CHECK(ncmpi_enddef(file));
  for (int record = RECORDS - 1; record >= 0; record--) {
    MPI_Offset start[] = {record, rank}, count[] = {1, CELLS / size}, stride[] = {1, size};
    for (int i = 0; i < count[1]; i++) values[record][i] = value(record, i * size + rank);
    CHECK(ncmpi_iput_vars_int(file, variable, start, count, stride, values[record], &requests[record]));
  }
  CHECK(ncmpi_wait_all(file, RECORDS, requests, NULL));
  CHECK(ncmpi_close(file));
}

static void read_all(const char *name) {
  int file;
  size_t records;
  CHECK(nc_open_par(name, NC_NOWRITE, MPI_COMM_WORLD, MPI_INFO_NULL, &file));
  CHECK(nc_inq_dimlen(file, 0, &records));
  CHECK(nc_get_var_int(file, 0, values[0]));
  CHECK(nc_close(file));
  for (int i = 0; i < RECORDS * CELLS; i++) assert(values[i / CELLS][i % CELLS] == value(i / CELLS, i % CELLS));
  if (rank == 0) printf("%s: %zu records\n", name, records);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  write_with_netcdf("hdf5.nc", NC_NETCDF4);
  write_with_netcdf("answer.classic", NC_64BIT_OFFSET);
  write_with_pnetcdf("answer.cdf5");
  read_all("hdf5.nc");
  read_all("answer.classic");
  read_all("answer.cdf5");
  return MPI_Finalize();
}
