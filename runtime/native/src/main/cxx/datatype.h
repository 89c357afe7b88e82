/* Datatypes and operations. */
#ifndef MUSTER_DATATYPE_H
#define MUSTER_DATATYPE_H

#include "binding.h"

namespace MPI {

void MPIR_CXX_InitDatatypeNames();

struct Datatype {
  OBJECT(Datatype, MPI_Datatype, MPI_DATATYPE_NULL);
  HAS_ATTRIBUTES(Datatype);
  void Unpack(const void *packed, int size, void *data, int count, int &position, const Comm &comm) const;

  virtual void Commit() CALL(Type_commit, &handle)
  virtual void Free() CALL(Type_free, &handle)
  virtual Datatype Create_indexed(int count, const int lengths[], const int displacements[]) const
      GET(Datatype, Type_indexed, count, lengths, displacements, handle)
  virtual Datatype Create_contiguous(int count) const GET(Datatype, Type_contiguous, count, handle)
  virtual Datatype Create_vector(int count, int length, int stride) const GET(Datatype, Type_vector, count, length, stride, handle)
  virtual int Pack_size(int count, const Comm &comm) const;
  virtual void Pack(const void *data, int count, void *packed, int size, int &position, const Comm &comm) const;
  virtual int Get_size() const GET(int, Type_size, handle)
  virtual void Get_envelope(int &integers, int &addresses, int &types, int &combiner) const
      CALL(Type_get_envelope, handle, &integers, &addresses, &types, &combiner)
  virtual Datatype Create_hvector(int count, int length, Aint stride) const
      GET(Datatype, Type_create_hvector, count, length, stride, handle)
  virtual Datatype Create_resized(Aint lb, Aint extent) const GET(Datatype, Type_create_resized, handle, lb, extent)
  virtual Datatype Create_indexed_block(int count, int length, const int displacements[]) const
      GET(Datatype, Type_create_indexed_block, count, length, displacements, handle)
  virtual Aint Pack_external_size(const char *datarep, int count) const GET(Aint, Pack_external_size, datarep, count, handle)
  virtual Datatype Create_hindexed(int count, const int lengths[], const Aint displacements[]) const
      GET(Datatype, Type_create_hindexed, count, lengths, displacements, handle)
  virtual bool Get_attr(int keyval, void *value) const GET(int, Type_get_attr, handle, keyval, value)
  virtual void Get_true_extent(Aint &lb, Aint &extent) const CALL(Type_get_true_extent, handle, &lb, &extent)
  virtual Datatype Create_darray(int size, int rank, int ndims, const int gsizes[], const int distribs[], const int dargs[],
                                 const int psizes[], int order) const
      GET(Datatype, Type_create_darray, size, rank, ndims, gsizes, distribs, dargs, psizes, order, handle)
  virtual void Get_contents(int max_integers, int max_addresses, int max_types, int integers[], Aint addresses[], Datatype types[]) const;
  virtual void Set_attr(int keyval, const void *value) CALL(Type_set_attr, handle, keyval, const_cast<void *>(value))
  virtual void Set_name(const char *name) CALL(Type_set_name, handle, name)
  virtual Datatype Create_subarray(int ndims, const int sizes[], const int subsizes[], const int starts[], int order) const
      GET(Datatype, Type_create_subarray, ndims, sizes, subsizes, starts, order, handle)
  virtual void Unpack_external(const char *datarep, const void *packed, Aint size, Aint &position, void *data, int count) const
      CALL(Unpack_external, datarep, packed, size, &position, data, count, handle)
  virtual void Pack_external(const char *datarep, const void *data, int count, void *packed, Aint size, Aint &position) const
      CALL(Pack_external, datarep, data, count, handle, packed, size, &position)
  virtual void Get_extent(Aint &lb, Aint &extent) const CALL(Type_get_extent, handle, &lb, &extent)
  virtual void Delete_attr(int keyval) CALL(Type_delete_attr, handle, keyval)
  virtual void Get_name(char *name, int &length) const;
};

typedef void User_function(const void *in, void *inout, int count, const Datatype &type);

struct Op {
  OBJECT(Op, MPI_Op, MPI_OP_NULL);
  void Init(User_function *function, bool commutes);

  virtual void Free() CALL(Op_free, &handle)
  virtual bool Is_commutative() const GET(int, Op_commutative, handle)
  virtual void Reduce_local(const void *in, void *inout, int count, const Datatype &type) const
      CALL(Reduce_local, in, inout, count, type, handle)
};

}  // namespace MPI

#endif
