/*
 * Lets a Python rank that has failed end its job. mpi4py calls MPI_Finalize when the interpreter ends,
 * also after an uncaught exception, and that call waits for ranks which may be waiting for this one. So
 * it is put off until exit, where the exit code is known. If that is not 0, the call gets a time limit.
 */
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "internal.h"

OLD_GLIBC(dlsym);
OLD_GLIBC(pthread_create);
OLD_GLIBC(pthread_sigmask);

/* In this time, ranks that are failing too can print their errors. */
#define SECONDS_TO_FINALIZE 3

static int (*python_runs)(void);
static muster_entry *java;
static int exit_code, has_finalized;

int muster_python_is_ending(void) { return python_runs && !python_runs(); }

/* The exit handlers that follow MPI_Finalize may be writing files, and have no limit. */
static void *exit_later(void *unused) {
  sleep(SECONDS_TO_FINALIZE);
  if (!__atomic_load_n(&has_finalized, __ATOMIC_RELAXED)) _exit(exit_code);
  return NULL;
}

static void finalize_at_exit(int code, void *unused) {
  exit_code = code & 0xff;
  if (exit_code) {
    pthread_t timer;
    sigset_t all, mask;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &mask);
    if (pthread_create(&timer, NULL, exit_later, NULL) != 0) _exit(exit_code);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
  }
  int finalized;
  if (PMPI_Finalized(&finalized) == MPI_SUCCESS && !finalized) PMPI_Finalize();
  __atomic_store_n(&has_finalized, 1, __ATOMIC_RELAXED);
}

int muster_is_in_mpi4py(const void *address) {
  struct muster_code_location location = {(uintptr_t)address};
  return muster_locate(&location) && strstr(location.file, "/mpi4py/");
}

/* mpi4py's exit handler may end in a jump to MPI_Finalize, whose caller is then the interpreter. */
static int is_in_interpreter(const void *address) {
  struct muster_code_location caller = {(uintptr_t)address}, interpreter = {(uintptr_t)python_runs};
  return muster_locate(&caller) && muster_locate(&interpreter) && strcmp(caller.file, interpreter.file) == 0;
}

static int call_from_python(int function, const int64_t *frame) {
  const struct muster_thread *self = muster_self;
  if (!python_runs() && self->call && strcmp(self->call, "MPI_Finalize") == 0 &&
      (muster_is_in_mpi4py(self->from) || is_in_interpreter(self->from)) && on_exit(finalize_at_exit, NULL) == 0)
    return MPI_SUCCESS;
  return java(function, frame);
}

muster_entry *muster_entry_for_python(muster_entry *entry) {
  int (*runs)(void) = dlsym(RTLD_DEFAULT, "Py_IsInitialized");
  if (!runs || !runs()) return entry;
  python_runs = runs;
  java = entry;
  return call_from_python;
}
