/* Exceptions, error handlers, infos and groups. */
#ifndef MUSTER_OBJECTS_H
#define MUSTER_OBJECTS_H

#include "binding.h"

namespace MPI {

struct Exception {
  OBJECT(Exception, int, MPI_SUCCESS);
  /* The program's own Get_error_string fills it. */
  char message[MPI_MAX_ERROR_STRING];
  [[noreturn]] HIDDEN static void raise(int code);
};

struct Errhandler {
  OBJECT(Errhandler, MPI_Errhandler, MPI_ERRHANDLER_NULL);

  virtual void Free() CALL(Errhandler_free, &handle)
};

struct Info {
  OBJECT(Info, MPI_Info, MPI_INFO_NULL);

  virtual void Delete(const char *key) CALL(Info_delete, handle, key)
  virtual void Get_nthkey(int n, char *key) const CALL(Info_get_nthkey, handle, n, key)
  virtual void Free() CALL(Info_free, &handle)
  virtual void Set(const char *key, const char *value) CALL(Info_set, handle, key, value)
  virtual bool Get_valuelen(const char *key, int &length) const GET(int, Info_get_valuelen, handle, key, &length)
  virtual bool Get(const char *key, int length, char *value) const GET(int, Info_get, handle, key, length, value)
  virtual int Get_nkeys() const GET(int, Info_get_nkeys, handle)
};

struct Group {
  OBJECT(Group, MPI_Group, MPI_GROUP_NULL);
  typedef int Range[3];

  virtual Group Excl(int n, const int ranks[]) const GET(Group, Group_excl, handle, n, ranks)
  virtual int Get_rank() const GET(int, Group_rank, handle)
  virtual void Free() CALL(Group_free, &handle)
  virtual Group Range_excl(int n, const Range ranges[]) const GET(Group, Group_range_excl, handle, n, const_cast<Range *>(ranges))
  virtual Group Range_incl(int n, const Range ranges[]) const GET(Group, Group_range_incl, handle, n, const_cast<Range *>(ranges))
  virtual Group Incl(int n, const int ranks[]) const GET(Group, Group_incl, handle, n, ranks)
  virtual int Get_size() const GET(int, Group_size, handle)
};

}  // namespace MPI

#endif
