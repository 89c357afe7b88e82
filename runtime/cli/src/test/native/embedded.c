/* Programs that would notice a JVM in their process. The argument names one. */
#define _GNU_SOURCE
#include <fenv.h>
#include <locale.h>
#include <mpi.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD

static int rank;
static volatile sig_atomic_t caught[NSIG];
static sigjmp_buf recovery;

static void count(int number) { caught[number]++; }

static void recover(int number) {
  count(number);
  siglongjmp(recovery, 1);
}

/* Has the JVM compile and collect, for which it takes faults of its own. */
static void *churn(void *tag) {
  MPI_Request request;
  for (int i = 0, got; i < 100000; i++) {
    MPI_Irecv(&got, 1, MPI_INT, 0, (int)(long)tag, MPI_COMM_SELF, &request);
    MPI_Send(&i, 1, MPI_INT, 0, (int)(long)tag, MPI_COMM_SELF);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    if (got != i) abort();
  }
  return NULL;
}

static void polite(void) {
  signal(SIGSEGV, recover); /* after MPI_Init; the others were set before */
  pthread_t threads[2];
  for (long i = 0; i < 2; i++) pthread_create(&threads[i], NULL, churn, (void *)i);
  for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
  int traps = fegetexcept() == (FE_INVALID | FE_DIVBYZERO);
  if (!sigsetjmp(recovery, 1)) *(volatile int *)8 = 0;
  int pipes[2];
  if (pipe(pipes) || close(pipes[0]) || write(pipes[1], "x", 1) > 0) abort();
  raise(SIGUSR2);
  raise(SIGTERM);
  raise(SIGQUIT);
  struct sigaction action;
  sigaction(SIGSEGV, NULL, &action);
  printf("segv=%d pipe=%d usr2=%d term=%d quit=%d own=%d\n", caught[SIGSEGV], caught[SIGPIPE], caught[SIGUSR2], caught[SIGTERM],
         caught[SIGQUIT], action.sa_handler == recover);
  printf("locale=%s traps=%d\n", setlocale(LC_ALL, NULL), traps);

  sigset_t alarm;
  int number;
  sigemptyset(&alarm);
  sigaddset(&alarm, SIGALRM);
  sigprocmask(SIG_BLOCK, &alarm, NULL);
  kill(getpid(), SIGALRM);
  sigwait(&alarm, &number);
  printf("waited=%d\n", number == SIGALRM);
}

static void on_small_stack(void) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 64 << 10);
  pthread_create(&thread, &attributes, churn, NULL);
  pthread_join(thread, NULL);
}

static int descend(int megabytes) {
  volatile char frame[1 << 20];
  frame[0] = frame[sizeof frame - 1] = 1;
  return megabytes == 1 ? MPI_Barrier(WORLD) + frame[0] : descend(megabytes - 1) + frame[0];
}

static void spawn(char *program) {
  MPI_Comm other;
  int value = 0, code = -1;
  MPI_Comm_get_parent(&other);
  if (other != MPI_COMM_NULL) {
    MPI_Send((int[]){42}, 1, MPI_INT, 0, 0, other);
  } else {
    char port[MPI_MAX_PORT_NAME];
    MPI_Open_port(MPI_INFO_NULL, port);
    MPI_Close_port(port);
    MPI_Comm_spawn(program, (char *[]){"spawn", NULL}, 1, MPI_INFO_NULL, 0, WORLD, &other, &code);
    MPI_Recv(&value, 1, MPI_INT, 0, 0, other, MPI_STATUS_IGNORE);
    printf("spawned %d %d\n", code, value);
  }
  MPI_Comm_disconnect(&other);
}

int main(int argc, char **argv) {
  int size, level, value = 0;
#define IS(name) (strcmp(argv[1], name) == 0)
  if (IS("early")) MPI_Barrier(WORLD);
  if (IS("polite")) {
    int numbers[] = {SIGPIPE, SIGUSR2, SIGTERM, SIGQUIT};
    for (int i = 0; i < 4; i++) signal(numbers[i], count);
    feenableexcept(FE_INVALID | FE_DIVBYZERO);
  }
  printf("before\n");
  MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &level);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  if (IS("polite")) polite();
  if (IS("stack")) printf("%d MiB deep\n", descend(atoi(argv[2])));
  if (IS("small")) on_small_stack();
  if (IS("spawn")) spawn(argv[0]);
  if (IS("deadlock")) MPI_Recv(&value, 1, MPI_INT, 1 - rank, 7, WORLD, MPI_STATUS_IGNORE); /* deadlock */
  if (IS("mismatch")) MPI_Bcast(&value, 1, MPI_INT, rank, WORLD);                          /* mismatch */
  if (rank == size - 1) {
    if (IS("segfault")) *(volatile int *)8 = 0;
    if (IS("buffer")) MPI_Sendrecv_replace((void *)0x10000, 4, MPI_INT, 0, 0, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE);
    if (IS("rank")) MPI_Send(&value, 1, MPI_INT, 17, 0, WORLD); /* rank */
    if (IS("abort")) MPI_Abort(WORLD, 9);
  }
  MPI_Finalize();
  printf("rank %d of %d\n", rank, size);
  return IS("polite") ? 42 : 0;
}
