/* What libmpi_abi needs of libmpi. */
#ifndef MUSTER_ABI_H
#define MUSTER_ABI_H

#include "internal.h"

int muster_call_standard(int function, const int64_t *frame, const char *name, const void *from);
int muster_started_standard(void);

/* A library that does not have the standard ABI answers -1. */
static inline int muster_abi_version(int standard, int *major, int *minor) {
  *major = standard ? 1 : -1;
  *minor = standard ? 0 : -1;
  return MPI_SUCCESS;
}

#endif
