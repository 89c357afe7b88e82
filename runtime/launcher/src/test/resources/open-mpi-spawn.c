/* Spawns itself, and meets its children again through a published port.
 * Arguments: the host of the second program, and how that program's rank is to end. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int merged_sum(MPI_Comm inter, int high) {
  int rank, sum;
  MPI_Comm all;
  MPI_Intercomm_merge(inter, high, &all);
  MPI_Comm_rank(all, &rank);
  MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, all);
  MPI_Comm_free(&all);
  return sum;
}

static void child(MPI_Comm parent, const char *how) {
  char port[MPI_MAX_PORT_NAME], directory[4096];
  int rank, *app, found;
  MPI_Comm server;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_APPNUM, &app, &found);
  if (strcmp(how, "crash") == 0) *(volatile int *)8 = 0;
  if (strcmp(how, "abort") == 0) MPI_Abort(MPI_COMM_WORLD, 7);
  int sum = merged_sum(parent, 1);
  MPI_Comm_disconnect(&parent);
  /* All the children connect at once, each on its own. */
  MPI_Lookup_name("service", MPI_INFO_NULL, port);
  MPI_Comm_connect(port, MPI_INFO_NULL, 0, MPI_COMM_SELF, &server);
  MPI_Send(&rank, 1, MPI_INT, 0, 0, server);
  MPI_Comm_disconnect(&server);
  printf("child %d app %d sum %d in %s\n", rank, *app, sum, strcmp(getcwd(directory, sizeof directory), "/usr") ? "cwd" : "wdir");
}

static void parent(char *program, char *host, char *how) {
  char port[MPI_MAX_PORT_NAME], *programs[] = {program, strcmp(how, "absent") == 0 ? "absent" : strcmp(how, "true") == 0 ? "true" : program};
  char *first[] = {host, "well", NULL}, *second[] = {host, how, NULL}, **arguments[] = {first, second};
  int rank, counts[] = {1, 1}, clients = 0;
  MPI_Info infos[] = {MPI_INFO_NULL, MPI_INFO_NULL};
  MPI_Comm other;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) {
    MPI_Open_port(MPI_INFO_NULL, port);
    MPI_Publish_name("service", MPI_INFO_NULL, port);
  }
  MPI_Info_create(&infos[1]);
  MPI_Info_set(infos[1], "wdir", "/usr");
  MPI_Info_set(infos[1], "host", host);
  MPI_Comm_spawn_multiple(2, programs, arguments, counts, infos, 0, MPI_COMM_WORLD, &other, MPI_ERRCODES_IGNORE);
  int sum = merged_sum(other, 0);
  MPI_Comm_disconnect(&other);
  if (rank != 0) return;
  for (int i = 0, client; i < 2; i++) {
    MPI_Comm_accept(port, MPI_INFO_NULL, 0, MPI_COMM_SELF, &other);
    MPI_Recv(&client, 1, MPI_INT, 0, 0, other, MPI_STATUS_IGNORE);
    clients |= 1 << client;
    MPI_Comm_disconnect(&other);
  }
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
  int twice = MPI_Publish_name("service", MPI_INFO_NULL, port) != MPI_SUCCESS;
  MPI_Unpublish_name("service", MPI_INFO_NULL, port);
  int gone = MPI_Lookup_name("service", MPI_INFO_NULL, port) == MPI_ERR_NAME;
  printf("parent sum %d clients %d refused %d gone %d\n", sum, clients, twice, gone);
}

int main(int argc, char **argv) {
  MPI_Comm parents;
  MPI_Init(&argc, &argv);
  MPI_Comm_get_parent(&parents);
  if (parents == MPI_COMM_NULL) parent(realpath(argv[0], NULL), argv[1], argv[2]);
  else child(parents, argv[2]);
  return MPI_Finalize();
}
