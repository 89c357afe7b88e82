/* Uses MPICH's extensions, on two ranks. Rank 0 prints what it sees, to be compared between two libraries. */
#include <mpi.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int rank;

#define SHOW(value) \
  do { \
    long long shown = (value); \
    if (rank == 0) printf("%s = %lld\n", #value, shown); \
  } while (0)

struct work {
  MPI_Request request;
  int polls, freed;
};

static int query(void *state, MPI_Status *status) {
  MPI_Status_set_cancelled(status, 0);
  return MPI_Status_set_elements(status, MPI_BYTE, ((struct work *)state)->polls);
}
static int release(void *state) { return ((struct work *)state)->freed++; }
static int cancel(void *state, int complete) { return MPI_SUCCESS; }
static int poll_work(void *state, MPI_Status *status) {
  struct work *work = state;
  return ++work->polls == 3 ? MPI_Grequest_complete(work->request) : MPI_SUCCESS;
}
static int wait_for_work(int count, void **states, double timeout, MPI_Status *status) {
  for (int i = 0; i < count; i++) {
    while (((struct work *)states[i])->polls < 3) poll_work(states[i], status);
  }
  return MPI_SUCCESS;
}

static void generalized_requests(void) {
  struct work started = {0}, allocated = {0};
  MPIX_Grequest_start(query, release, cancel, poll_work, wait_for_work, &started, &started.request);
  SHOW(MPIX_Request_is_complete(started.request));
  MPI_Request request = started.request;
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  SHOW(started.polls * 10 + started.freed);
  MPIX_Grequest_class class;
  MPIX_Grequest_class_create(query, release, cancel, poll_work, wait_for_work, &class);
  MPIX_Grequest_class_allocate(class, &allocated, &allocated.request);
  request = allocated.request;
  for (int done = 0; !done;) MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  SHOW(allocated.polls * 10 + allocated.freed);
}

static int count_down(MPIX_Async_thing thing) {
  atomic_int *left = MPIX_Async_get_state(thing);
  return --*left == 0 ? MPIX_ASYNC_DONE : MPIX_ASYNC_NOPROGRESS;
}

static int spawn_count_down(MPIX_Async_thing thing) {
  MPIX_Async_spawn(thing, count_down, MPIX_Async_get_state(thing), MPIX_STREAM_NULL);
  return MPIX_ASYNC_DONE;
}

static int complete_work(MPIX_Async_thing thing) {
  struct work *work = MPIX_Async_get_state(thing);
  poll_work(work, NULL);
  return work->polls == 3 ? MPIX_ASYNC_DONE : MPIX_ASYNC_NOPROGRESS;
}

static void tasks(void) {
  atomic_int left = 3;
  MPIX_Async_start(spawn_count_down, &left, MPIX_STREAM_NULL);
  while (left > 0) MPIX_Stream_progress(MPIX_STREAM_NULL);

  /* Only the task can end this wait. */
  struct work work = {0};
  MPI_Grequest_start(query, release, cancel, &work, &work.request);
  MPIX_Async_start(complete_work, &work, MPIX_STREAM_NULL);
  MPI_Request request = work.request;
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  SHOW(work.polls);

  left = 3;
  MPIX_Stream stream;
  MPIX_Stream_create(MPI_INFO_NULL, &stream);
  MPIX_Start_progress_thread(stream);
  MPIX_Async_start(count_down, &left, stream);
  while (left > 0) usleep(1000);
  MPIX_Stop_progress_thread(stream);
  MPIX_Stream_free(&stream);
  SHOW(left);
}

static void streams(void) {
  MPIX_Stream own[2], found;
  MPI_Comm comm, copy;
  for (int i = 0; i < 2; i++) MPIX_Stream_create(MPI_INFO_NULL, &own[i]);
  MPIX_Stream_comm_create_multiplex(MPI_COMM_WORLD, 2, own, &comm);
  MPI_Comm_dup(comm, &copy);
  MPIX_Comm_get_stream(copy, 1, &found);
  SHOW(found == own[1]);

  /* The messages differ only in their streams, and are received in the other order. */
  int out[2] = {5, 6}, in[2];
  MPI_Request requests[4];
  for (int i = 0; i < 2; i++) MPIX_Stream_isend(&out[i], 1, MPI_INT, 1 - rank, 0, comm, 1, i, &requests[i]);
  for (int i = 1; i >= 0; i--) MPIX_Stream_irecv(&in[i], 1, MPI_INT, 1 - rank, 0, comm, 1, i, &requests[2 + i]);
  for (int i = 0; i < 4; i++) MPI_Wait(&requests[i], MPI_STATUS_IGNORE);
  SHOW(in[0] * 10 + in[1]);
  MPI_Comm_free(&copy);
  MPI_Comm_free(&comm);
  for (int i = 0; i < 2; i++) MPIX_Stream_free(&own[i]);
  SHOW(own[0] == MPIX_STREAM_NULL);
}

static void note_error(MPI_Comm comm, int code, void *state) { MPI_Error_class(comm == MPI_COMM_SELF ? code : 0, state); }
static void destroy(void *state) {}

static void others(void) {
  static int noted;
  MPI_Errhandler handler;
  MPIX_Comm_create_errhandler_x(note_error, destroy, &noted, &handler);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
  MPI_Errhandler_free(&handler);
  MPI_Send(&rank, 1, MPI_INT, 5, 0, MPI_COMM_SELF);
  SHOW(noted == MPI_ERR_RANK);

  MPI_Info info;
  char text[64];
  int flag, same[2] = {7, 8}, differs[2] = {7, rank};
  MPI_Info_create(&info);
  MPIX_Info_set_hex(info, "value", "\xa0\0\x0b\0\0\0\1", 7);
  MPI_Info_get(info, "value", sizeof text - 1, text, &flag);
  MPI_Info_free(&info);
  if (rank == 0) puts(text);

  MPI_Group failed;
  MPIX_Comm_get_failed(MPI_COMM_WORLD, &failed);
  SHOW(failed == MPI_GROUP_EMPTY);
  MPIX_Comm_test_threadcomm(MPI_COMM_WORLD, &flag);
  SHOW(flag);
  MPI_Allreduce(same, &flag, 2, MPI_INT, MPIX_EQUAL, MPI_COMM_WORLD);
  SHOW(flag);
  MPI_Reduce(differs, &flag, 2, MPI_INT, MPIX_EQUAL, 0, MPI_COMM_WORLD);
  SHOW(flag);
}

/* MPICH has GPUs or failures to answer for, and crashes on messages between streams. */
static void only_on_muster(void) {
  streams();
  int supported = 1, agreed = rank ? 6 : 3, length;
  MPIX_GPU_query_support(MPIX_GPU_SUPPORT_CUDA, &supported);
  SHOW(supported + MPIX_Query_cuda_support() + MPIX_Query_hip_support() + MPIX_Query_ze_support());
  MPIX_Comm_agree(MPI_COMM_WORLD, &agreed);
  SHOW(agreed);
  char text[MPI_MAX_ERROR_STRING];
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  MPI_Error_string(MPIX_Send_enqueue(&rank, 1, MPI_INT, 0, 0, MPI_COMM_WORLD), text, &length);
  if (rank == 0) puts(text);
}

int main(int argc, char **argv) {
  int provided;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  generalized_requests();
  tasks();
  others();
  static atomic_int left = 1000;
  if (argc > 1) only_on_muster();
  MPIX_Async_start(count_down, &left, MPIX_STREAM_NULL);
  MPI_Finalize();
  if (left != 0) puts("MPI_Finalize did not finish the task");
}
