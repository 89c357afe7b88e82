/* The extensions of MPICH and Intel MPI that need no JVM. The generator's extension.txt has the others. */
#include "local.h"

DEFINE(int, MPIX_Query_cuda_support, (void), return 0);
DEFINE(int, MPIX_Query_hip_support, (void), return 0);
DEFINE(int, MPIX_Query_ze_support, (void), return 0);

/* AsyncTask.java makes the thing, which holds only the state. */
DEFINE(void *, MPIX_Async_get_state, (MPIX_Async_thing thing), return *(void **)thing);

/* These are called before MPI_Init, or by a compiler's runtime, so no error handler could hear of them. */
#define FAILS(name, advice) \
  int name(void) { muster_fail(#name ": Muster does not have this extension. " advice); }
#define QMPI(name) FAILS(QMPI_##name, "Build the tool for the PMPI_ names.")

QMPI(Register_tool_name)
QMPI(Register_tool_storage)
QMPI(Register_function)
QMPI(Get_function)
QMPI(Get_tool_storage)
QMPI(Get_calling_address)
FAILS(I_MPI_Check_image_status, "Run a program that asks about failed images on Intel MPI.")
