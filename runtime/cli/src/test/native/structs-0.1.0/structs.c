/*
 * Muster 0.1.0 wrote structs.bin with "write", through views of two structs whose extents were then
 * not MPICH's. "read" finds the values again by the steps of docs/datatypes.md.
 */
#include <assert.h>
#include <mpi.h>
#include <string.h>

static MPI_Datatype pair(MPI_Datatype first, MPI_Aint second_at) {
  MPI_Datatype type;
  MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){0, second_at}, (MPI_Datatype[]){first, MPI_INT}, &type);
  return type;
}

int main(int argc, char **argv) {
  int writes = strcmp(argv[1], "write") == 0, values[] = {1, 2, 3, 4, 5, 6};
  MPI_Datatype wide;
  MPI_File file;
  MPI_Init(&argc, &argv);
  MPI_Type_create_resized(MPI_INT, 0, 14, &wide);
  MPI_Datatype types[] = {pair(MPI_INT, 5), pair(wide, 8)};
  MPI_Aint former_extents[] = {12, 14};
  MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
  MPI_File_open(MPI_COMM_SELF, "structs.bin", writes ? MPI_MODE_CREATE | MPI_MODE_WRONLY : MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
  for (int i = 0; i < 2; i++) {
    int found[6];
    if (!writes) MPI_Type_create_resized(types[i], 0, former_extents[i], &types[i]);
    MPI_Type_commit(&types[i]);
    MPI_File_set_view(file, 64 * i, MPI_BYTE, types[i], "native", MPI_INFO_NULL);
    if (writes) MPI_File_write(file, values, 6, MPI_INT, MPI_STATUS_IGNORE);
    if (!writes) MPI_File_read(file, found, 6, MPI_INT, MPI_STATUS_IGNORE);
    assert(writes || memcmp(found, values, sizeof values) == 0);
  }
  MPI_File_close(&file);
  return MPI_Finalize();
}
