/* The part of bindings.F90 that is in C. It declares what it needs, and so suits any MPI with MPICH's ABI. */
extern void *MPI_F08_STATUS_IGNORE;

_Bool is_ignored(const void *status) { return status == MPI_F08_STATUS_IGNORE; }
