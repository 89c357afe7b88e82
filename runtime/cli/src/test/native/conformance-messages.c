#include "conformance.h"

void messages(void) {
  int got[3] = {-1, -1, -1}, flag;
  MPI_Status status;
  MPI_Sendrecv(&rank, 1, MPI_INT, next, 7, got, 3, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &status);
  CHECK(got[0] == previous && got[1] == -1 && status.MPI_SOURCE == previous && status.MPI_TAG == 7);
  CHECK(count_of(&status, MPI_INT) == 1 && count_of(&status, MPI_DOUBLE) == MPI_UNDEFINED);
  MPI_Barrier(WORLD);
  MPI_Sendrecv_replace(got, 1, MPI_INT, previous, 0, next, 0, WORLD, MPI_STATUS_IGNORE);
  CHECK(got[0] == rank);

  MPI_Send(NULL, 0, MPI_DATATYPE_NULL, MPI_PROC_NULL, 0, WORLD);
  MPI_Recv(got, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, &status);
  CHECK(status.MPI_SOURCE == MPI_PROC_NULL && status.MPI_TAG == MPI_ANY_TAG && count_of(&status, MPI_INT) == 0);

  /* Exactly the room that the standard asks for. */
  int room = 2 * (sizeof(int) + MPI_BSEND_OVERHEAD), size;
  void *attached = malloc(room), *detached;
  MPI_Buffer_attach(attached, room);
  MPI_Bsend(&rank, 1, MPI_INT, next, 1, WORLD);
  MPI_Bsend(&next, 1, MPI_INT, next, 2, WORLD);
  MPI_Probe(previous, 2, WORLD, &status);
  CHECK(status.MPI_TAG == 2);
  MPI_Message message;
  MPI_Mprobe(MPI_ANY_SOURCE, 2, WORLD, &message, &status);
  MPI_Iprobe(previous, 2, WORLD, &flag, MPI_STATUS_IGNORE);
  CHECK(!flag);
  MPI_Mrecv(got, 1, MPI_INT, &message, &status);
  CHECK(got[0] == rank && message == MPI_MESSAGE_NULL && status.MPI_SOURCE == previous);
  do MPI_Improbe(previous, 1, WORLD, &flag, &message, &status);
  while (!flag);
  MPI_Request request;
  MPI_Imrecv(got, 1, MPI_INT, &message, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  CHECK(got[0] == previous);
  MPI_Buffer_detach(&detached, &size);
  CHECK(detached == attached && size == room);
  MPI_Mprobe(MPI_PROC_NULL, 0, WORLD, &message, &status);
  CHECK(message == MPI_MESSAGE_NO_PROC);
  MPI_Mrecv(got, 1, MPI_INT, &message, &status);
  CHECK(message == MPI_MESSAGE_NULL && status.MPI_SOURCE == MPI_PROC_NULL);

  enum { LONG = 1 << 20 };
  int *out, *in = malloc(LONG * sizeof *in);
  MPI_Alloc_mem(LONG * sizeof *out, MPI_INFO_NULL, &out);
  for (int i = 0; i < LONG; i++) out[i] = i ^ rank;
  MPI_Irecv_c(in, LONG, MPI_INT, previous, 0, WORLD, &request);
  MPI_Ssend(out, LONG, MPI_INT, next, 0, WORLD);
  MPI_Wait(&request, &status);
  CHECK(in[LONG - 1] == ((LONG - 1) ^ previous) && count_of(&status, MPI_INT) == LONG);
  MPI_Free_mem(out);

  MPI_Count count;
  MPI_Status_set_elements_x(&status, MPI_BYTE, 5000000000);
  MPI_Status_set_cancelled(&status, 1);
  MPI_Get_elements_x(&status, MPI_BYTE, &count);
  MPI_Test_cancelled(&status, &flag);
  CHECK(count == 5000000000 && flag && count_of(&status, MPI_BYTE) == MPI_UNDEFINED);
#ifndef MPI_ABI_VERSION
  CHECK(status.count_lo == (int)5000000000 && status.count_hi_and_cancelled == 3);
#endif
}

void requests(void) {
  int got[2], index, flag, done, indices[3];
  MPI_Request all[3] = {MPI_REQUEST_NULL};
  MPI_Status status, statuses[3];
  MPI_Irecv(got, 1, MPI_INT, previous, 1, WORLD, &all[1]);
  MPI_Irecv(got + 1, 1, MPI_INT, previous, 2, WORLD, &all[2]);
  MPI_Testany(3, all, &index, &flag, &status);
  CHECK(!flag && index == MPI_UNDEFINED);
  MPI_Testall(3, all, &flag, statuses);
  MPI_Testsome(3, all, &done, indices, statuses);
  CHECK(!flag && done == 0 && all[1] != MPI_REQUEST_NULL);
  MPI_Barrier(WORLD);
  MPI_Rsend(&rank, 1, MPI_INT, next, 2, WORLD);
  MPI_Waitany(3, all, &index, &status);
  CHECK(index == 2 && all[2] == MPI_REQUEST_NULL && status.MPI_TAG == 2);
  MPI_Barrier(WORLD);
  MPI_Issend(&rank, 1, MPI_INT, next, 1, WORLD, &all[2]);
  MPI_Request_free(&all[2]);
  do MPI_Request_get_status(all[1], &flag, &status);
  while (!flag);
  MPI_Waitsome(3, all, &done, indices, statuses);
  CHECK(done == 1 && indices[0] == 1 && statuses[0].MPI_TAG == 1 && got[0] == previous);
  MPI_Waitsome(3, all, &done, indices, MPI_STATUSES_IGNORE);
  MPI_Waitany(3, all, &index, &status);
  CHECK(done == MPI_UNDEFINED && index == MPI_UNDEFINED && status.MPI_SOURCE == MPI_ANY_SOURCE);

  int sent;
  MPI_Recv_init(got, 1, MPI_INT, previous, 3, WORLD, &all[0]);
  MPI_Send_init(&sent, 1, MPI_INT, next, 3, WORLD, &all[1]);
  for (sent = 0; sent < 3; sent++) {
    MPI_Startall(2, all);
    MPI_Waitall(2, all, statuses);
    CHECK(got[0] == sent && all[0] != MPI_REQUEST_NULL && statuses[0].MPI_SOURCE == previous);
  }
  MPI_Barrier(WORLD);
  MPI_Start(&all[0]);
  MPI_Cancel(&all[0]);
  do MPI_Test(&all[0], &flag, &status);
  while (!flag);
  MPI_Test_cancelled(&status, &flag);
  CHECK(flag);
  MPI_Request_free(&all[0]);
  MPI_Request_free(&all[1]);
  CHECK(all[0] == MPI_REQUEST_NULL);

  MPI_Barrier(WORLD);
  enum { MANY = 3000 };
  static MPI_Request many[2 * MANY];
  static int values[2 * MANY];
  for (int i = 0; i < MANY; i++) {
    values[i] = i;
    MPI_Irecv(&values[MANY + i], 1, MPI_INT, previous, i, WORLD, &many[MANY + i]);
    MPI_Isend(&values[i], 1, MPI_INT, next, i, WORLD, &many[i]);
  }
  MPI_Waitall(2 * MANY, many, MPI_STATUSES_IGNORE);
  CHECK(memcmp(values, values + MANY, MANY * sizeof *values) == 0);
}
