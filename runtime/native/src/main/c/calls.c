/* Passes the program's calls to Java, and Java's callbacks to the program. */
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "short_messages.h"

OLD_GLIBC(pthread_attr_getstack);
OLD_GLIBC(pthread_getattr_np);
OLD_GLIBC(pthread_key_create);
OLD_GLIBC(pthread_once);
OLD_GLIBC(pthread_setspecific);
OLD_GLIBC(pthread_sigmask);

/* The stack that the JVM needs: its guard pages, and the free space that it wants above them. */
#define STACK_NEEDED (104 << 10)

__thread struct muster_thread *muster_self;

static pthread_once_t once = PTHREAD_ONCE_INIT;
static muster_entry *entry;
static int has_lost_jvm;

/*
 * Its destructor detaches a thread that ends. Left to itself, the JVM would also do so in exit, where a
 * child of fork could hang.
 */
static pthread_key_t registered;

/*
 * While a callback runs, the thread counts as outside MPI. A fault is then the program's, and the
 * callback may call MPI.
 */
static int64_t call_back(int64_t (*function)(), int64_t a, int64_t b, int64_t c, int64_t d, int64_t e, int64_t f, int64_t g,
                         int64_t h) {
  int64_t (*typed)(int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t) = (void *)function;
  struct muster_thread *self = muster_self;
  struct muster_thread outer = {0};
  if (self) {
    outer = *self;
    self->from_fortran = NULL;
    self->inside = 0;
    self->in_callback = 1;
  }
  muster_detect_leaks();
  int64_t result = typed(a, b, c, d, e, f, g, h);
  muster_ignore_leaks();
  if (self) *self = outer;
  /* A thread of the JVM's is registered if its callback calls MPI. */
  if (!self && muster_self) muster_self->inside = 1;
  return result;
}

static void unregister_thread(void *unused) {
  if (has_lost_jvm) return;
  struct muster_thread *self = muster_self;
  self->inside = 1;
  muster_detach_thread();
  self->inside = 0;
  muster_self = NULL;
}

static void start(void) {
  static const struct muster_services services = {
      call_back, fflush, exit, memalign, free, muster_locate, muster_call_at_exit, muster_note_reduction, muster_list_imports, &muster_engine};
  muster_unbuffer_output();
  pthread_key_create(&registered, unregister_thread);
  muster_entry *java = muster_start_jvm(&services);
  muster_watch_forks();
  __atomic_store_n(&entry, muster_entry_for_python(muster_entry_for_sanitizer(java)), __ATOMIC_RELEASE);
}

void muster_replace_jvm(muster_entry *other) {
  has_lost_jvm = 1;
  muster_forget_answers();
  muster_withdraw_access();
  entry = other;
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

static inline int has_stack(const struct muster_thread *self) {
  return (uintptr_t)__builtin_frame_address(0) - self->stack_floor <= self->stack_room;
}

static inline void check_stack(const struct muster_thread *self, const char *name) {
  if (!has_stack(self))
    muster_fail("%s needs %d KiB of its thread's own stack. Enlarge that, and call no MPI from a coroutine.", name, STACK_NEEDED >> 10);
}

int muster_may_call(void) {
  if (muster_self) return !muster_self->inside && has_stack(muster_self);
  struct muster_thread unregistered = {0};
  measure_stack(&unregistered);
  return has_stack(&unregistered);
}

static void attach(struct muster_thread *self) {
  self->inside = 1;
  /* The JVM unblocks the signals that it uses in a thread that it attaches, so the mask is restored. */
  sigset_t mask;
  pthread_sigmask(SIG_BLOCK, NULL, &mask);
  if (muster_attach_thread()) pthread_setspecific(registered, self);
  entry(MUSTER_REGISTER_THREAD, (const int64_t *)self);
  sigdelset(&mask, SIGSEGV);
  sigdelset(&mask, SIGBUS);
  sigdelset(&mask, SIGFPE);
  sigdelset(&mask, SIGILL);
  pthread_sigmask(SIG_SETMASK, &mask, NULL);
  self->inside = 0;
}

static struct muster_thread *register_thread(const char *name) {
  muster_ignore_leaks();
  pthread_once(&once, start);
  struct muster_thread *self = calloc(1, sizeof *self);
  if (!self) abort();
  measure_stack(self);
  check_stack(self, name);
  muster_self = self;
  if (!has_lost_jvm) attach(self);
  muster_detect_leaks();
  return self;
}

int muster_started(void) { return __atomic_load_n(&entry, __ATOMIC_ACQUIRE) != NULL; }

static __thread const void *fortran_caller __attribute__((tls_model("initial-exec")));

void muster_from_fortran(const void *from) { fortran_caller = from; }

int muster_enter_java(int function, const int64_t *frame) {
  struct muster_thread *self = muster_self;
  self->inside = 1;
  int code = entry(function, frame);
  self->inside = 0;
  return code;
}

int muster_call(int function, const int64_t *frame, const char *name, const void *from) {
  struct muster_thread *self = muster_self ? muster_self : register_thread(name);
  check_stack(self, name);
  self->call = name;
  self->from = from;
  self->from_fortran = fortran_caller;
  fortran_caller = NULL;
  int code = (function & MUSTER_ANY_THREAD) ? muster_query(function, frame) : muster_dispatch(function, frame);
  fortran_caller = self->from_fortran;
  return code;
}
