/*
 * Error handlers and exceptions. The C functions treat ERRORS_THROW_EXCEPTIONS as ERRORS_RETURN. The
 * C++ function that called one, which may be inline in the program, then calls Call_errhandler. So an
 * exception is thrown only after the JVM has been left.
 */
#include "file.h"
#include "window.h"
#include "with_object.h"

namespace MPI {

extern Intracomm COMM_WORLD;

namespace {

/* The code that a C function has just passed to a handler in C++, which must not get it a second time. */
__thread int handled __attribute__((tls_model("initial-exec")));

template <class Class, class Handle>
void call_handler(Handle handle, int code, void *function) {
  with_object(static_cast<Class *>(nullptr), handle, [=](Class &object) {
    int copy = code;
    reinterpret_cast<typename Class::Errhandler_function *>(function)(object, &copy);
    return MPI_SUCCESS;
  });
  handled = code;
}

template <class Handle>
void raise(int code, Handle handle, int (*get)(Handle, MPI_Errhandler *), int (*call)(Handle, int)) {
  if (code != MPI_SUCCESS && code == handled) {
    handled = MPI_SUCCESS;
    return;
  }
  MPI_Errhandler errhandler;
  /* The handle may be what was wrong. */
  bool valid = get(handle, &errhandler) == MPI_SUCCESS;
  if (!valid && PMPI_Comm_get_errhandler(MPI_COMM_WORLD, &errhandler) != MPI_SUCCESS) return;
  bool throws = errhandler == MPIR_ERRORS_THROW_EXCEPTIONS;
  PMPI_Errhandler_free(&errhandler);
  if (throws) Exception::raise(code);
  if (valid) call(handle, code);
  handled = MPI_SUCCESS;
}

}  // namespace

void MPIR_Call_world_errhand(int code) { COMM_WORLD.Call_errhandler(code); }

void Comm::Call_errhandler(int code) const {
  raise(code, handle == MPI_COMM_NULL ? MPI_COMM_WORLD : handle, PMPI_Comm_get_errhandler, MPI_Comm_call_errhandler);
}

void Win::Call_errhandler(int code) const {
  if (handle == MPI_WIN_NULL) return MPIR_Call_world_errhand(code);
  raise(code, handle, PMPI_Win_get_errhandler, MPI_Win_call_errhandler);
}

void File::Call_errhandler(int code) const { raise(code, handle, PMPI_File_get_errhandler, MPI_File_call_errhandler); }

#define CREATE_ERRHANDLER(Class)                                                                        \
  Errhandler Class::Create_errhandler(Errhandler_function *function) {                                  \
    Errhandler created;                                                                                 \
    MPI::check(MPIX_##Class##_create_errhandler_x(function ? call_handler<Class, MPI_##Class> : nullptr, \
                                                  nullptr, reinterpret_cast<void *>(function), &created.handle)); \
    return created;                                                                                     \
  }

CREATE_ERRHANDLER(Comm)
CREATE_ERRHANDLER(Win)
CREATE_ERRHANDLER(File)

}  // namespace MPI
