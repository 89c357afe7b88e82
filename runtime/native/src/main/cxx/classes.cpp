/* The vtables, and the member functions that need more than their own class. */
#include "communicator.h"
#include "file.h"
#include "window.h"

namespace MPI {

/* A class's vtable and its inline virtual functions are compiled where its destructor is. */
Cartcomm::~Cartcomm() {}
Comm::~Comm() {}
Datatype::~Datatype() {}
Errhandler::~Errhandler() {}
Exception::~Exception() {}
File::~File() {}
Graphcomm::~Graphcomm() {}
Grequest::~Grequest() {}
Group::~Group() {}
Info::~Info() {}
Intercomm::~Intercomm() {}
Intracomm::~Intracomm() {}
Nullcomm::~Nullcomm() {}
Op::~Op() {}
Prequest::~Prequest() {}
Request::~Request() {}
Status::~Status() {}
Win::~Win() {}

int Datatype::Pack_size(int count, const Comm &comm) const {
  int size = 0;
  comm.check(MPI_Pack_size(count, handle, comm, &size));
  return size;
}

void Datatype::Pack(const void *data, int count, void *packed, int size, int &position, const Comm &comm) const {
  comm.check(MPI_Pack(data, count, handle, packed, size, &position, comm));
}

void Datatype::Unpack(const void *packed, int size, void *data, int count, int &position, const Comm &comm) const {
  comm.check(MPI_Unpack(packed, size, &position, data, count, handle, comm));
}

void Datatype::Get_contents(int max_integers, int max_addresses, int max_types, int integers[], Aint addresses[], Datatype types[]) const {
  int code;
  {
    Integers handles(types, max_types);
    code = MPI_Type_get_contents(handle, max_integers, max_addresses, max_types, integers, addresses, handles);
    for (int i = 0; i < max_types; i++) types[i].handle = handles[i];
  }
  check(code);
}

/* The standard gives four datatypes other names in C++ than in C. */
void MPIR_CXX_InitDatatypeNames() {
  static bool named;
  if (__atomic_load_n(&named, __ATOMIC_ACQUIRE)) return;
  PMPI_Type_set_name(MPI_CXX_BOOL, "MPI::BOOL");
  PMPI_Type_set_name(MPI_CXX_FLOAT_COMPLEX, "MPI::COMPLEX");
  PMPI_Type_set_name(MPI_CXX_DOUBLE_COMPLEX, "MPI::DOUBLE_COMPLEX");
  PMPI_Type_set_name(MPI_CXX_LONG_DOUBLE_COMPLEX, "MPI::LONG_DOUBLE_COMPLEX");
  __atomic_store_n(&named, true, __ATOMIC_RELEASE);
}

void Datatype::Get_name(char *name, int &length) const {
  MPIR_CXX_InitDatatypeNames();
  CALL(Type_get_name, handle, name, &length)
}

MPI_Comm Comm::duplicate() const GET(Intracomm, Comm_dup, handle)

Intercomm Comm::Get_parent() {
  Intercomm parent;
  MPI::check(MPI_Comm_get_parent(&parent.handle));
  return parent;
}

Intercomm Comm::Join(int socket) {
  Intercomm joined;
  MPI::check(MPI_Comm_join(socket, &joined.handle));
  return joined;
}

void Comm::Alltoallw(const void *data, const int counts[], const int displs[], const Datatype types[], void *buffer,
                     const int recvcounts[], const int recvdispls[], const Datatype recvtypes[]) const {
  int partners = Is_inter() ? Intercomm(handle).Get_remote_size() : Get_size();
  CALL(Alltoallw, data, counts, displs, Integers(types, data == MPI_IN_PLACE ? 0 : partners), buffer, recvcounts, recvdispls,
       Integers(recvtypes, partners), handle)
}

Intracomm Intercomm::Merge(bool high) const GET(Intracomm, Intercomm_merge, handle, high)

Graphcomm Intracomm::Create_graph(int nnodes, const int index[], const int edges[], bool reorder) const
    GET(Graphcomm, Graph_create, handle, nnodes, index, edges, reorder)

Cartcomm Intracomm::Create_cart(int ndims, const int dims[], const bool periods[], bool reorder) const
    GET(Cartcomm, Cart_create, handle, ndims, dims, Integers(periods, ndims), reorder)

void Cartcomm::Get_topo(int maxdims, int dims[], bool periods[], int coords[]) const {
  int code;
  {
    Integers flags(periods, maxdims);
    code = MPI_Cart_get(handle, maxdims, dims, flags, coords);
    for (int i = 0; i < maxdims; i++) periods[i] = flags[i];
  }
  check(code);
}

}  // namespace MPI
