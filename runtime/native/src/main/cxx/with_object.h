/* Turns the handle that C gives to a callback into the object that C++ expects. */
#ifndef MUSTER_WITH_OBJECT_H
#define MUSTER_WITH_OBJECT_H

#include "communicator.h"

namespace MPI {

/* Calls a function with the object of a handle. */
template <class Class, class Handle, class Function>
static int with_object(Class *, Handle handle, Function function) {
  Class object(handle);
  return function(object);
}

/* The standard asks for a communicator of the right subclass. */
template <class Function>
static int with_object(Comm *, MPI_Comm handle, Function function) {
  int inter = 0, topology = MPI_UNDEFINED;
  if (handle != MPI_COMM_WORLD && handle != MPI_COMM_SELF && handle != MPI_COMM_NULL) {
    PMPI_Comm_test_inter(handle, &inter);
    PMPI_Topo_test(handle, &topology);
  }
  if (inter) return with_object(static_cast<Intercomm *>(nullptr), handle, function);
  if (topology == MPI_CART) return with_object(static_cast<Cartcomm *>(nullptr), handle, function);
  if (topology == MPI_GRAPH) return with_object(static_cast<Graphcomm *>(nullptr), handle, function);
  return with_object(static_cast<Intracomm *>(nullptr), handle, function);
}

}  // namespace MPI

#endif
