/* Programs that use sessions. The first argument chooses one, and each prints "ok" once if all is well. */
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK(fact)                                             \
  do {                                                          \
    if (!(fact)) {                                              \
      fprintf(stderr, "line %d is false: %s\n", __LINE__, #fact); \
      exit(1);                                                  \
    }                                                           \
  } while (0)

/* The rank in the job, which a process knows before it starts MPI. */
static int me;

static int class_of(int code) {
  MPI_Error_class(code, &code);
  return code;
}

static MPI_Session open_session(void) {
  MPI_Session session;
  MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
  return session;
}

static MPI_Group group_of(MPI_Session session, int first, int last) {
  MPI_Group world, part;
  MPI_Group_from_session_pset(session, "mpi://WORLD", &world);
  MPI_Group_range_incl(world, 1, (int[][3]){{first, last, 1}}, &part);
  MPI_Group_free(&world);
  return part;
}

static MPI_Comm comm_of(MPI_Session session, int first, int last, const char *tag) {
  MPI_Group group = group_of(session, first, last);
  MPI_Comm comm;
  MPI_Comm_create_from_group(group, tag, MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
  MPI_Group_free(&group);
  return comm;
}

/* Checks that some ranks of the job, and no others, are in a new communicator. */
static void meet(MPI_Session session, int first, int last, const char *tag) {
  MPI_Comm comm = comm_of(session, first, last, tag);
  int all, own = 1 << me;
  MPI_Allreduce(&own, &all, 1, MPI_INT, MPI_SUM, comm);
  CHECK(all == (2 << last) - (1 << first));
  MPI_Comm_free(&comm);
}

static void meet_once(int first, int last) {
  MPI_Session session = open_session();
  meet(session, first, last, "tag");
  MPI_Session_finalize(&session);
}

/* Joins the rank `low` to the two after it. */
static void meet_across(MPI_Session session, int low) {
  MPI_Group one = group_of(session, low, low), two = group_of(session, low + 1, low + 2);
  MPI_Comm inter;
  int sum;
  if (me == low) MPI_Intercomm_create_from_groups(one, 0, two, 1, "tag", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &inter);
  else MPI_Intercomm_create_from_groups(two, 1, one, 0, "tag", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &inter);
  MPI_Allreduce(&me, &sum, 1, MPI_INT, MPI_SUM, inter);
  CHECK(sum == (me == low ? 2 * low + 3 : low));
  MPI_Comm_free(&inter);
  MPI_Group_free(&one);
  MPI_Group_free(&two);
}

static int handled;

static void count_error(MPI_Session *session, int *code, ...) { handled += class_of(*code) == MPI_ERR_ARG; }

static void query(void) {
  MPI_Errhandler handler;
  MPI_Session session;
  MPI_Info info;
  MPI_Group group;
  char text[MPI_MAX_INFO_VAL];
  int length = 0, flag, rank;
  MPI_Session_create_errhandler(count_error, &handler);
  MPI_Info_create(&info);
  MPI_Info_set(info, "thread_level", "MPI_THREAD_MULTIPLE");
  MPI_Info_set(info, "mpi_memory_alloc_kinds", "mpi:alloc_mem,paper");
  MPI_Session_init(info, handler, &session);
  MPI_Info_free(&info);
  MPI_Errhandler_free(&handler);
  MPI_Initialized(&flag);
  CHECK(!flag);

  MPI_Session_get_info(session, &info);
  MPI_Info_get(info, "thread_level", sizeof text - 1, text, &flag);
  CHECK(flag && strcmp(text, "MPI_THREAD_MULTIPLE") == 0);
  MPI_Info_get(info, "mpi_memory_alloc_kinds", sizeof text - 1, text, &flag);
  CHECK(flag && strcmp(text, "mpi,system,mpi:alloc_mem") == 0);
  MPI_Info_free(&info);

  MPI_Session_get_nth_pset(session, MPI_INFO_NULL, 0, &length, NULL);
  MPI_Session_get_nth_pset(session, MPI_INFO_NULL, 0, &length, text);
  CHECK(length == sizeof "mpi://WORLD" && strcmp(text, "mpi://WORLD") == 0);
  MPI_Session_get_pset_info(session, text, &info);
  MPI_Info_get(info, "mpi_size", sizeof text - 1, text, &flag);
  CHECK(flag && strcmp(text, "3") == 0);
  MPI_Info_free(&info);
  MPI_Group_from_session_pset(session, "mpi://world", &group);
  MPI_Group_rank(group, &rank);
  CHECK(rank == me);
  MPI_Group_free(&group);
  MPI_Session_get_pset_info(session, "mpi://ELSEWHERE", &info);
  CHECK(handled == 1);
  MPI_Session_finalize(&session);
  CHECK(session == MPI_SESSION_NULL);
}

static void *meet_on_thread(void *tag) {
  MPI_Session session = open_session();
  meet(session, 0, 2, tag);
  MPI_Session_finalize(&session);
  return NULL;
}

/* This one runs on MPICH too. */
static void together(void) {
  query();
  MPI_Session session = open_session();
  /* The groups overlap and have one tag, and rank 2 comes to its call before rank 1 does. */
  if (me <= 1) meet(session, 0, 1, "tag");
  if (me >= 1) meet(session, 1, 2, "tag");
  meet_across(session, 0);
  int provided;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &provided);
  meet(session, 0, 2, "tag");
  MPI_Finalize();
  meet(session, 0, 2, "tag");
  MPI_Session_finalize(&session);
}

static MPI_Session late = MPI_SESSION_NULL;

static void close_late(void) {
  if (late != MPI_SESSION_NULL) MPI_Session_finalize(&late);
}

/* The ranks open and close sessions at different times, and none waits for another in doing so. */
static void apart(void) {
  atexit(close_late);
  if (me == 0) {
    query();
    fclose(fopen("queried", "w"));
  }
  while (access("queried", F_OK) != 0) usleep(1000);
  if (me == 0) meet_once(0, 0);
  if (me >= 1) meet_once(1, 2);
  pthread_t threads[2];
  for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, meet_on_thread, (me + i) % 2 ? "odd" : "even");
  for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
  /* A child's exit is not the rank's. */
  if (me == 1) {
    int status;
    if (fork() == 0) exit(0);
    wait(&status);
    CHECK(status == 0);
  }
  /* Only rank 0 has a session during MPI_Finalize. The wait is long enough to make it ask who has finalized. */
  MPI_Init(NULL, NULL);
  if (me == 0) late = open_session();
  MPI_Finalize();
  if (me != 0) usleep(1200000), late = open_session();
  meet(late, 0, 2, "tag");
}

