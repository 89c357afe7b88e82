/* Communicators. */
#ifndef MUSTER_COMMUNICATOR_H
#define MUSTER_COMMUNICATOR_H

#include "objects.h"
#include "request.h"

/* Parameters that many functions share, each followed by the arguments that pass them on. */
#define SEND_PARAMETERS const void *data, int count, const Datatype &type, int dest, int tag
#define SEND_ARGUMENTS data, count, type, dest, tag
#define RECEIVE_PARAMETERS void *buffer, int capacity, const Datatype &recvtype, int source, int recvtag
#define RECEIVE_ARGUMENTS buffer, capacity, recvtype, source, recvtag
#define BLOCK_PARAMETERS const void *data, int count, const Datatype &type, void *buffer, int capacity, const Datatype &recvtype
#define BLOCK_ARGUMENTS data, count, type, buffer, capacity, recvtype
#define GATHERV_PARAMETERS \
  const void *data, int count, const Datatype &type, void *buffer, const int counts[], const int displs[], const Datatype &recvtype
#define GATHERV_ARGUMENTS data, count, type, buffer, counts, displs, recvtype
#define REDUCE_PARAMETERS const void *data, void *buffer, int count, const Datatype &type, const Op &op
#define REDUCE_ARGUMENTS data, buffer, count, type, op

#define SEND(name) virtual void name(SEND_PARAMETERS) const CALL(name, SEND_ARGUMENTS, handle)
#define START_SEND(Result, name) virtual Result name(SEND_PARAMETERS) const GET(Result, name, SEND_ARGUMENTS, handle)
#define REDUCTION(name) virtual void name(REDUCE_PARAMETERS) const CALL(name, REDUCE_ARGUMENTS, handle)
#define CLONE(Class) \
  Class &Clone() const override { return *new Class(duplicate()); }

namespace MPI {

struct Intercomm;
struct Intracomm;
struct Graphcomm;
struct Cartcomm;

struct Comm {
  OBJECT(Comm, MPI_Comm, MPI_COMM_NULL);
  RAISES(Comm)
  HAS_ATTRIBUTES(Comm);
  static Intercomm Get_parent();
  static Intercomm Join(int socket);
  HIDDEN MPI_Comm duplicate() const;

  virtual Group Get_group() const GET(Group, Comm_group, handle)
  virtual int Get_rank() const GET(int, Comm_rank, handle)
  START_SEND(Prequest, Bsend_init)
  START_SEND(Prequest, Ssend_init)
  virtual bool Is_inter() const GET(int, Comm_test_inter, handle)
  START_SEND(Prequest, Rsend_init)
  START_SEND(Request, Ibsend)
  virtual void Abort(int errorcode) const CALL(Abort, handle, errorcode)
  virtual void Free() CALL(Comm_free, &handle)
  START_SEND(Prequest, Send_init)
  WITH_STATUS(Recv, const, (RECEIVE_PARAMETERS), Recv, (RECEIVE_ARGUMENTS, handle))
  WITH_STATUS(Sendrecv, const, (SEND_PARAMETERS, RECEIVE_PARAMETERS), Sendrecv, (SEND_ARGUMENTS, RECEIVE_ARGUMENTS, handle))
  WITH_STATUS(Sendrecv_replace, const, (void *data, int count, const Datatype &type, int dest, int tag, int source, int recvtag),
              Sendrecv_replace, (SEND_ARGUMENTS, source, recvtag, handle))
  virtual int Get_topology() const GET(int, Topo_test, handle)
  START_SEND(Request, Isend)
  WITH_STATUS(Probe, const, (int source, int tag), Probe, (source, tag, handle))
  virtual int Get_size() const GET(int, Comm_size, handle)
  START_SEND(Request, Issend)
  virtual void Set_errhandler(const Errhandler &errhandler) CALL(Comm_set_errhandler, handle, errhandler)
  SEND(Send)
  START_SEND(Request, Irsend)
  SEND(Ssend)
  virtual Prequest Recv_init(RECEIVE_PARAMETERS) const GET(Prequest, Recv_init, RECEIVE_ARGUMENTS, handle)
  virtual bool Iprobe(int source, int tag, Status &status) const TEST(Iprobe, &status.handle, source, tag, handle)
  virtual bool Iprobe(int source, int tag) const TEST(Iprobe, MPI_STATUS_IGNORE, source, tag, handle)
  SEND(Bsend)
  virtual Request Irecv(RECEIVE_PARAMETERS) const GET(Request, Irecv, RECEIVE_ARGUMENTS, handle)
  virtual Errhandler Get_errhandler() const GET(Errhandler, Comm_get_errhandler, handle)
  SEND(Rsend)
  virtual void Gatherv(GATHERV_PARAMETERS, int root) const CALL(Gatherv, GATHERV_ARGUMENTS, root, handle)
  virtual void Disconnect() CALL(Comm_disconnect, &handle)
  REDUCTION(Allreduce)
  virtual void Alltoallw(const void *data, const int counts[], const int displs[], const Datatype types[], void *buffer,
                         const int recvcounts[], const int recvdispls[], const Datatype recvtypes[]) const;
  virtual void Alltoall(BLOCK_PARAMETERS) const CALL(Alltoall, BLOCK_ARGUMENTS, handle)
  virtual bool Get_attr(int keyval, void *value) const GET(int, Comm_get_attr, handle, keyval, value)
  virtual void Barrier() const CALL(Barrier, handle)
  virtual void Bcast(void *buffer, int count, const Datatype &type, int root) const CALL(Bcast, buffer, count, type, root, handle)
  virtual void Set_attr(int keyval, const void *value) CALL(Comm_set_attr, handle, keyval, const_cast<void *>(value))
  virtual void Set_name(const char *name) CALL(Comm_set_name, handle, name)
  virtual void Alltoallv(const void *data, const int counts[], const int displs[], const Datatype &type, void *buffer,
                         const int recvcounts[], const int recvdispls[], const Datatype &recvtype) const
      CALL(Alltoallv, data, counts, displs, type, buffer, recvcounts, recvdispls, recvtype, handle)
  virtual void Reduce_scatter(const void *data, void *buffer, const int counts[], const Datatype &type, const Op &op) const
      CALL(Reduce_scatter, data, buffer, counts, type, op, handle)
  virtual void Scatter(BLOCK_PARAMETERS, int root) const CALL(Scatter, BLOCK_ARGUMENTS, root, handle)
  virtual void Gather(BLOCK_PARAMETERS, int root) const CALL(Gather, BLOCK_ARGUMENTS, root, handle)
  virtual void Reduce(REDUCE_PARAMETERS, int root) const CALL(Reduce, REDUCE_ARGUMENTS, root, handle)
  virtual void Allgather(BLOCK_PARAMETERS) const CALL(Allgather, BLOCK_ARGUMENTS, handle)
  virtual void Delete_attr(int keyval) CALL(Comm_delete_attr, handle, keyval)
  virtual void Scatterv(const void *data, const int counts[], const int displs[], const Datatype &type, void *buffer, int capacity,
                        const Datatype &recvtype, int root) const
      CALL(Scatterv, data, counts, displs, type, buffer, capacity, recvtype, root, handle)
  virtual void Get_name(char *name, int &length) const CALL(Comm_get_name, handle, name, &length)
  virtual void Allgatherv(GATHERV_PARAMETERS) const CALL(Allgatherv, GATHERV_ARGUMENTS, handle)
  virtual Comm &Clone() const = 0;
  virtual void Call_errhandler(int code) const;
  REDUCTION(Reduce_scatter_block)
};

struct Nullcomm : Comm {
  SUBCLASS(Nullcomm, Comm);

