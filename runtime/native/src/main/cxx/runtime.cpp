/*
 * The little that the bindings need of the C++ runtime. This library is preloaded into C programs
 * too, so it must not depend on libstdc++. It finds the program's own functions when they are first
 * used, by which time even a module that was opened with dlopen has brought them.
 */
#include <new>
#include <typeinfo>

#include "objects.h"

extern "C" void *muster_find_in_cxx_runtime(const char *name);

template <class Function>
static Function *find_once(Function *&found, const char *name) {
  Function *function = __atomic_load_n(&found, __ATOMIC_RELAXED);
  if (!function) function = reinterpret_cast<Function *>(muster_find_in_cxx_runtime(name));
  __atomic_store_n(&found, function, __ATOMIC_RELAXED);
  return function;
}

static void *(*allocate)(size_t), *(*allocate_exception)(size_t);
static void (*release)(void *), (*throw_exception)(void *, const std::type_info *, void (*)(void *));

/* The program deletes what Clone has made, and may have replaced these two. exports.map keeps ours private. */
void *operator new(size_t size) { return find_once(allocate, "_Znwm")(size); }
void operator delete(void *object) noexcept { find_once(release, "_ZdlPv")(object); }
void operator delete(void *object, size_t) noexcept { operator delete(object); }

extern "C" void __cxa_pure_virtual() { abort(); }

void MPI::Exception::raise(int code) {
  void *exception = new (find_once(allocate_exception, "__cxa_allocate_exception")(sizeof(Exception))) Exception(code);
  find_once(throw_exception, "__cxa_throw")(exception, &typeid(Exception), nullptr);
  abort();
}