/* Rank 0 never starts MPI. */
static void without_first(void) {
  if (me == 0) return;
  MPI_Session session = open_session();
  meet_across(session, 1);
  MPI_Comm comm;
  int code = MPI_Comm_create_from_group(group_of(session, 0, 3), "tag", MPI_INFO_NULL, MPI_ERRORS_RETURN, &comm);
  CHECK(class_of(code) == MPI_ERR_GROUP && comm == MPI_COMM_NULL);
  MPI_Session_finalize(&session);
}

/* Two of the ranks start MPI again. Rank 2 stays outside it until the file "go" is there. */
static void again(void) {
  MPI_Init(NULL, NULL);
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  MPI_Finalize();
  if (me == 0) return;
  MPI_Session session = open_session();
  MPI_Comm comm = comm_of(session, 1, 2, "tag");
  while (me == 2 && access("go", F_OK) != 0) usleep(10000);
  MPI_Barrier(comm);
  CHECK(MPI_Barrier(MPI_COMM_WORLD) != MPI_SUCCESS);
  MPI_Session_finalize(&session);
}

/* Rank 1 ends in a wrong way, while rank 0 waits for it. */
static void mistake(const char *which) {
  MPI_Session session = open_session();
  MPI_Comm comm = comm_of(session, 0, 1, "tag");
  if (me == 0) MPI_Recv(NULL, 0, MPI_INT, 1, 0, comm, MPI_STATUS_IGNORE);
  if (strcmp(which, "open") != 0) MPI_Session_finalize(&session);
  exit(strcmp(which, "code") == 0 ? 3 : 0);
}

int main(int argc, char **argv) {
  me = atoi(getenv("PMI_RANK"));
  if (strcmp(argv[1], "together") == 0) together();
  else if (strcmp(argv[1], "apart") == 0) apart();
  else if (strcmp(argv[1], "without-first") == 0) without_first();
  else if (strcmp(argv[1], "again") == 0) again();
  else mistake(argv[1]);
  if (me == 1) puts("ok");
  return 0;
}
