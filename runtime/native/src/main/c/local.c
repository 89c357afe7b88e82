/* The functions of both ABIs that need no JVM: casts and the clock. */
#include "local.h"

#include <time.h>

static double seconds(int (*read)(clockid_t, struct timespec *)) {
  struct timespec time;
  read(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

DEFINE(double, MPI_Wtime, (void), return seconds(clock_gettime));
DEFINE(double, MPI_Wtick, (void), return seconds(clock_getres));
DEFINE(int, MPI_Pcontrol, (const int level, ...), return MPI_SUCCESS);
DEFINE(MPI_Aint, MPI_Aint_add, (MPI_Aint base, MPI_Aint disp), return base + disp);
DEFINE(MPI_Aint, MPI_Aint_diff, (MPI_Aint addr1, MPI_Aint addr2), return addr1 - addr2);

/* A handle of either ABI is an int, whose sign is extended if the handle is a pointer. */
static int to_int(intptr_t handle) { return (int)handle; }
static intptr_t from_int(int number) { return number; }

/* mpi.h declares these names with the types of MPICH's ABI, so they are given only to the assembler. */
#define EXPORT(function, name)                                                        \
  extern __typeof(function) profiled_##name __asm__("P" #name) __attribute__((alias(#function))); \
  extern __typeof(function) replaceable_##name __asm__(#name) __attribute__((weak, alias(#function)))
#define AS_INT(name) \
  EXPORT(to_int, MPI_##name##_toint); \
  EXPORT(from_int, MPI_##name##_fromint)
AS_INT(Comm);
AS_INT(Type);
AS_INT(Errhandler);
AS_INT(File);
AS_INT(Group);
AS_INT(Info);
AS_INT(Message);
AS_INT(Op);
AS_INT(Request);
AS_INT(Session);
AS_INT(Win);
