/* Mixes the messages that libmpi carries by itself with those that it leaves to Java. Rank 0 prints each part that has passed. */
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CHECK(condition) \
  if (!(condition)) fprintf(stderr, "rank %d, line %d: %s\n", rank, __LINE__, #condition), MPI_Abort(MPI_COMM_WORLD, 1)

enum { MOST = 200, LONGEST = 140000 };

static int rank, size;
static MPI_Comm world;
static unsigned char out[LONGEST + MOST], in[MOST][LONGEST];
static unsigned seed = 7;

/* All ranks draw the same numbers. */
static int below(int bound) { return (seed = seed * 1103515245 + 12345) / 65536 % bound; }

/* Leaves routes between ranks 0 and 1, and nothing under way. */
static void ping_pong(MPI_Comm comm, int times) {
  for (int i = 0; i < 2 * times && rank < 2; i++) {
    if (i % 2 == rank) MPI_Send(out, 8, MPI_BYTE, !rank, 0, comm);
    else MPI_Recv(in, 8, MPI_BYTE, !rank, 0, comm, MPI_STATUS_IGNORE);
  }
}

/* Java touches the stack far below its frames, to find an overflow early. */
static __attribute__((noinline)) int has_touched_stack(void) {
  volatile unsigned char below_caller[96 << 10];
  int touched = 0;
  for (size_t i = 0; i < sizeof below_caller - 8192; i += 4) touched |= below_caller[i] != 0xa5, below_caller[i] = 0xa5;
  return touched;
}

static void stays_in_c(void) {
  int in_java = 0, ignored;
  ping_pong(world, 20);
  for (int i = 0; i < 40 && rank < 2; i++) {
    has_touched_stack();
    MPI_Send(out, 8, MPI_BYTE, !rank, 0, world);
    in_java += has_touched_stack();
    MPI_Recv(in, 8, MPI_BYTE, !rank, 0, world, MPI_STATUS_IGNORE);
  }
  CHECK(in_java < 20);
  has_touched_stack();
  MPI_Comm_test_inter(world, &ignored);
  CHECK(has_touched_stack());
}

static void complete(int how, int count, MPI_Request *requests, MPI_Status *statuses) {
  MPI_Status status;
  if (how < 3) MPI_Waitall(count, requests, statuses);
  for (int i = 0, at; how >= 3 && i < count; i++) {
    at = how == 3 ? i : how == 4 ? count - 1 - i : count / 2;
    if (how < 5 || i == 0) MPI_Wait(&requests[at], &status);
    else MPI_Waitany(count, requests, &at, &status);
    statuses[at] = status;
  }
}

/* Each rank sends windows of messages to the next. The bytes of a message tell its place in the window. */
static void windows(void) {
  static const int LENGTHS[] = {0, 1, 8, 40, 104, 105, 1000, 16384, 16385, LONGEST};
  MPI_Comm comms[2];
  MPI_Comm_dup(world, &comms[0]);
  MPI_Comm_dup(world, &comms[1]);
  int next = (rank + 1) % size, previous = (rank + size - 1) % size;
  for (int round = 0; round < 600; round++) {
    int count = 1 + below(round % 50 ? 20 : MOST), kinds = round % 5 ? 8 : 10, any_tag = below(3) == 0, reversed = !any_tag && below(4) == 0;
    int lengths[MOST], tags[MOST], comm[MOST];
    MPI_Request receives[MOST], sends[MOST];
    MPI_Status statuses[MOST];
    for (int i = 0; i < count; i++) lengths[i] = LENGTHS[below(kinds)], tags[i] = reversed ? i : below(2), comm[i] = below(2);
    for (int j = 0; j < count; j++) {
      int i = reversed ? count - 1 - j : j;
      memset(in[i], 0, lengths[i] < LONGEST ? lengths[i] + 1 : LONGEST);
      MPI_Irecv(in[i], LONGEST, MPI_BYTE, below(200) ? previous : MPI_ANY_SOURCE, any_tag ? MPI_ANY_TAG : tags[i], comms[comm[i]], &receives[i]);
    }
    for (int i = 0; i < count; i++) MPI_Isend(out + i, lengths[i], MPI_BYTE, next, tags[i], comms[comm[i]], &sends[i]);
    if (below(10) == 0) MPI_Barrier(world);
    complete(below(6), count, receives, statuses);
    MPI_Waitall(count, sends, MPI_STATUSES_IGNORE);
    for (int i = 0, length; i < count; i++) {
      MPI_Get_count(&statuses[i], MPI_BYTE, &length);
      CHECK(length == lengths[i] && statuses[i].MPI_SOURCE == previous && statuses[i].MPI_TAG == tags[i]);
      CHECK(memcmp(in[i], out + i, length) == 0 && (length == LONGEST || in[i][length] == 0));
      CHECK(receives[i] == MPI_REQUEST_NULL && sends[i] == MPI_REQUEST_NULL);
    }
    int mine = 1000 * round + rank, theirs;
    MPI_Sendrecv(&mine, 1, MPI_INT, previous, 5000, &theirs, 1, MPI_INT, next, 5000, world, statuses);
    CHECK(theirs == 1000 * round + next && statuses->MPI_SOURCE == next && statuses->MPI_TAG == 5000);
  }
  MPI_Comm_free(&comms[0]);
  MPI_Comm_free(&comms[1]);
}

/* The calls keep their arguments, while the data change, a rank is late, or receives are posted. */
static void repeated_collectives(void) {
  static int mine[6000], all[6000], counts[8], places[8];
  int in_java = 0;
  for (int round = 0; round < 2000; round++) {
    int count = round < 1500 ? 3 : 700, root = round % size, late = below(40), side = 0;
    MPI_Request request = MPI_REQUEST_NULL;
    if (below(20) == 0) MPI_Irecv(&side, 1, MPI_INT, (rank + 1) % size, 0, world, &request);
    for (int i = 0; i < count * size; i++) mine[i] = round + i + 10000 * rank;
    for (int i = 0; i < size; i++) counts[i] = count - (round / 100 + i) % 3, places[i] = count * i;
    if (rank == late) usleep(300);
    MPI_Allreduce(mine, all, count, MPI_INT, MPI_SUM, world);
    for (int i = 0; i < count; i++) CHECK(all[i] == size * (round + i) + 5000 * size * (size - 1));
    if (request != MPI_REQUEST_NULL) MPI_Send(&round, 1, MPI_INT, (rank + size - 1) % size, 0, world);
    if (rank == late - 10) usleep(300);
    MPI_Scan(mine, all, count, MPI_INT, MPI_MAX, world);
    CHECK(all[count - 1] == mine[count - 1]);
    MPI_Alltoall(mine, count, MPI_INT, all, count, MPI_INT, world);
    for (int i = 0; i < count * size; i++) CHECK(all[i] == round + count * rank + i % count + 10000 * (i / count));
    memset(all, 0, count * size * sizeof *all);
    MPI_Allgatherv(mine, counts[rank], MPI_INT, all, counts, places, MPI_INT, world);
    for (int i = 0; i < count * size; i++) CHECK(all[i] == (i % count < counts[i / count] ? round + i % count + 10000 * (i / count) : 0));
    MPI_Bcast(mine, count, MPI_INT, root, world);
    CHECK(mine[count - 1] == round + count - 1 + 10000 * root);
    MPI_Reduce(rank == root ? MPI_IN_PLACE : mine, mine, count, MPI_INT, MPI_SUM, root, world);
    CHECK(rank != root || mine[0] == size * (round + 10000 * root));
    if (request != MPI_REQUEST_NULL) CHECK(MPI_Wait(&request, MPI_STATUS_IGNORE) == MPI_SUCCESS && side == round);
  }
  for (int i = 0; i < 60; i++) {
    has_touched_stack();
    MPI_Bcast(mine, 0, MPI_INT, 0, world);
    in_java += has_touched_stack();
  }
  /* The others hold back until then, as a message that waits for its receive would send rank 0's calls to Java. */
  CHECK(rank > 0 || in_java < 30);
  MPI_Bcast(mine, 1, MPI_INT, 0, world);
}

/* After more than all the credit has been spent, messages can still be sent ahead of their receives. */
static void credit_comes_back(void) {
  for (int i = 0; i < 30000 && rank < 2; i++) {
    if (rank == 0) MPI_Send(out, 9000 + i % 2 * 9000, MPI_BYTE, 1, 0, world);
    else MPI_Recv(in, LONGEST, MPI_BYTE, 0, 0, world, MPI_STATUS_IGNORE);
  }
  for (int i = 0; i < 200 && rank == 0; i++) MPI_Send(out + i, 9000, MPI_BYTE, 1, 0, world);
  MPI_Barrier(world);
  for (int i = 0; i < 200 && rank == 1; i++) {
    MPI_Recv(in, 9000, MPI_BYTE, 0, 0, world, MPI_STATUS_IGNORE);
    CHECK(memcmp(in, out + i, 9000) == 0);
  }
}

/* Rank 1 makes no call until rank 0's synchronous send has returned. */
static void progress_outside_mpi(void) {
  MPI_Request request;
  ping_pong(world, 20);
  if (rank == 0) {
    MPI_Recv(in, 8, MPI_BYTE, 1, 1, world, MPI_STATUS_IGNORE);
    MPI_Ssend(out + 3, 8, MPI_BYTE, 1, 2, world);
    fclose(fopen("sent", "w"));
  } else if (rank == 1) {
    MPI_Irecv(in, 8, MPI_BYTE, 0, 2, world, &request);
    MPI_Send(out, 8, MPI_BYTE, 0, 1, world);
    while (unlink("sent") != 0) usleep(10000);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    CHECK(memcmp(in, out + 3, 8) == 0);
  }
}

static int class_of(int code) {
  int class;
  MPI_Error_class(code, &class);
  return class;
}

static void errors_and_cancel(void) {
  MPI_Comm comm, stale;
  MPI_Request request;
  MPI_Status status;
  int cancelled;
  MPI_Comm_set_errhandler(world, MPI_ERRORS_RETURN);
  MPI_Comm_dup(world, &comm);
  ping_pong(stale = comm, 20);
  if (rank < 2) {
    MPI_Irecv(in, 8, MPI_BYTE, !rank, 9, comm, &request);
    MPI_Cancel(&request);
    MPI_Wait(&request, &status);
    MPI_Test_cancelled(&status, &cancelled);
    CHECK(cancelled);
    CHECK(class_of(MPI_Send(out, 8, MPI_BYTE, !rank, -7, comm)) == MPI_ERR_TAG);
    CHECK(class_of(MPI_Send(NULL, 8, MPI_BYTE, !rank, 0, comm)) == MPI_ERR_BUFFER);
    CHECK(class_of(MPI_Send(out, -1, MPI_BYTE, !rank, 0, comm)) == MPI_ERR_COUNT);
    CHECK(class_of(MPI_Sendrecv(out, 8, MPI_BYTE, !rank, 3, in, 8, MPI_BYTE, !rank, -7, comm, &status)) == MPI_ERR_TAG);
    memset(in, 0, 8);
    CHECK(class_of(MPI_Sendrecv(out + 1, 8, MPI_BYTE, !rank, 3, in, 4, MPI_BYTE, !rank, 3, comm, &status)) == MPI_ERR_TRUNCATE);
    CHECK(memcmp(in, out + 1, 4) == 0 && in[0][4] == 0);
  }
  for (int i = 0, answer; i < 2; i++) {
    CHECK(MPI_Comm_rank(comm, &answer) == MPI_SUCCESS && answer == rank);
    CHECK(MPI_Comm_size(comm, &answer) == MPI_SUCCESS && answer == size);
    CHECK(MPI_Type_size(MPI_SHORT, &answer) == MPI_SUCCESS && answer == sizeof(short));
  }
  MPI_Comm_free(&comm);
  CHECK(class_of(MPI_Comm_rank(stale, &cancelled)) == MPI_ERR_COMM);
  CHECK(class_of(MPI_Send(out, 8, MPI_BYTE, !rank, 0, stale)) == MPI_ERR_COMM);
}

static void *ask(void *is_over) {
  for (int flag, own; !__atomic_load_n((int *)is_over, __ATOMIC_RELAXED); usleep(1)) {
    MPI_Is_thread_main(&flag);
    MPI_Comm_rank(world, &own);
    CHECK(!flag && own == rank);
  }
  return NULL;
}

/* Any thread may ask such questions, at any level of thread support. */
static void questions_from_another_thread(void) {
  int is_over = 0, done, value;
  pthread_t thread;
  pthread_create(&thread, NULL, ask, &is_over);
  for (int i = 0; i < 50000 && rank < 2; i++) {
    MPI_Request request;
    CHECK(MPI_Irecv(&value, 1, MPI_INT, !rank, 0, world, &request) == MPI_SUCCESS);
    CHECK(MPI_Send(&i, 1, MPI_INT, !rank, 0, world) == MPI_SUCCESS);
    CHECK(MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS);
    CHECK(MPI_Wait(&request, MPI_STATUS_IGNORE) == MPI_SUCCESS && value == i);
  }
  __atomic_store_n(&is_over, 1, __ATOMIC_RELAXED);
  pthread_join(thread, NULL);
}

#define PART(name) name(), MPI_Barrier(world), rank == 0 && puts(#name)

int main(void) {
  MPI_Init(NULL, NULL);
  MPI_Comm_rank(world = MPI_COMM_WORLD, &rank);
  MPI_Comm_size(world, &size);
  for (size_t i = 0; i < sizeof out; i++) out[i] = 1 + below(255);
  PART(stays_in_c);
  PART(windows);
  PART(repeated_collectives);
  PART(credit_comes_back);
  PART(progress_outside_mpi);
  PART(errors_and_cancel);
  PART(questions_from_another_thread);
  return MPI_Finalize();
}
