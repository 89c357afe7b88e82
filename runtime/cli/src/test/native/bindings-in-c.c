/* The part of bindings.F90 that is in C. It declares what it needs, and so suits any MPI with MPICH's ABI. */
#include <string.h>

extern void *MPI_F08_STATUS_IGNORE;

_Bool is_ignored(const void *status) { return status == MPI_F08_STATUS_IGNORE; }

/* This profiler starts nothing. It answers with the length of the first argument, or with -1 if there are none and no error codes. */
int MPI_Comm_spawn(const char *command, char **argv, int maxprocs, int info, int root, int comm, int *intercomm, int *errcodes) {
  *intercomm = argv ? (int)strlen(argv[0]) : errcodes ? -2 : -1;
  return 0;
}
