/* Defines a function of MPI that needs no JVM, under both its names. */
#ifndef MUSTER_LOCAL_H
#define MUSTER_LOCAL_H

#include "internal.h"

#define DEFINE(result, name, parameters, ...) \
  result P##name parameters { __VA_ARGS__; }  \
  REPLACEABLE(name)

#endif
