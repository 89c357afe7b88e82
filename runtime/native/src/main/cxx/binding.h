/*
 * What the classes of MPI 2.2's C++ bindings share.
 *
 * Programs were compiled with MPICH's or Intel MPI's declarations, and carry their own copies of the
 * inline functions. So each class here is a vtable pointer and a handle, has the same base class as
 * theirs, and declares its virtual functions in their order. Functions that are inline there and not
 * virtual are left out.
 */
#ifndef MUSTER_BINDING_H
#define MUSTER_BINDING_H

#include <mpi.h>
#include <stdint.h>
#include <stdlib.h>

#define HIDDEN __attribute__((visibility("hidden")))

/* The members of a class that has a handle, and of one that inherits it. */
#define OBJECT(Class, Handle, null)                     \
  Handle handle;                                        \
  HIDDEN Class(Handle given = null) : handle(given) {}  \
  HIDDEN operator Handle() const { return handle; }     \
  virtual ~Class()
#define SUBCLASS(Class, Base) \
  using Base::Base;           \
  ~Class() override

/* A class with these members raises its errors on its own handler, and any other on COMM_WORLD's. */
#define RAISES(Class)                                                       \
  typedef void Errhandler_function(Class &, int *, ...);                    \
  static Errhandler Create_errhandler(Errhandler_function *function);       \
  HIDDEN void check(int code) const {                                       \
    if (code != MPI_SUCCESS) Call_errhandler(code);                         \
  }

#define HAS_ATTRIBUTES(Class)                                                        \
  typedef int Copy_attr_function(const Class &, int, void *, void *, void *, bool &); \
  typedef int Delete_attr_function(Class &, int, void *, void *);                    \
  static Copy_attr_function NULL_COPY_FN;                                            \
  static Delete_attr_function NULL_DELETE_FN;                                        \
  static int Create_keyval(Copy_attr_function *copy, Delete_attr_function *remove, void *state)

/* libmpi names this caller in errors and stall reports. A negated address is that of a caller in C++. */
extern "C" void muster_from_fortran(const void *from);
#define FROM_CXX() muster_from_fortran(reinterpret_cast<void *>(-reinterpret_cast<intptr_t>(__builtin_return_address(0))))

/* The body of a function that calls MPI_name. Temporaries are gone before an exception is thrown. */
#define CALL(name, ...)                 \
  {                                     \
    FROM_CXX();                         \
    int code = MPI_##name(__VA_ARGS__); \
    muster_from_fortran(nullptr);       \
    check(code);                        \
  }

/* The same, for a function that returns the call's last parameter. */
#define GET(Result, name, ...)                \
  {                                           \
    Result result{};                          \
    CALL(name, ##__VA_ARGS__, output(result)) \
    return result;                            \
  }

/* The same, for a function that returns a flag which comes before a status. */
#define TEST(name, status, ...)            \
  {                                        \
    int flag = 0;                          \
    CALL(name, __VA_ARGS__, &flag, status) \
    return flag;                           \
  }

#define LIST(...) __VA_ARGS__

/* Two virtual functions, with and without a status. The parameters and arguments are in parentheses. */
#define WITH_STATUS(function, qualifier, parameters, name, arguments)                                           \
  virtual void function(LIST parameters, Status &status) qualifier CALL(name, LIST arguments, &status.handle)   \
  virtual void function(LIST parameters) qualifier CALL(name, LIST arguments, MPI_STATUS_IGNORE)

namespace MPI {

typedef MPI_Aint Aint;
typedef MPI_Offset Offset;

struct Comm;

void MPIR_Call_world_errhand(int code);

static inline void check(int code) {
  if (code != MPI_SUCCESS) MPIR_Call_world_errhand(code);
}

template <class Object>
static inline auto output(Object &object) -> decltype(&object.handle) { return &object.handle; }
static inline int *output(int &value) { return &value; }
static inline Aint *output(Aint &value) { return &value; }
static inline Offset *output(Offset &value) { return &value; }

/* A copy for C of an array of flags or of objects. */
class HIDDEN Integers {
  int *values;

 public:
  template <class Element>
  Integers(const Element *elements, int count) : values(static_cast<int *>(calloc(count > 0 ? count : 1, sizeof(int)))) {
    if (!values) abort();
    for (int i = 0; elements && i < count; i++) values[i] = elements[i];
  }
  Integers(const Integers &) = delete;
  ~Integers() { free(values); }
  operator int *() const { return values; }
};

}  // namespace MPI

#endif
