/* Programs that run under a sanitizer, a debugger or a limit, or that have children. The argument names one. */
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define IS(name) (strcmp(mode, name) == 0)

static const char *mode;
static void *volatile lost;

static void lose(size_t bytes) {
  lost = malloc(bytes);
  lost = NULL;
}

static void add(void *in, void *inout, int *count, MPI_Datatype *type) {
  static int calls;
  if (IS("leak") && calls++ == 0) lose(4321);
  for (int i = 0; i < *count; i++) ((int *)inout)[i] += ((int *)in)[i];
}

/* Keeps the JVM compiling and collecting. */
static void *churn(void *tag) {
  MPI_Request request;
  for (int i = 0, got; i < 20000; i++) {
    MPI_Irecv(&got, 1, MPI_INT, 0, (int)(long)tag, MPI_COMM_SELF, &request);
    MPI_Send(&i, 1, MPI_INT, 0, (int)(long)tag, MPI_COMM_SELF);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
  }
  return NULL;
}

/* A receive may have room for less than its count, as long as the message fits. */
static void pass_on(int rank, int size, int count, int room) {
  int *out = calloc(count, sizeof *out), *in = malloc(room * sizeof *in);
  MPI_Sendrecv(out, count, MPI_INT, (rank + 1) % size, 0, in, 2 * count, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, MPI_STATUS_IGNORE);
  free(out);
  free(in);
}

static void work(void) {
  pthread_t threads[2];
  for (long i = 0; i < 2; i++) pthread_create(&threads[i], NULL, churn, (void *)i);
  for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
  MPI_Op op;
  MPI_Op_create(add, 1, &op);
  MPI_Reduce_local((int[]){1}, (int[]){2}, 1, MPI_INT, op);
  MPI_Op_free(&op);
  MPI_Win window;
  void *base;
  MPI_Win_allocate(64, 1, MPI_INFO_NULL, WORLD, &base, &window);
  MPI_Win_free(&window);
}

static void send_buffered(void) {
  enum { MESSAGES = 5, BYTES = 256 << 20 };
  int size = MESSAGES * (BYTES + MPI_BSEND_OVERHEAD);
  void *buffer = malloc(size), *message = calloc(BYTES, 1);
  MPI_Buffer_attach(buffer, size);
  for (int i = 0; i < MESSAGES; i++) MPI_Bsend(message, BYTES, MPI_BYTE, 0, 0, MPI_COMM_SELF);
  for (int i = 0; i < MESSAGES; i++) MPI_Recv(message, BYTES, MPI_BYTE, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE);
  MPI_Buffer_detach(&buffer, &size);
}

static void await_child(pid_t child) {
  int status;
  if (waitpid(child, &status, 0) != child || status != 0) exit(3);
}

static void run_child(const char *program) {
  char command[4096];
  snprintf(command, sizeof command, "'%s' child", program);
  if (system(command) != 0) exit(3);
}

static void fork_after_init(void) {
  pid_t child = fork();
  if (child == 0) {
    int rank, size;
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &size);
    printf("copy %d of %d\n", rank, size);
    if (IS("misuse")) MPI_Barrier(WORLD);
    MPI_Finalize();
    exit(0);
  }
  if (IS("misuse")) pause();
  await_child(child);
}

static void crash(void) { *(volatile int *)8 = 0; }

int main(int argc, char **argv) {
  int rank, size, level, sum, one = 1;
  mode = argv[1];
  if (IS("early-crash")) crash();
  int has_children = IS("children") && atoi(getenv("PMI_RANK")) == 1;
  if (has_children) run_child(argv[0]);
  if (has_children || IS("supervisor")) {
    pid_t child = fork();
    if (child) await_child(child);
    if (child && IS("supervisor")) return 0;
    if (!child) mode = "forked", has_children = 0;
  }

  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &level);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  if (IS("work") || IS("leak") || IS("crash") || IS("allocate")) work();
  for (int count = 1; IS("work") && count < 1 << 20; count *= 50) pass_on(rank, size, count, count);
  if (IS("overrun")) pass_on(rank, size, atoi(argv[2]), atoi(argv[2]) - 1);
  if (IS("leak")) lose(1234);
  if (IS("overflow")) ((volatile char *)malloc(argc))[argc] = 0;
  if (IS("crash")) crash();
  if (IS("buffered")) send_buffered();
  if (IS("allocate") && !(lost = malloc((size_t)atoi(argv[2]) << 20))) return 4;
  if (has_children) run_child(argv[0]);
  if (has_children || (IS("misuse") && rank == 0)) fork_after_init();
  MPI_Allreduce(&one, &sum, 1, MPI_INT, MPI_SUM, WORLD);
  MPI_Finalize();
  printf("%s %d of %d\n", mode, rank, sum);
  return 0;
}
