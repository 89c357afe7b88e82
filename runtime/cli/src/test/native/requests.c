/* The requests of MPI 4.1, on 3 ranks. Rank 0 prints what it sees, which must be the same on MPICH. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

#define RANKS 3
#define WORLD MPI_COMM_WORLD
#define SAY(...) (rank == 0 ? printf(__VA_ARGS__) : 0)

static int rank, next, previous;

static const char *class_of(int code) {
  int class;
  MPI_Error_class(code, &class);
  switch (class) {
    case MPI_SUCCESS: return "SUCCESS";
    case MPI_ERR_BUFFER: return "BUFFER";
    case MPI_ERR_OTHER: return "OTHER";
    case MPI_ERR_REQUEST: return "REQUEST";
    case MPI_ERR_TYPE: return "TYPE";
    default: return "another";
  }
}

static void say_ints(const char *name, const int *values, int count) {
  SAY("%s:", name);
  for (int i = 0; i < count; i++) SAY(" %d", values[i]);
  SAY("\n");
}

static void say_status(const char *name, const MPI_Status *status) {
  int count, cancelled;
  MPI_Get_count(status, MPI_INT, &count);
  MPI_Test_cancelled(status, &cancelled);
  SAY("%s: source %d, tag %d, count %d, cancelled %d\n", name, status->MPI_SOURCE, status->MPI_TAG, count, cancelled);
}

/* It appends digits, so the order of the operands shows. */
static void append(void *in, void *inout, int *count, MPI_Datatype *type) {
  for (int i = 0; i < 2 * *count; i++) {
    int right = ((int *)inout)[i], scale = 10;
    while (scale <= right) scale *= 10;
    ((int *)inout)[i] = ((int *)in)[i] * scale + right;
  }
}

static void persistent_collectives(void) {
  int in[2], digits[2], swapped[2 * RANKS], neighbours[2], size = RANKS, periodic = 1;
  int counts[RANKS] = {1, 1, 1}, places[RANKS] = {4, 2, 0};
  MPI_Comm ring;
  MPI_Datatype pair;
  MPI_Op op;
  MPI_Request made[3], order[3];
  MPI_Cart_create(WORLD, 1, &size, &periodic, 0, &ring);
  MPI_Type_contiguous(2, MPI_INT, &pair);
  MPI_Type_commit(&pair);
  MPI_Op_create(append, 0, &op);
  MPI_Allreduce_init(in, digits, 1, pair, op, ring, MPI_INFO_NULL, &made[0]);
  MPI_Alltoallv_init(MPI_IN_PLACE, NULL, NULL, MPI_DATATYPE_NULL, swapped, counts, places, MPI_INT, ring, MPI_INFO_NULL, &made[1]);
  MPI_Neighbor_allgather_init(in, 1, MPI_INT, neighbours, 1, MPI_INT, ring, MPI_INFO_NULL, &made[2]);
  MPI_Comm_free(&ring);
  MPI_Type_free(&pair);
  MPI_Op_free(&op);
  for (int round = 1; round <= 2; round++) {
    in[0] = rank + round;
    in[1] = 9 - rank - round;
    for (int i = 0; i < 2 * RANKS; i++) swapped[i] = 100 * round + 10 * rank + i;
    for (int i = 0; i < 3; i++) order[i] = made[(i + rank + round) % 3];
    MPI_Startall(3, order);
    MPI_Waitall(3, made, MPI_STATUSES_IGNORE);
    say_ints("allreduce", digits, 2);
    say_ints("alltoallv in place", swapped, 2 * RANKS);
    say_ints("neighbours", neighbours, 2);
  }
  for (int i = 0; i < 3; i++) MPI_Request_free(&made[i]);
}

static void aliased_buffers(void) {
  int data[RANKS] = {0};
  SAY("allreduce into its input: %s\n", class_of(MPI_Allreduce(data, data, 1, MPI_INT, MPI_SUM, MPI_COMM_SELF)));
  SAY("reduce_local into its input: %s\n", class_of(MPI_Reduce_local(data, data, 1, MPI_INT, MPI_SUM)));
  const char *gathered = class_of(MPI_Allgather(data + rank, 1, MPI_INT, data, 1, MPI_INT, WORLD));
  const char *empty = class_of(MPI_Allreduce(data, data, 0, MPI_INT, MPI_SUM, WORLD));
  SAY("allgather from its own block: %s; allreduce of nothing: %s\n", gathered, empty);
}

