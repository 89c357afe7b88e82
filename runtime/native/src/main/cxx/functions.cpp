/* The functions that belong to no class. */
#include "objects.h"

namespace MPI {

void Init() CALL(Init, nullptr, nullptr)
void Init(int &argc, char **&argv) CALL(Init, &argc, &argv)
int Init_thread(int required) GET(int, Init_thread, nullptr, nullptr, required)
int Init_thread(int &argc, char **&argv, int required) GET(int, Init_thread, &argc, &argv, required)
void Finalize() CALL(Finalize)
bool Is_initialized() GET(int, Initialized)
bool Is_finalized() GET(int, Finalized)
int Query_thread() GET(int, Query_thread)
bool Is_thread_main() GET(int, Is_thread_main)
void Get_version(int &version, int &subversion) CALL(Get_version, &version, &subversion)
void Get_processor_name(char *name, int &length) CALL(Get_processor_name, name, &length)
double Wtime() { return MPI_Wtime(); }
double Wtick() { return MPI_Wtick(); }
void Pcontrol(int level, ...) CALL(Pcontrol, level)

int Add_error_class() GET(int, Add_error_class)
int Add_error_code(int errorclass) GET(int, Add_error_code, errorclass)
void Add_error_string(int errorcode, const char *text) CALL(Add_error_string, errorcode, text)
int Get_error_class(int errorcode) GET(int, Error_class, errorcode)
void Get_error_string(int errorcode, char *text, int &length) CALL(Error_string, errorcode, text, &length)

void *Alloc_mem(Aint size, const Info &info) {
  void *base = nullptr;
  CALL(Alloc_mem, size, info, &base)
  return base;
}
void Free_mem(void *base) CALL(Free_mem, base)
Aint Get_address(const void *location) GET(Aint, Get_address, location)
void Attach_buffer(void *buffer, int size) CALL(Buffer_attach, buffer, size)
int Detach_buffer(void *&buffer) GET(int, Buffer_detach, &buffer)
void Compute_dims(int nnodes, int ndims, int dims[]) CALL(Dims_create, nnodes, ndims, dims)

void Open_port(const Info &info, char *port) CALL(Open_port, info, port)
void Close_port(const char *port) CALL(Close_port, port)
void Publish_name(const char *service, const Info &info, const char *port) CALL(Publish_name, service, info, port)
void Unpublish_name(const char *service, const Info &info, const char *port) CALL(Unpublish_name, service, info, port)
void Lookup_name(const char *service, const Info &info, char *port) CALL(Lookup_name, service, info, port)

}  // namespace MPI
