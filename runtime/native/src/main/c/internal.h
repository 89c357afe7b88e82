/* The declarations that the files of libmpi and libmpifort share. */
#ifndef MUSTER_INTERNAL_H
#define MUSTER_INTERNAL_H

#include <mpi.h>
#include <stddef.h>

#define INTERNAL __attribute__((visibility("hidden")))

/* Makes NAME an alias of PNAME that a profiler can replace. */
#define REPLACEABLE(name) extern __typeof(P##name) name __attribute__((weak, alias("P" #name)))

/* Upcall.java handles these numbers itself. The others are those of the generator's tables. */
#define MUSTER_REGISTER_THREAD 0
#define MUSTER_UNSUPPORTED 1

/* The call that a thread of the program is in. CallingThread.java reads it, even after the thread has ended. */
struct muster_thread {
  const char *call;
  const void *from;
  const void *from_fortran; /* It is set during a call through libmpifort. */
  volatile int64_t inside;
  uintptr_t stack_floor, stack_room; /* The part of its stack from which Java can be entered. */
};

/* It is null until the thread's first call. A signal handler may read it. */
extern __thread struct muster_thread *muster_self INTERNAL __attribute__((tls_model("initial-exec")));

typedef int muster_entry(int function, const int64_t *frame);

/* The functions that Java calls, all through call_back. Downcalls.java relies on their order. */
struct muster_services {
  int64_t (*call_back)(int64_t (*function)(), int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t);
  void *flush, *exit, *allocate, *free, *locate;
};

/* abi.c. The choice is made once, as the JVM starts. */
INTERNAL int muster_choose_standard_abi(void);
/* Whether the program, or a library other than Muster's, is linked to MPI. */
INTERNAL int muster_is_linked(void);

/* calls.c */
INTERNAL int muster_started(void);
INTERNAL int muster_call(int function, const int64_t *frame, const char *name, const void *from);
void muster_from_fortran(const void *from);
void muster_lacks(const char *name);

/* jvm.c. muster_start_jvm ends the process if it cannot start a JVM. */
INTERNAL muster_entry *muster_start_jvm(const struct muster_services *services);
INTERNAL _Noreturn __attribute__((format(printf, 1, 2))) void muster_fail(const char *format, ...);
INTERNAL int muster_is_java_thread(void);
INTERNAL int muster_jvm_handles_signal(int signal, void *info, void *context);

/* output.c */
INTERNAL void muster_unbuffer_output(void);

/* signals.c */
INTERNAL void muster_save_signal_actions(void);
INTERNAL void muster_intercept_signals(void);

/*
 * Binds a function to its old version. glibc 2.34 added new ones, with which the library would not
 * load on an older glibc.
 */
#ifdef __x86_64__
#define OLD_GLIBC(name) __asm__(".symver " #name ", " #name "@GLIBC_2.2.5")
#elif defined __aarch64__ || defined __powerpc64__
#define OLD_GLIBC(name) __asm__(".symver " #name ", " #name "@GLIBC_2.17")
#else
#define OLD_GLIBC(name)
#endif

#endif
