/*
 * Keeps the JVM out of the reports of AddressSanitizer and LeakSanitizer. Most of the JVM's pointers
 * are in memory that they do not scan, so its allocations would look leaked. A thread therefore has
 * leak detection off while it runs the JVM's code, and on while it runs the program's, callbacks
 * included. The library's copies to and from the program's buffers are checked here too, as they are
 * not made by memcpy. A program without a sanitizer runs none of this.
 */
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>

#include "internal.h"

OLD_GLIBC(dlopen);
OLD_GLIBC(dlsym);
OLD_GLIBC(pthread_create);

/* These are null in a program that has no sanitizer. */
extern void __lsan_disable(void) __attribute__((weak));
extern void __lsan_enable(void) __attribute__((weak));
extern void *__asan_region_is_poisoned(void *address, size_t size) __attribute__((weak));
extern void __asan_report_error(const void *pc, void *bp, void *sp, void *address, int is_write, size_t size) __attribute__((weak));

/*
 * AddressSanitizer finds this only if libmpi is preloaded, and would then refuse to start because it
 * is not the first library. That does no harm, as libmpi has no allocator.
 */
const char *__asan_default_options(void) { return "verify_asan_link_order=0"; }

void muster_ignore_leaks(void) {
  if (__lsan_disable) __lsan_disable();
}

void muster_detect_leaks(void) {
  if (__lsan_enable) __lsan_enable();
}

/* The report gets one frame: the program's MPI call, if this thread is in one. Those of Java would say nothing. */
static void check_access(void *address, size_t size, int is_write) {
  void *bad = __asan_region_is_poisoned(address, size);
  if (!bad) return;
  const struct muster_thread *self = muster_self;
  const void *call = !self ? __builtin_return_address(0) : self->from_fortran ? self->from_fortran : self->from;
  __asan_report_error(call, NULL, __builtin_frame_address(0), bad, is_write, size);
}

uintptr_t muster_access_checker(void) { return __asan_region_is_poisoned ? (uintptr_t)check_access : 0; }

struct thread_start {
  void *(*function)(void *);
  void *argument;
};

static void *run_jvm_thread(void *given) {
  __lsan_disable();
  struct thread_start start = *(struct thread_start *)given;
  free(given);
  return start.function(start.argument);
}

static int create_jvm_thread(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *), void *argument) {
  struct thread_start *start = malloc(sizeof *start);
  if (!start) return EAGAIN;
  *start = (struct thread_start){function, argument};
  int error = pthread_create(thread, attributes, run_jvm_thread, start);
  if (error) free(start);
  return error;
}

static int rebind(const char *name, void **slot) {
  void *function = NULL;
  if (strcmp(name, "pthread_create") == 0) function = create_jvm_thread;
  /*
   * The sanitizers' own version guesses the size of a library's thread-local block from its address.
   * With the JVM's many threads a guess is often wrong, and the search for leaks then crashes.
   */
  if (strcmp(name, "__tls_get_addr") == 0) function = dlsym(dlopen("libc.so.6", RTLD_LAZY | RTLD_NOLOAD), name);
  uintptr_t page = getauxval(AT_PAGESZ);
  if (function && mprotect((void *)((uintptr_t)slot & -page), page, PROT_READ | PROT_WRITE) == 0) *slot = function;
  return 0;
}

static int rebind_in_jvm(struct dl_phdr_info *object, size_t size, void *unused) {
  const char *file = strrchr(object->dlpi_name, '/');
  return file && strcmp(file, "/libjvm.so") == 0 && muster_each_import(object, rebind);
}

void muster_hide_jvm_threads(void) {
  if (__lsan_disable) dl_iterate_phdr(rebind_in_jvm, NULL);
}

static muster_entry *java;

static int call_ignoring_leaks(int function, const int64_t *frame) {
  __lsan_disable();
  int code = java(function, frame);
  __lsan_enable();
  return code;
}

muster_entry *muster_entry_for_sanitizer(muster_entry *entry) {
  java = entry;
  return __lsan_disable ? call_ignoring_leaks : entry;
}
