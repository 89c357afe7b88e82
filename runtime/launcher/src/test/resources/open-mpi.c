/* Prints what Open MPI has learnt from its launcher. An argument makes the last rank misbehave. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define COUNT 100000

static int attribute(int key) {
  int *value, found;
  MPI_Comm_get_attr(MPI_COMM_WORLD, key, &value, &found);
  return found ? *value : -1;
}

static void misbehave(const char *how) {
  char port[MPI_MAX_PORT_NAME];
  if (strcmp(how, "abort") == 0) MPI_Abort(MPI_COMM_WORLD, 7);
  if (strcmp(how, "crash") == 0) *(volatile int *)8 = 0;
  if (strcmp(how, "exit") == 0) exit(0);
  if (strcmp(how, "error") == 0) MPI_Send(port, 1, MPI_CHAR, 99, 0, MPI_COMM_WORLD);
  if (strcmp(how, "lookup") == 0) MPI_Lookup_name("service", MPI_INFO_NULL, port);
}

#if OMPI_MAJOR_VERSION >= 5
static int session(void) {
  int rank, sum, sets;
  MPI_Session session;
  MPI_Group group;
  MPI_Comm comm;
  MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
  MPI_Session_get_num_psets(session, MPI_INFO_NULL, &sets);
  MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
  MPI_Comm_create_from_group(group, "all", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
  MPI_Comm_rank(comm, &rank);
  MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, comm);
  printf("rank %d session sum %d\n", rank, sum);
  MPI_Comm_free(&comm);
  MPI_Group_free(&group);
  return MPI_Session_finalize(&session);
}
#endif

int main(int argc, char **argv) {
  const char *how = argc > 1 ? argv[1] : "";
#if OMPI_MAJOR_VERSION >= 5
  if (strcmp(how, "session") == 0) return session();
#endif
  int rank, size, local, sum = 0, *shared;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  if (rank == size - 1) misbehave(how);

  /* Every rank sends every other a message that is long enough for a single copy. */
  int *out = calloc(size, sizeof(int[COUNT])), *in = calloc(size, sizeof(int[COUNT]));
  for (int i = 0; i < size * COUNT; i++) out[i] = rank;
  MPI_Alltoall(out, COUNT, MPI_INT, in, COUNT, MPI_INT, MPI_COMM_WORLD);
  for (int peer = 1; peer <= size; peer++) sum += in[peer * COUNT - 1];

  MPI_Comm host;
  MPI_Win window;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
  MPI_Comm_size(host, &local);
  MPI_Win_allocate_shared(sizeof(int), sizeof(int), MPI_INFO_NULL, host, &shared, &window);
  MPI_Win_free(&window);
  MPI_Comm_disconnect(&host);

  printf("rank %d of %d sum %d local %d app %d universe %d\n", rank, size, sum, local, attribute(MPI_APPNUM), attribute(MPI_UNIVERSE_SIZE));
  fflush(stdout);
  while (strcmp(how, "linger") == 0 && rank == 0 && access("go", F_OK) != 0) usleep(20000);
  return MPI_Finalize();
}
