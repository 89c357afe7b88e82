/* libmpi_abi has the same functions as libmpi, and passes their calls to that library, which has the JVM. */
#include "abi.h"
#include "local.h"

int muster_call(int function, const int64_t *frame, const char *name, const void *from) {
  return muster_call_standard(function, frame, name, from);
}

int muster_started(void) { return muster_started_standard(); }

DEFINE(int, MPI_Abi_get_version, (int *abi_major, int *abi_minor), return muster_abi_version(1, abi_major, abi_minor));
