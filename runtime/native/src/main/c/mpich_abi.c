/* The variables that only MPICH's ABI has, and its conversions for Fortran, which need no JVM. */
#include <string.h>

#include "local.h"

/* No array has these addresses. ProgramAbi.java knows the first. */
int *const MPI_UNWEIGHTED = (int *)2;
int *const MPI_WEIGHTS_EMPTY = (int *)3;

/* The standard ABI has the same value. */
struct MPIR_T_pvar_handle_s *const MPI_T_PVAR_ALL_HANDLES = (MPI_T_pvar_handle)1;

/* libmpifort sets these. */
MPI_Fint *MPI_F_STATUS_IGNORE, *MPI_F_STATUSES_IGNORE;
MPI_F08_status *MPI_F08_STATUS_IGNORE, *MPI_F08_STATUSES_IGNORE;

int MPIR_Dup_fn(int object, int key, void *state, void *in, void *out, int *flag) {
  *(void **)out = in;
  *flag = 1;
  return MPI_SUCCESS;
}

#define COPY(name, From, To) DEFINE(int, name, (const From *from, To *to), memcpy(to, from, sizeof(MPI_Status)); return MPI_SUCCESS)
#define HANDLE(name, type)                                                             \
  DEFINE(MPI_Fint, MPI_##name##_c2f, (type handle), return (MPI_Fint)(intptr_t)handle); \
  DEFINE(type, MPI_##name##_f2c, (MPI_Fint handle), return (type)(intptr_t)handle)

COPY(MPI_Status_c2f, MPI_Status, MPI_Fint);
COPY(MPI_Status_f2c, MPI_Fint, MPI_Status);
COPY(MPI_Status_c2f08, MPI_Status, MPI_F08_status);
COPY(MPI_Status_f082c, MPI_F08_status, MPI_Status);
COPY(MPI_Status_f2f08, MPI_Fint, MPI_F08_status);
COPY(MPI_Status_f082f, MPI_F08_status, MPI_Fint);
HANDLE(Comm, MPI_Comm);
HANDLE(Type, MPI_Datatype);
HANDLE(Errhandler, MPI_Errhandler);
HANDLE(File, MPI_File);
HANDLE(Group, MPI_Group);
HANDLE(Info, MPI_Info);
HANDLE(Message, MPI_Message);
HANDLE(Op, MPI_Op);
HANDLE(Request, MPI_Request);
HANDLE(Session, MPI_Session);
HANDLE(Win, MPI_Win);
