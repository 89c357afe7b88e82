/* Writes interleaved columns of four datasets with parallel HDF5, and reads them back by rows. */
#include <assert.h>
#include <hdf5.h>
#include <stdio.h>

enum { ROWS = 120, COLUMNS = 360 };
static int rank, size;
static double values[ROWS * COLUMNS];

static double value(int row, int column) { return row * 1000 + column + 0.5; }

static void write_columns(hid_t file, const char *name, hid_t creation, hid_t transfer) {
  hsize_t whole[] = {ROWS, COLUMNS}, start[] = {0, rank}, stride[] = {1, size}, count[] = {ROWS, COLUMNS / size};
  for (int i = 0; i < ROWS * count[1]; i++) values[i] = value(i / count[1], i % count[1] * size + rank);
  hid_t stored = H5Screate_simple(2, whole, NULL), memory = H5Screate_simple(2, count, NULL);
  hid_t set = H5Dcreate(file, name, H5T_IEEE_F64LE, stored, H5P_DEFAULT, creation, H5P_DEFAULT);
  H5Sselect_hyperslab(stored, H5S_SELECT_SET, start, stride, count, NULL);
  assert(H5Dwrite(set, H5T_NATIVE_DOUBLE, memory, stored, transfer, values) >= 0);
  assert(H5Dclose(set) >= 0);
}

static void read_rows(hid_t file, const char *name, hid_t transfer) {
  hsize_t start[] = {rank * (ROWS / size), 0}, count[] = {ROWS / size, COLUMNS};
  hid_t set = H5Dopen(file, name, H5P_DEFAULT), stored = H5Dget_space(set);
  H5Sselect_hyperslab(stored, H5S_SELECT_SET, start, NULL, count, NULL);
  assert(H5Dread(set, H5T_NATIVE_DOUBLE, H5Screate_simple(2, count, NULL), stored, transfer, values) >= 0);
  double sum = 0;
  for (int i = 0; i < count[0] * COLUMNS; i++) {
    assert(values[i] == value(start[0] + i / COLUMNS, i % COLUMNS));
    sum += values[i];
  }
  MPI_Allreduce(MPI_IN_PLACE, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0) printf("%s: sum %.1f in %lld bytes\n", name, sum, (long long)H5Dget_storage_size(set));
  assert(H5Dclose(set) >= 0);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  hid_t access = H5Pcreate(H5P_FILE_ACCESS), collective = H5Pcreate(H5P_DATASET_XFER), creation = H5Pcreate(H5P_DATASET_CREATE);
  H5Pset_fapl_mpio(access, MPI_COMM_WORLD, MPI_INFO_NULL);
  H5Pset_coll_metadata_write(access, 1);
  H5Pset_dxpl_mpio(collective, H5FD_MPIO_COLLECTIVE);

  hid_t file = H5Fcreate("datasets.h5", H5F_ACC_TRUNC, H5P_DEFAULT, access);
  write_columns(file, "independent", creation, H5P_DEFAULT);
  write_columns(file, "contiguous", creation, collective);
  H5Pset_chunk(creation, 2, (hsize_t[]){25, 70});
  write_columns(file, "chunked", creation, collective);
  H5Pset_deflate(creation, 3);
  write_columns(file, "compressed", creation, collective);
  assert(H5Fclose(file) >= 0);

  file = H5Fopen("datasets.h5", H5F_ACC_RDONLY, access);
  read_rows(file, "independent", collective);
  read_rows(file, "contiguous", H5P_DEFAULT);
  read_rows(file, "chunked", collective);
  read_rows(file, "compressed", collective);
  assert(H5Fclose(file) >= 0);
  return MPI_Finalize();
}
