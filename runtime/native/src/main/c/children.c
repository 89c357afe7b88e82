/*
 * Keeps the program's child processes from acting as its rank.
 *
 * A program that can start MPI claims the rank when it is loaded, so that a child which starts MPI
 * earlier than it does runs alone. RankClaim.java has the rest of that rule.
 *
 * A child of fork that comes after the JVM has the JVM's memory but none of its threads, and would wait
 * for them for ever. So it never enters Java. It gets the answers to a few queries that its parent
 * had at the fork, and any other call ends the job.
 */
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "internal.h"

static int descriptor(const char *variable) {
  const char *number = getenv(variable);
  return number && *number ? atoi(number) : -1;
}

/* The claim is a lock on the socket to the launcher. No child inherits it, and it ends with its process. */
static struct flock claim(void) { return (struct flock){.l_type = F_WRLCK, .l_len = 1}; }

static int begins_with(const char *text, const char *prefix) { return strncasecmp(text, prefix, strlen(prefix)) == 0; }

/* The names differ among C, the Fortran bindings and C++. */
static int starts_mpi(const char *name, void **slot) {
  return (begins_with(name, "MPI_Init") && !begins_with(name, "MPI_Initialized")) || begins_with(name, "MPI_Session_init") ||
         begins_with(name, "_ZN3MPI4Init") || begins_with(name, "_ZN3MPI11Init_thread");
}

static int is_mpi(const char *library) { return begins_with(library, "libmpi"); }

static int can_start_mpi(struct dl_phdr_info *object, size_t size, void *unused) {
  return muster_named_library(object, DT_NEEDED, is_mpi) && !muster_named_library(object, DT_SONAME, is_mpi) &&
         muster_each_import(object, starts_mpi);
}

static int is_on(const char *variable) {
  const char *value = getenv(variable);
  value = value ? value + strspn(value, " \t") : "";
  return *value == '1' || begins_with(value, "true") || begins_with(value, "yes") || begins_with(value, "on");
}

static int is_socket(int number) {
  char path[64], target[sizeof "socket:"] = "";
  snprintf(path, sizeof path, "/proc/self/fd/%d", number);
  return readlink(path, target, sizeof target - 1) > 0 && strcmp(target, "socket:") == 0;
}

/* A process that loads libmpi after a fork, as a worker of a Python pool may, is a child whatever its parent is. */
static int is_forked_without_exec(void) {
  char line[512] = "", *name_end;
  unsigned flags = 0;
  FILE *stat = fopen("/proc/self/stat", "re");
  if (stat && fgets(line, sizeof line, stat) && (name_end = strrchr(line, ')'))) sscanf(name_end, ") %*c %*d %*d %*d %*d %*d %u", &flags);
  if (stat) fclose(stat);
  return flags & 0x40; /* PF_FORKNOEXEC */
}

static __attribute__((constructor)) void claim_rank(void) {
  int socket = descriptor("PMI_FD");
  if (socket < 0 || is_on("MUSTER_CHILD_RANK") || !dl_iterate_phdr(can_start_mpi, NULL)) return;
  struct flock lock = claim();
  if (is_socket(socket) && !is_forked_without_exec()) fcntl(socket, F_SETLK, &lock);
}

static pid_t jvm_process;

static struct answers {
  int initialized, finalized, level, rank, size, name_length;
  char name[256]; /* This is the standard ABI's MPI_MAX_PROCESSOR_NAME, which is the larger. */
} parent;

/* The standard ABI has another handle for it. */
static MPI_Comm world(void) { return muster_choose_standard_abi() ? 0x101 : MPI_COMM_WORLD; }

static void ask_before_fork(void) {
  if (getpid() != jvm_process || !muster_may_call()) return;
  struct muster_thread *self = muster_self, before = self ? *self : (struct muster_thread){0};
  struct answers now = {0};
  PMPI_Initialized(&now.initialized);
  PMPI_Finalized(&now.finalized);
  if (now.initialized && !now.finalized) {
    PMPI_Query_thread(&now.level);
    PMPI_Comm_rank(world(), &now.rank);
    PMPI_Comm_size(world(), &now.size);
    PMPI_Get_processor_name(now.name, &now.name_length);
  }
  parent = now;
  if (self) *self = before;
}

#define REFUSAL "%s was called in a child of fork, but MPI does not survive a fork."

/* A parent may wait for ever for a child that dies, so the job ends too. Failing that, Python gets an error that it can raise. */
static int refuse(const char *call) {
  struct flock lock = claim();
  int agent = descriptor("MUSTER_AGENT_FD");
  if (agent >= 0 && fcntl(descriptor("PMI_FD"), F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK && lock.l_pid == jvm_process) {
    /* RankReport.java reads this line. */
    dprintf(agent,
            "1 FAILURE ForkedChild A+child+that+it+forked+called+%s,+but+MPI+does+not+survive+a+fork. "
            "Make+the+call+in+the+parent,+or+have+the+child+exec,+as+Python's+start+method+spawn+does.\n",
            call);
  } else if (muster_is_in_mpi4py(muster_self->from)) {
    fprintf(stderr, "muster: " REFUSAL "\n", call);
    return muster_choose_standard_abi() ? 16 : MPI_ERR_OTHER;
  }
  muster_fail(REFUSAL, call);
}

static int answer(int64_t result, int value) {
  *(int *)result = value;
  return MPI_SUCCESS;
}

static int call_in_child(int function, const int64_t *frame) {
  const char *call = muster_self->call;
#define IS(name) (strcmp(call, "MPI_" name) == 0)
  if (IS("Initialized")) return answer(frame[0], parent.initialized);
  /* mpi4py would otherwise release its objects when the child exits. */
  if (IS("Finalized")) return answer(frame[0], parent.finalized || muster_python_is_ending());
  /* A child inherits its parent's exit handlers and destructors. */
  if (IS("Finalize") || IS("T_finalize") || IS("Session_finalize") || IS("Free_mem") || strstr(call, "_free")) return MPI_SUCCESS;
  if (parent.size) {
    if (IS("Query_thread")) return answer(frame[0], parent.level);
    if (IS("Comm_rank") && (MPI_Comm)frame[0] == world()) return answer(frame[1], parent.rank);
    if (IS("Comm_size") && (MPI_Comm)frame[0] == world()) return answer(frame[1], parent.size);
    if (IS("Get_processor_name")) {
      strcpy((char *)frame[0], parent.name);
      return answer(frame[1], parent.name_length);
    }
  }
  if (IS("Error_class")) return answer(frame[1], (int)frame[0]);
  if (IS("Error_string")) return answer(frame[2], sprintf((char *)frame[1], "MPI does not survive a fork"));
  return refuse(call);
}

static void enter_child(void) { muster_replace_jvm(call_in_child); }

void muster_watch_forks(void) {
  jvm_process = getpid();
  pthread_atfork(ask_before_fork, NULL, enter_child);
}
