/* Windows. */
#ifndef MUSTER_WINDOW_H
#define MUSTER_WINDOW_H

#include "datatype.h"
#include "objects.h"

#define TARGET_PARAMETERS int count, const Datatype &type, int rank, Aint disp, int target_count, const Datatype &target_type
#define TARGET_ARGUMENTS count, type, rank, disp, target_count, target_type

namespace MPI {

struct Win {
  OBJECT(Win, MPI_Win, MPI_WIN_NULL);
  RAISES(Win)
  HAS_ATTRIBUTES(Win);

  virtual Group Get_group() const GET(Group, Win_get_group, handle)
  virtual void Fence(int assertion) const CALL(Win_fence, assertion, handle)
  virtual void Start(const Group &group, int assertion) const CALL(Win_start, group, assertion, handle)
  virtual void Free() CALL(Win_free, &handle)
  virtual void Put(const void *data, TARGET_PARAMETERS) const CALL(Put, data, TARGET_ARGUMENTS, handle)
  virtual void Wait() const CALL(Win_wait, handle)
  virtual bool Test() const GET(int, Win_test, handle)
  virtual void Get(void *buffer, TARGET_PARAMETERS) const CALL(Get, buffer, TARGET_ARGUMENTS, handle)
  virtual bool Get_attr(int keyval, void *value) const GET(int, Win_get_attr, handle, keyval, value)
  virtual void Set_attr(int keyval, const void *value) CALL(Win_set_attr, handle, keyval, const_cast<void *>(value))
  virtual void Complete() const CALL(Win_complete, handle)
  virtual void Set_errhandler(const Errhandler &errhandler) CALL(Win_set_errhandler, handle, errhandler)
  virtual void Set_name(const char *name) CALL(Win_set_name, handle, name)
  virtual void Accumulate(const void *data, TARGET_PARAMETERS, const Op &op) const CALL(Accumulate, data, TARGET_ARGUMENTS, op, handle)
  virtual void Post(const Group &group, int assertion) const CALL(Win_post, group, assertion, handle)
  virtual void Unlock(int rank) const CALL(Win_unlock, rank, handle)
  virtual void Delete_attr(int keyval) CALL(Win_delete_attr, handle, keyval)
  virtual void Lock(int lock_type, int rank, int assertion) const CALL(Win_lock, lock_type, rank, assertion, handle)
  virtual Errhandler Get_errhandler() const GET(Errhandler, Win_get_errhandler, handle)
  virtual void Get_name(char *name, int &length) const CALL(Win_get_name, handle, name, &length)
  virtual void Call_errhandler(int code) const;
};

}  // namespace MPI

#endif
