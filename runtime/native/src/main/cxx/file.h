/* Files. */
#ifndef MUSTER_FILE_H
#define MUSTER_FILE_H

#include "objects.h"
#include "request.h"

/* The parameters and the arguments of each kind of access. */
#define READ_PARAMETERS void *buffer, int count, const Datatype &type
#define READ_ARGUMENTS handle, buffer, count, type
#define WRITE_PARAMETERS const READ_PARAMETERS
#define WRITE_ARGUMENTS READ_ARGUMENTS
#define READ_AT_PARAMETERS Offset offset, READ_PARAMETERS
#define READ_AT_ARGUMENTS handle, offset, buffer, count, type
#define WRITE_AT_PARAMETERS Offset offset, WRITE_PARAMETERS
#define WRITE_AT_ARGUMENTS READ_AT_ARGUMENTS

/* A blocking access, a non-blocking one, and the two halves of a split collective. */
#define ACCESS(function, name, KIND) WITH_STATUS(function, , (KIND##_PARAMETERS), File_##name, (KIND##_ARGUMENTS))
#define START(function, name, KIND) virtual Request function(KIND##_PARAMETERS) GET(Request, File_##name, KIND##_ARGUMENTS)
#define BEGIN(function, name, KIND) virtual void function##_begin(KIND##_PARAMETERS) CALL(File_##name##_begin, KIND##_ARGUMENTS)
#define END(function, name, Data) WITH_STATUS(function##_end, , (Data *buffer), File_##name##_end, (handle, buffer))

namespace MPI {

struct File {
  OBJECT(File, MPI_File, MPI_FILE_NULL);
  RAISES(File)

  virtual Aint Get_type_extent(const Datatype &type) const GET(Aint, File_get_type_extent, handle, type)
  END(Read_ordered, read_ordered, void)
  virtual void Seek_shared(Offset offset, int whence) CALL(File_seek_shared, handle, offset, whence)
  ACCESS(Read_ordered, read_ordered, READ)
  START(Iread_shared, iread_shared, READ)
  virtual Info Get_info() const GET(Info, File_get_info, handle)
  BEGIN(Write_ordered, write_ordered, WRITE)
  virtual void Set_info(const Info &info) CALL(File_set_info, handle, info)
  ACCESS(Write_ordered, write_ordered, WRITE)
  virtual void Sync() CALL(File_sync, handle)
  ACCESS(Read, read, READ)
  ACCESS(Write_all, write_all, WRITE)
  virtual Offset Get_size() const GET(Offset, File_get_size, handle)
  END(Write_all, write_all, const void)
  BEGIN(Read_ordered, read_ordered, READ)
  START(Iread_at, iread_at, READ_AT)
  END(Write_at_all, write_at_all, const void)
  virtual Offset Get_position_shared() const GET(Offset, File_get_position_shared, handle)
  ACCESS(Write_shared, write_shared, WRITE)
  START(Iwrite_at, iwrite_at, WRITE_AT)
  virtual void Get_view(Offset &disp, Datatype &etype, Datatype &filetype, char *datarep) const
      CALL(File_get_view, handle, &disp, &etype.handle, &filetype.handle, datarep)
  BEGIN(Write_all, write_all, WRITE)
  END(Read_all, read_all, void)
  virtual Offset Get_byte_offset(Offset offset) const GET(Offset, File_get_byte_offset, handle, offset)
  START(Iread, iread, READ)
  END(Read_at_all, read_at_all, void)
  ACCESS(Write_at, write_at, WRITE_AT)
  BEGIN(Write_at_all, write_at_all, WRITE_AT)
  virtual Errhandler Get_errhandler() const GET(Errhandler, File_get_errhandler, handle)
  virtual int Get_amode() const GET(int, File_get_amode, handle)
  virtual void Set_atomicity(bool atomic) CALL(File_set_atomicity, handle, atomic)
  virtual Group Get_group() const GET(Group, File_get_group, handle)
  virtual Offset Get_position() const GET(Offset, File_get_position, handle)
  virtual void Seek(Offset offset, int whence) CALL(File_seek, handle, offset, whence)
  BEGIN(Read_all, read_all, READ)
  BEGIN(Read_at_all, read_at_all, READ_AT)
  ACCESS(Read_all, read_all, READ)
  virtual void Preallocate(Offset size) CALL(File_preallocate, handle, size)
  ACCESS(Read_at_all, read_at_all, READ_AT)
  ACCESS(Read_shared, read_shared, READ)
  START(Iwrite, iwrite, WRITE)
  START(Iwrite_shared, iwrite_shared, WRITE)
  virtual void Set_errhandler(const Errhandler &errhandler) CALL(File_set_errhandler, handle, errhandler)
  ACCESS(Write_at_all, write_at_all, WRITE_AT)
  virtual void Set_size(Offset size) CALL(File_set_size, handle, size)
  /* The binary interface takes the filetype by value. */
  virtual void Set_view(Offset disp, const Datatype &etype, const Datatype filetype, const char *datarep, const Info &info)
      CALL(File_set_view, handle, disp, etype, filetype, datarep, info)
  ACCESS(Read_at, read_at, READ_AT)
  virtual void Close() CALL(File_close, &handle)
  END(Write_ordered, write_ordered, const void)
  ACCESS(Write, write, WRITE)
  virtual bool Get_atomicity() const GET(int, File_get_atomicity, handle)
  virtual void Call_errhandler(int code) const;
};

}  // namespace MPI

#endif
