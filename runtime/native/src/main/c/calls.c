/* Passes the program's calls to Java, and Java's callbacks to the program. */
#include <dlfcn.h>
#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "internal.h"

OLD_GLIBC(pthread_attr_getstack);
OLD_GLIBC(pthread_getattr_np);
OLD_GLIBC(pthread_once);
OLD_GLIBC(pthread_sigmask);

/* The stack that the JVM needs: its guard pages, and the free space that it wants above them. */
#define STACK_NEEDED (104 << 10)

__thread struct muster_thread *muster_self;

static pthread_once_t once = PTHREAD_ONCE_INIT;
static muster_entry *entry;

/*
 * While a callback runs, the thread counts as outside MPI. A fault is then the program's, and the
 * callback may call MPI.
 */
static int64_t call_back(int64_t (*function)(), int64_t a, int64_t b, int64_t c, int64_t d, int64_t e, int64_t f, int64_t g,
                         int64_t h) {
  int64_t (*typed)(int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t) = (void *)function;
  struct muster_thread *self = muster_self;
  if (!self) return typed(a, b, c, d, e, f, g, h);
  struct muster_thread outer = *self;
  self->from_fortran = NULL;
  self->inside = 0;
  int64_t result = typed(a, b, c, d, e, f, g, h);
  *self = outer;
  return result;
}

struct code_location {
  uintptr_t address;
  const char *file;
};

static int find_code_location(struct dl_phdr_info *object, size_t size, void *found) {
  struct code_location *location = found;
  for (int i = 0; i < object->dlpi_phnum; i++) {
    const ElfW(Phdr) *part = &object->dlpi_phdr[i];
    if (part->p_type == PT_LOAD && location->address - object->dlpi_addr - part->p_vaddr < part->p_memsz) {
      *location = (struct code_location){location->address - object->dlpi_addr, object->dlpi_name};
      return 1;
    }
  }
  return 0;
}

/* Turns an address into an offset in a file. The file's name is empty for the program itself. */
static int locate(struct code_location *location) { return dl_iterate_phdr(find_code_location, location); }

static void start(void) {
  static const struct muster_services services = {call_back, fflush, exit, memalign, free, locate};
  muster_unbuffer_output();
  __atomic_store_n(&entry, muster_start_jvm(&services), __ATOMIC_RELEASE);
}

static void measure_stack(struct muster_thread *self) {
  pthread_attr_t attributes;
  void *bottom;
  size_t size;
  self->stack_room = UINTPTR_MAX;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return;
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  self->stack_floor = (uintptr_t)bottom + STACK_NEEDED;
  self->stack_room = size > STACK_NEEDED ? size - STACK_NEEDED : 0;
}

static inline void check_stack(const struct muster_thread *self, const char *name) {
  if ((uintptr_t)__builtin_frame_address(0) - self->stack_floor > self->stack_room)
    muster_fail("%s needs %d KiB of its thread's own stack. Enlarge that, and call no MPI from a coroutine.", name, STACK_NEEDED >> 10);
}

static struct muster_thread *register_thread(const char *name) {
  pthread_once(&once, start);
  struct muster_thread *self = calloc(1, sizeof *self);
  if (!self) abort();
  measure_stack(self);
  check_stack(self, name);
  self->inside = 1;
  muster_self = self;
  /* The JVM attaches the thread at its first call and unblocks the signals that it uses, so the mask is restored. */
  sigset_t mask;
  pthread_sigmask(SIG_BLOCK, NULL, &mask);
  entry(MUSTER_REGISTER_THREAD, (const int64_t *)self);
  sigdelset(&mask, SIGSEGV);
  sigdelset(&mask, SIGBUS);
  sigdelset(&mask, SIGFPE);
  sigdelset(&mask, SIGILL);
  pthread_sigmask(SIG_SETMASK, &mask, NULL);
  self->inside = 0;
  return self;
}

int muster_started(void) { return __atomic_load_n(&entry, __ATOMIC_ACQUIRE) != NULL; }

static __thread const void *fortran_caller __attribute__((tls_model("initial-exec")));

void muster_from_fortran(const void *from) { fortran_caller = from; }

int muster_call(int function, const int64_t *frame, const char *name, const void *from) {
  struct muster_thread *self = muster_self ? muster_self : register_thread(name);
  check_stack(self, name);
  self->call = name;
  self->from = from;
  self->from_fortran = fortran_caller;
  fortran_caller = NULL;
  self->inside = 1;
  int code = entry(function, frame);
  self->inside = 0;
  fortran_caller = self->from_fortran;
  return code;
}

void muster_lacks(const char *name) {
  muster_call(MUSTER_UNSUPPORTED, NULL, name, NULL);
  muster_fail("%s: Muster does not have this subroutine.", name);
}