static void message_that_ends_within_an_element(void) {
  int data[3] = {0};
  MPI_Datatype spaced;
  MPI_Request request;
  MPI_Type_vector(2, 1, 2, MPI_INT, &spaced);
  MPI_Type_commit(&spaced);
  for (int bytes = 3; bytes <= 8; bytes++) {
    MPI_Isend("abcdefgh", bytes, MPI_CHAR, next, 0, WORLD, &request);
    const char *received = class_of(MPI_Recv(data, 1, spaced, previous, 0, WORLD, MPI_STATUS_IGNORE));
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    SAY("%d bytes into spaced ints: %s\n", bytes, received);
  }
  MPI_Type_free(&spaced);
}

static void partitioned(void) {
  int out[12], in[24], arrived, odd[] = {3, 1};
  MPI_Datatype spaced;
  MPI_Request both[2];
  MPI_Status statuses[2];
  MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &spaced);
  MPI_Type_commit(&spaced);
  MPI_Precv_init(in, 3, 4, spaced, previous, 6, WORLD, MPI_INFO_NULL, &both[0]);
  MPI_Psend_init(out, 4, 3, MPI_INT, next, 6, WORLD, MPI_INFO_NULL, &both[1]);
  MPI_Type_free(&spaced);
  SAY("pready before the start: %s\n", class_of(MPI_Pready(0, both[1])));
  for (int round = 1; round <= 2; round++) {
    memset(in, 0, sizeof in);
    for (int i = 0; i < 12; i++) out[i] = 1000 * round + 100 * rank + i;
    MPI_Startall(2, both);
    SAY("pready out of range: %s\n", class_of(MPI_Pready(4, both[1])));
    SAY("parrived of a send: %s\n", class_of(MPI_Parrived(both[1], 0, &arrived)));
    MPI_Pready_list(2, odd, both[1]);
    MPI_Pready(0, both[1]);
    MPI_Pready_range(2, 2, both[1]);
    do MPI_Parrived(both[0], 2, &arrived);
    while (!arrived);
    say_ints("last partition", in + 16, 8);
    statuses[0].MPI_ERROR = -1;
    MPI_Waitall(2, both, statuses);
    say_ints("all partitions", in, 24);
    say_status("partitioned", statuses);
    SAY("waitall sets the error: %d\n", statuses[0].MPI_ERROR);
  }
  MPI_Request_free(&both[0]);
  MPI_Request_free(&both[1]);
}

static int query(void *name, MPI_Status *status) {
  SAY("query %s\n", (char *)name);
  status->MPI_SOURCE = 2;
  status->MPI_TAG = 7;
  MPI_Status_set_elements(status, MPI_INT, 5);
  return MPI_Status_set_cancelled(status, 1);
}

static int release(void *name) {
  SAY("free %s\n", (char *)name);
  return MPI_SUCCESS;
}

static int cancel(void *name, int complete) {
  SAY("cancel %s %d\n", (char *)name, complete);
  return MPI_SUCCESS;
}

static int fail(void *name, MPI_Status *status) { return MPI_ERR_OTHER; }

static void generalized(void) {
  int done;
  MPI_Request request, copy;
  MPI_Status status;
  MPI_Grequest_start(query, release, cancel, "first", &request);
  MPI_Test(&request, &done, &status);
  SAY("done at first: %d\n", done);
  MPI_Cancel(&request);
  MPI_Grequest_complete(request);
  MPI_Cancel(&request);
  MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE);
  MPI_Wait(&request, &status);
  say_status("generalized", &status);

  MPI_Grequest_start(query, release, cancel, "freed early", &request);
  copy = request;
  MPI_Request_free(&request);
  MPI_Grequest_complete(copy);

  MPI_Grequest_start(fail, release, cancel, "failing", &request);
  MPI_Grequest_complete(request);
  const char *failed = class_of(MPI_Wait(&request, &status));
  SAY("failing query: %s, null %d\n", failed, request == MPI_REQUEST_NULL);
}