  Nullcomm &Clone() const override { return *new Nullcomm; }
};

struct Intercomm : Comm {
  SUBCLASS(Intercomm, Comm);
  CLONE(Intercomm)

  virtual Intracomm Merge(bool high) const;
  virtual Group Get_remote_group() const GET(Group, Comm_remote_group, handle)
  virtual int Get_remote_size() const GET(int, Comm_remote_size, handle)
  virtual Intercomm Split(int color, int key) const GET(Intercomm, Comm_split, handle, color, key)
};

struct Intracomm : Comm {
  SUBCLASS(Intracomm, Comm);
  CLONE(Intracomm)

  virtual Intercomm Create_intercomm(int leader, const Comm &peer, int remote_leader, int tag) const
      GET(Intercomm, Intercomm_create, handle, leader, peer, remote_leader, tag)
  virtual Intracomm Split(int color, int key) const GET(Intracomm, Comm_split, handle, color, key)
  virtual Graphcomm Create_graph(int nnodes, const int index[], const int edges[], bool reorder) const;
  virtual Cartcomm Create_cart(int ndims, const int dims[], const bool periods[], bool reorder) const;
  virtual Intracomm Create(const Group &group) const GET(Intracomm, Comm_create, handle, group)
  REDUCTION(Scan)
  REDUCTION(Exscan)
  virtual Intercomm Accept(const char *port, const Info &info, int root) const GET(Intercomm, Comm_accept, port, info, root, handle)
  virtual Intercomm Connect(const char *port, const Info &info, int root) const GET(Intercomm, Comm_connect, port, info, root, handle)
};

struct Graphcomm : Intracomm {
  SUBCLASS(Graphcomm, Intracomm);
  CLONE(Graphcomm)

  virtual void Get_dims(int *nnodes, int *nedges) const CALL(Graphdims_get, handle, nnodes, nedges)
  virtual void Get_topo(int maxindex, int maxedges, int index[], int edges[]) const CALL(Graph_get, handle, maxindex, maxedges, index, edges)
  virtual int Map(int nnodes, const int index[], const int edges[]) const GET(int, Graph_map, handle, nnodes, index, edges)
  virtual void Get_neighbors(int rank, int capacity, int neighbors[]) const CALL(Graph_neighbors, handle, rank, capacity, neighbors)
  virtual int Get_neighbors_count(int rank) const GET(int, Graph_neighbors_count, handle, rank)
};

struct Cartcomm : Intracomm {
  SUBCLASS(Cartcomm, Intracomm);
  CLONE(Cartcomm)

  virtual void Get_coords(int rank, int maxdims, int coords[]) const CALL(Cart_coords, handle, rank, maxdims, coords)
  virtual int Get_cart_rank(const int coords[]) const GET(int, Cart_rank, handle, coords)
  virtual int Get_dim() const GET(int, Cartdim_get, handle)
  virtual void Get_topo(int maxdims, int dims[], bool periods[], int coords[]) const;
  virtual int Map(int ndims, const int dims[], const bool periods[]) const GET(int, Cart_map, handle, ndims, dims, Integers(periods, ndims))
  virtual Cartcomm Sub(const bool remain[]) const GET(Cartcomm, Cart_sub, handle, Integers(remain, Get_dim()))
  virtual void Shift(int direction, int disp, int &source, int &dest) const CALL(Cart_shift, handle, direction, disp, &source, &dest)
};

}  // namespace MPI

#endif
