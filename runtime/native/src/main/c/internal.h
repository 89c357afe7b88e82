/* The declarations that the files of libmpi and libmpifort share. */
#ifndef MUSTER_INTERNAL_H
#define MUSTER_INTERNAL_H

#include <mpi.h>
#include <stddef.h>

#define INTERNAL __attribute__((visibility("hidden")))

/* Makes NAME an alias of PNAME that a profiler can replace. */
#define REPLACEABLE(name) extern __typeof(P##name) name __attribute__((weak, alias("P" #name)))

/* Upcall.java handles these numbers itself. The others are those of the generator's tables. */
#define MUSTER_SETTLE (-5)
#define MUSTER_RESUME (-4)
#define MUSTER_RECORD (-3)
#define MUSTER_FIND_ROUTE (-2)
#define MUSTER_AT_EXIT (-1)
#define MUSTER_REGISTER_THREAD 0

/* It is added to the number of a function that leaves the engine alone, and so may run beside any other. */
#define MUSTER_ANY_THREAD (1 << 20)

/* No process maps the first page, so a lower address comes from a null pointer. */
#define FIRST_PAGE_BYTES 4096

/* The call that a thread of the program is in. CallingThread.java reads it, even after the thread has ended. */
struct muster_thread {
  const char *call;
  const void *from;
  const void *from_fortran; /* It is set during a call through libmpifort. */
  volatile int64_t inside;
  uintptr_t stack_floor, stack_room; /* The part of its stack from which Java can be entered. */
  int in_callback;
};

/* It is null until the thread's first call. A signal handler may read it. */
extern __thread struct muster_thread *muster_self INTERNAL __attribute__((tls_model("initial-exec")));

typedef int muster_entry(int function, const int64_t *frame);

/* The functions that Java calls, all through call_back. Downcalls.java relies on their order. */
struct muster_services {
  int64_t (*call_back)(int64_t (*function)(), int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t, int64_t);
  void *flush, *exit, *allocate, *free, *locate, *call_at_exit, *note_reduction, *list_imports, *engine_state;
};

/* abi.c. The choice is made once, as the JVM starts. */
INTERNAL int muster_choose_standard_abi(void);
/* Whether the program, or a library other than Muster's, is linked to MPI. */
INTERNAL int muster_is_linked(void);

/* address_space.c. The limit is that of ulimit -v in KiB, or 0. The other returns the MiB for the heap, or ends the process. */
INTERNAL long muster_address_limit(void);
INTERNAL long muster_fit_address_space(void);

/* calls.c. muster_may_call tells whether this thread can enter Java from where it is. */
INTERNAL int muster_may_call(void);
INTERNAL void muster_replace_jvm(muster_entry *other);
INTERNAL int muster_started(void);
INTERNAL int muster_call(int function, const int64_t *frame, const char *name, const void *from);
INTERNAL int muster_enter_java(int function, const int64_t *frame);
void muster_from_fortran(const void *from);

/* children.c */
INTERNAL void muster_watch_forks(void);

/* jvm.c. muster_start_jvm ends the process if it cannot start a JVM. muster_attach_thread returns 0 for a thread of the JVM's. */
INTERNAL int muster_attach_thread(void);
INTERNAL void muster_detach_thread(void);
INTERNAL muster_entry *muster_start_jvm(const struct muster_services *services);
INTERNAL _Noreturn __attribute__((format(printf, 1, 2))) void muster_fail(const char *format, ...);
INTERNAL int muster_is_java_thread(void);
INTERNAL int muster_jvm_handles_signal(int signal, void *info, void *context);

/* imports.c. It returns the length of the list, or -1 if the program may call any function. */
INTERNAL long muster_list_imports(char *list, long capacity);

/* objects.c, of which libmpifort has a copy of its own. */
struct dl_phdr_info;
/* Returns the first wanted name that the object has under DT_NEEDED or DT_SONAME, or null. */
INTERNAL const char *muster_named_library(const struct dl_phdr_info *object, int tag, int (*is_wanted)(const char *name));
/* Whether the name of one of the object's symbols or libraries contains the text. */
INTERNAL int muster_has_in_a_name(const struct dl_phdr_info *object, const char *text);
/* Visits each symbol that the object takes from another, with the slot of its address. It stops and returns 1 once a visit does. */
INTERNAL int muster_each_import(const struct dl_phdr_info *object, int (*visit)(const char *name, void **slot));
struct muster_code_location {
  uintptr_t address;
  const char *file;
};
/* Turns an address into an offset in a file. The file's name is empty for the program itself. */
INTERNAL int muster_locate(struct muster_code_location *location);

/* output.c */
INTERNAL void muster_unbuffer_output(void);

/* python.c. The entry is the given one, unless the program is Python. */
INTERNAL muster_entry *muster_entry_for_python(muster_entry *entry);
INTERNAL int muster_python_is_ending(void);
INTERNAL int muster_is_in_mpi4py(const void *address);

/* queries.c. The first carries out a call that has MUSTER_ANY_THREAD, and returns its error code. */
INTERNAL int muster_query(int function, const int64_t *frame);
INTERNAL void muster_forget_answers(void);

/* reduce_local.c. It returns 0 if the call must go to Java. */
int muster_reduceLocal(const void *in, void *in_out, MPI_Count count, int type, int op);
INTERNAL void muster_note_reduction(int type, int op, void (*loop)(const void *, const void *, void *, long), long element_bytes);

/* sanitizer.c. The first two nest, and are for the calling thread. The entry is the given one, unless there is a sanitizer. */
INTERNAL void muster_ignore_leaks(void);
INTERNAL void muster_detect_leaks(void);
INTERNAL void muster_hide_jvm_threads(void);
INTERNAL muster_entry *muster_entry_for_sanitizer(muster_entry *entry);
/* The function that AddressSanitizer.java calls, or 0. */
INTERNAL uintptr_t muster_access_checker(void);

/* sessions.c. It returns 0 if MUSTER_AT_EXIT will be called once. */
INTERNAL int muster_call_at_exit(void);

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
