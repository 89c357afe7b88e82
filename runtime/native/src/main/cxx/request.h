/* Statuses and requests. */
#ifndef MUSTER_REQUEST_H
#define MUSTER_REQUEST_H

#include "datatype.h"

namespace MPI {

struct Status {
  OBJECT(Status, MPI_Status, MPI_Status());

  virtual bool Is_cancelled() const GET(int, Test_cancelled, &handle)
  virtual int Get_elements(const Datatype &type) const GET(int, Get_elements, &handle, type)
  virtual int Get_count(const Datatype &type) const GET(int, Get_count, &handle, type)
  virtual void Set_cancelled(bool cancelled) CALL(Status_set_cancelled, &handle, cancelled)
  virtual void Set_elements(const Datatype &type, int count) CALL(Status_set_elements, &handle, type, count)
};

struct Request {
  OBJECT(Request, MPI_Request, MPI_REQUEST_NULL);

  virtual void Free() CALL(Request_free, &handle)
  virtual void Wait(Status &status) CALL(Wait, &handle, &status.handle)
  virtual void Wait() CALL(Wait, &handle, MPI_STATUS_IGNORE)
  virtual bool Test(Status &status) TEST(Test, &status.handle, &handle)
  virtual bool Test() TEST(Test, MPI_STATUS_IGNORE, &handle)
  virtual void Cancel() const CALL(Cancel, const_cast<MPI_Request *>(&handle))
  virtual bool Get_status(Status &status) const TEST(Request_get_status, &status.handle, handle)
  virtual bool Get_status() const TEST(Request_get_status, MPI_STATUS_IGNORE, handle)
};

struct Prequest : Request {
  SUBCLASS(Prequest, Request);

  virtual void Start() CALL(Start, &handle)
};

struct Grequest : Request {
  SUBCLASS(Grequest, Request);
  typedef int Query_function(void *state, Status &status);
  typedef int Free_function(void *state);
  typedef int Cancel_function(void *state, bool complete);
  /* The standard makes this static. In the binary interface it is not. */
  Grequest Start(Query_function *query, Free_function *release, Cancel_function *cancel, void *state);

  virtual void Complete() CALL(Grequest_complete, handle)
};

}  // namespace MPI

#endif