static void inspection(void) {
  int value = rank, got[2], done, index, count, indices[3];
  MPI_Request requests[3] = {MPI_REQUEST_NULL};
  MPI_Status statuses[3];
  MPI_Irecv(&got[0], 1, MPI_INT, previous, 1, WORLD, &requests[1]);
  MPI_Irecv(&got[1], 1, MPI_INT, rank, 2, WORLD, &requests[2]);
  MPI_Send(&value, 1, MPI_INT, next, 1, WORLD);
  do MPI_Request_get_status_any(3, requests, &index, &done, statuses);
  while (!done);
  MPI_Request_get_status_some(3, requests, &count, indices, statuses + 1);
  say_status("any", &statuses[0]);
  say_status("some", &statuses[1]);
  MPI_Request_get_status_all(3, requests, &done, statuses);
  SAY("any %d, some %d at %d, all %d\n", index, count, indices[0], done);
  MPI_Send(&value, 1, MPI_INT, rank, 2, WORLD);
  do MPI_Request_get_status_all(3, requests, &done, statuses);
  while (!done);
  say_status("all", &statuses[2]);
  MPI_Waitsome(3, requests, &count, indices, statuses);
  SAY("still active: %d\n", count);

  MPI_Isendrecv(&value, 1, MPI_INT, next, 3, &got[0], 1, MPI_INT, previous, 3, WORLD, &requests[0]);
  MPI_Isendrecv_replace(&got[1], 1, MPI_INT, previous, 4, next, 4, WORLD, &requests[1]);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  say_ints("isendrecv", got, 2);

  MPI_Recv_init(got, 1, MPI_INT, rank, 5, WORLD, &requests[0]);
  SAY("cancel while inactive: %s\n", class_of(MPI_Cancel(&requests[0])));
  MPI_Request_free(&requests[0]);
}

static void buffers(void) {
  static char space[1000];
  int data[500] = {rank}, size;
  void *detached;
  MPI_Request flush;
  MPI_Buffer_attach(space, sizeof space);
  SAY("second buffer: %s\n", class_of(MPI_Buffer_attach(space, sizeof space)));
  SAY("too long for it: %s\n", class_of(MPI_Bsend(data, 500, MPI_INT, next, 0, WORLD)));
  MPI_Comm_attach_buffer(WORLD, MPI_BUFFER_AUTOMATIC, 0);
  const char *sent = class_of(MPI_Bsend(data, 500, MPI_INT, next, 0, WORLD));
  MPI_Comm_iflush_buffer(WORLD, &flush);
  MPI_Recv(data, 500, MPI_INT, previous, 0, WORLD, MPI_STATUS_IGNORE);
  MPI_Wait(&flush, MPI_STATUS_IGNORE);
  MPI_Comm_flush_buffer(WORLD);
  MPI_Comm_detach_buffer(WORLD, &detached, &size);
  SAY("automatic: %s, got %d, detached %d of %d\n", sent, data[0], detached == MPI_BUFFER_AUTOMATIC, size);
  MPI_Buffer_flush();
  MPI_Buffer_detach(&detached, &size);
  SAY("detached %d of %d\n", detached == space, size);
}

static void buffer_of_a_session(void) {
  static char space[1000];
  int data[100] = {7}, size;
  void *detached;
  MPI_Session session;
  MPI_Group group;
  MPI_Comm self;
  MPI_Request flush;
  MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_RETURN, &session);
  MPI_Group_from_session_pset(session, "mpi://SELF", &group);
  MPI_Comm_create_from_group(group, "buffers", MPI_INFO_NULL, MPI_ERRORS_RETURN, &self);
  MPI_Session_attach_buffer(session, space, sizeof space);
  SAY("outside the session: %s\n", class_of(MPI_Bsend(data, 100, MPI_INT, rank, 0, WORLD)));
  const char *sent = class_of(MPI_Bsend(data, 100, MPI_INT, 0, 0, self));
  MPI_Session_iflush_buffer(session, &flush);
  MPI_Recv(data, 100, MPI_INT, 0, 0, self, MPI_STATUS_IGNORE);
  MPI_Wait(&flush, MPI_STATUS_IGNORE);
  MPI_Session_flush_buffer(session);
  MPI_Session_detach_buffer(session, &detached, &size);
  SAY("in the session: %s, detached %d of %d\n", sent, detached == space, size);
  MPI_Comm_free(&self);
  MPI_Group_free(&group);
  MPI_Session_finalize(&session);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  next = (rank + 1) % RANKS;
  previous = (rank + RANKS - 1) % RANKS;
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
  persistent_collectives();
  aliased_buffers();
  message_that_ends_within_an_element();
  partitioned();
  generalized();
  inspection();
  buffers();
  buffer_of_a_session();
  SAY("end\n");
  return MPI_Finalize();
}
