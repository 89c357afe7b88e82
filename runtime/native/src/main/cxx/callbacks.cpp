/* Lets C call the program's operations, attribute functions, generalized requests and data representations. */
#include <string.h>

#include "window.h"
#include "with_object.h"

namespace MPI {
namespace {

/*
 * Returns a copy of a value that lasts as long as the process. MPI does not say when it has last
 * used a keyval's state, so equal values share one copy.
 */
template <class Value>
Value *keep(const Value &value) {
  struct Kept {
    Value value;
    Kept *next;
  };
  static Kept *all;
  Kept *first = __atomic_load_n(&all, __ATOMIC_ACQUIRE);
  for (Kept *kept = first; kept; kept = kept->next) {
    if (memcmp(&kept->value, &value, sizeof value) == 0) return &kept->value;
  }
  Kept *added = new Kept{value, first};
  while (!__atomic_compare_exchange_n(&all, &added->next, added, false, __ATOMIC_RELEASE, __ATOMIC_ACQUIRE)) continue;
  return &added->value;
}

template <class Class>
struct Keyval {
  typename Class::Copy_attr_function *copy;
  typename Class::Delete_attr_function *remove;
  void *state;

  static int call_copy(int handle, int keyval, void *self, void *value, void *copy, int *flag) {
    const Keyval &given = *static_cast<Keyval *>(self);
    bool copied = false;
    int code = with_object(static_cast<Class *>(nullptr), handle,
                           [&](Class &object) { return given.copy(object, keyval, given.state, value, copy, copied); });
    *flag = copied;
    return code;
  }

  static int call_remove(int handle, int keyval, void *value, void *self) {
    const Keyval &given = *static_cast<Keyval *>(self);
    return with_object(static_cast<Class *>(nullptr), handle, [&](Class &object) { return given.remove(object, keyval, value, given.state); });
  }

  /* A program's own NULL_COPY_FN for datatypes and windows sets the flag, so it must not be called. */
  int create(int (*in_c)(MPI_Copy_function *, MPI_Delete_function *, int *, void *)) const {
    int keyval = MPI_KEYVAL_INVALID;
    check(in_c(copy && copy != Class::NULL_COPY_FN ? call_copy : nullptr, remove ? call_remove : nullptr, &keyval, keep(*this)));
    return keyval;
  }
};

/* The library passes no count that is too large for an int. */
void call_operation(void *in, void *inout, MPI_Count count, MPI_Datatype type, void *function) {
  reinterpret_cast<User_function *>(function)(in, inout, count, type);
}

struct Generalized {
  Grequest::Query_function *query;
  Grequest::Free_function *release;
  Grequest::Cancel_function *cancel;
  void *state;

  static int call_query(void *self, MPI_Status *status) {
    const Generalized &given = *static_cast<Generalized *>(self);
    Status object(*status);
    int code = given.query(given.state, object);
    *status = object;
    return code;
  }

  static int call_release(void *self) {
    Generalized given = *static_cast<Generalized *>(self);
    delete static_cast<Generalized *>(self);
    return given.release(given.state);
  }

  static int call_cancel(void *self, int complete) {
    const Generalized &given = *static_cast<Generalized *>(self);
    return given.cancel(given.state, complete);
  }
};

template <class Position>
using Conversion = int(void *data, Datatype &type, int count, void *file, Position position, void *state);
typedef int Extent(const Datatype &type, Aint &extent, void *state);

template <class Position>
struct Datarep {
  Conversion<Position> *read, *write;
  Extent *extent;
  void *state;

  template <Conversion<Position> *Datarep::*conversion>
  static int call(void *data, MPI_Datatype type, int count, void *file, Offset position, void *self) {
    const Datarep &given = *static_cast<Datarep *>(self);
    Datatype object(type);
    return (given.*conversion)(data, object, count, file, position, given.state);
  }

  static int call_extent(MPI_Datatype type, Aint *extent, void *self) {
    const Datarep &given = *static_cast<Datarep *>(self);
    return given.extent(type, *extent, given.state);
  }

  void add(const char *name) const
      CALL(Register_datarep, name, read ? call<&Datarep::read> : nullptr, write ? call<&Datarep::write> : nullptr,
           extent ? call_extent : nullptr, keep(*this))
};

}  // namespace

#define ATTRIBUTES(Class, in_c)                                                                   \
  int Class::NULL_COPY_FN(const Class &, int, void *, void *, void *, bool &copied) {             \
    copied = false;                                                                               \
    return MPI_SUCCESS;                                                                           \
  }                                                                                               \
  int Class::NULL_DELETE_FN(Class &, int, void *, void *) { return MPI_SUCCESS; }                 \
  int Class::Create_keyval(Copy_attr_function *copy, Delete_attr_function *remove, void *state) { \
    return Keyval<Class>{copy, remove, state}.create(in_c);                                       \
  }

ATTRIBUTES(Comm, MPI_Comm_create_keyval)
ATTRIBUTES(Datatype, MPI_Type_create_keyval)
ATTRIBUTES(Win, MPI_Win_create_keyval)

void Op::Init(User_function *function, bool commutes) {
  check(MPIX_Op_create_x(function ? call_operation : nullptr, nullptr, commutes, reinterpret_cast<void *>(function), &handle));
}

Grequest Grequest::Start(Query_function *query, Free_function *release, Cancel_function *cancel, void *state)
    GET(Grequest, Grequest_start, Generalized::call_query, Generalized::call_release, Generalized::call_cancel,
        new Generalized{query, release, cancel, state})

void Register_datarep(const char *name, Conversion<long long> *read, Conversion<long long> *write, Extent *extent, void *state) {
  Datarep<long long>{read, write, extent, state}.add(name);
}

/* In Debian's MPICH, an Offset is a long. */
void Register_datarep(const char *name, Conversion<long> *read, Conversion<long> *write, Extent *extent, void *state) {
  Datarep<long>{read, write, extent, state}.add(name);
}

}  // namespace MPI
