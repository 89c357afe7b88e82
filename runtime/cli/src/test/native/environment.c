/*
 * Prints what the calls on communicators, errors, infos and topologies give where the standard leaves a
 * choice, so that a test can compare it with MPICH. It needs 4 ranks. With an argument it spawns instead.
 */
#include <arpa/inet.h>
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define SHOW(value) show(#value, value)

static int rank;

/* Rank 0 prints the value of every rank. */
static void show(const char *name, int value) {
  int all[4];
  MPI_Gather(&value, 1, MPI_INT, all, 1, MPI_INT, 0, WORLD);
  if (rank == 0) printf("%s: %d %d %d %d\n", name, all[0], all[1], all[2], all[3]);
}

static int class_of(int code) {
  MPI_Error_class(code, &code);
  return code;
}

/* Gives the rank, the size and the remote size as three digits, and frees the communicator. */
static int shape(MPI_Comm comm) {
  if (comm == MPI_COMM_NULL) return -1;
  int own, size, inter, remote = 0;
  MPI_Comm_rank(comm, &own);
  MPI_Comm_size(comm, &size);
  MPI_Comm_test_inter(comm, &inter);
  if (inter) MPI_Comm_remote_size(comm, &remote);
  MPI_Barrier(comm);
  MPI_Comm_free(&comm);
  return 100 * own + 10 * size + remote;
}

static int has(MPI_Info info, const char *key, const char *expected) {
  char value[MPI_MAX_INFO_VAL];
  int flag;
  MPI_Info_get(info, key, sizeof value - 1, value, &flag);
  return flag ? strcmp(value, expected) == 0 : -1;
}

static void intercommunicators(void) {
  MPI_Comm side, inter, made;
  MPI_Group local, part;
  MPI_Comm_split(WORLD, rank < 3, 0, &side);
  MPI_Intercomm_create(side, 0, WORLD, rank < 3 ? 3 : 0, 1, &inter);
  SHOW((MPI_Comm_split(inter, rank != 1, -rank, &made), shape(made)));
  MPI_Comm_group(inter, &local);
  MPI_Group_incl(local, rank < 3 ? 2 : 1, (int[]){rank < 3 ? 2 : 0, 1}, &part);
  SHOW((MPI_Comm_create(inter, part, &made), shape(made)));
  SHOW((MPI_Comm_create(inter, rank < 3 ? part : MPI_GROUP_EMPTY, &made), shape(made)));
  SHOW((MPI_Comm_split_type(inter, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &made), shape(made)));
  SHOW((MPI_Intercomm_merge(inter, 0, &made), shape(made)));
}

/* Returns a socket between this rank and its neighbour. */
static int socket_to_neighbour(void) {
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  socklen_t length = sizeof address;
  int own = socket(AF_INET, SOCK_STREAM, 0);
  if (rank % 2) {
    MPI_Recv(&address, length, MPI_BYTE, rank - 1, 0, WORLD, MPI_STATUS_IGNORE);
    connect(own, (struct sockaddr *)&address, length);
    return own;
  }
  bind(own, (struct sockaddr *)&address, length);
  listen(own, 1);
  getsockname(own, (struct sockaddr *)&address, &length);
  MPI_Send(&address, length, MPI_BYTE, rank + 1, 0, WORLD);
  return accept(own, NULL, NULL);
}

static void join(void) {
  int descriptor = socket_to_neighbour(), other = -1;
  MPI_Comm joined;
  MPI_Comm_join(descriptor, &joined);
  SHOW((MPI_Sendrecv(&rank, 1, MPI_INT, 0, 0, &other, 1, MPI_INT, 0, 0, joined, MPI_STATUS_IGNORE), other));
  MPI_Comm_disconnect(&joined);
}

static void hints(void) {
  MPI_Comm given, copy;
  MPI_Info info, used;
  MPI_Info_create(&info);
  MPI_Info_set(info, "mpi_assert_no_any_tag", "true");
  MPI_Info_set(info, "colour", "red");
  MPI_Comm_dup_with_info(WORLD, info, &given);
  MPI_Comm_get_info(given, &used);
  SHOW(has(used, "mpi_assert_no_any_tag", "true"));
  SHOW(has(used, "mpi_assert_exact_length", "false"));
  SHOW(has(used, "mpi_memory_alloc_kinds", "mpi,system"));
  SHOW(has(used, "colour", "red"));
  MPI_Comm_dup(given, &copy);
  SHOW((MPI_Comm_get_info(copy, &used), has(used, "mpi_assert_no_any_tag", "true")));

  MPI_Info_create(&info);
  MPI_Info_set(info, "mpi_hw_resource_type", "mpi_shared_memory");
  SHOW((MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_HW_GUIDED, -rank, info, &copy), shape(copy)));
  MPI_Info_set(info, "mpi_hw_resource_type", "abacus");
  SHOW((MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_RESOURCE_GUIDED, 0, info, &copy), shape(copy)));

  MPI_Info_create_env(3, (char *[]){"solver", "-n", "7", NULL}, &used);
  SHOW(has(used, "command", "solver") + has(used, "argv", "-n 7"));
  char name[MPI_MAX_OBJECT_NAME];
  int length;
  SHOW((MPI_Comm_get_name(MPI_COMM_NULL, name, &length), strcmp(name, "MPI_COMM_NULL")));
  SHOW((MPI_Type_get_name(MPI_DATATYPE_NULL, name, &length), strcmp(name, "MPI_DATATYPE_NULL")));
  SHOW((MPI_Win_get_name(MPI_WIN_NULL, name, &length), strcmp(name, "MPI_WIN_NULL")));
}

static void topologies(void) {
  MPI_Comm line, point;
  MPI_Cart_create(WORLD, 1, (int[]){4}, (int[]){0}, 0, &line);
  SHOW((MPI_Cart_sub(line, (int[]){0}, &point), shape(point)));
  /* Each rank has its own number of dimensions. */
  unsigned digest = 0;
  for (int nodes = 1; nodes <= 10000; nodes++) {
    int dims[5] = {0};
    MPI_Dims_create(nodes, 2 + rank, dims);
    for (int i = 0; i < 5; i++) digest = 31 * digest + dims[i];
  }
  SHOW(digest);
}

static int own_code;

static int refuse_copy(MPI_Comm comm, int key, void *state, void *in, void *out, int *flag) { return own_code; }

static void errors(void) {
  MPI_Comm earlier, copy = WORLD;
  MPI_Win window;
  int own_class, key, value;
  MPI_Comm_dup(WORLD, &earlier);
  MPI_Win_create(&value, sizeof value, 1, MPI_INFO_NULL, WORLD, &window);
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  MPI_Add_error_class(&own_class);
  MPI_Add_error_code(own_class, &own_code);
  MPI_Add_error_string(own_code, "refused");
  MPI_Comm_create_keyval(refuse_copy, MPI_COMM_NULL_DELETE_FN, &key, NULL);
  MPI_Comm_set_attr(earlier, key, NULL);
  /* Neither object has a handler of its own, so their errors go to the world's. */
  SHOW(MPI_Comm_dup(earlier, &copy) == own_code && copy == MPI_COMM_NULL);
  SHOW(class_of(MPI_Win_fence(0, window)) + class_of(MPI_Win_detach(window, &value)) != MPI_SUCCESS);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
  MPI_Win_free(&window);
  SHOW(class_of(MPI_Remove_error_class(own_class)));
  SHOW(class_of(MPI_Remove_error_code(own_code)));
  SHOW(MPI_Remove_error_string(own_code));
  SHOW(MPI_Remove_error_code(own_code));
  SHOW(MPI_Remove_error_class(own_class));
  SHOW(class_of(MPI_Remove_error_class(own_class)));
}

static void strict_finalize(void) {
  MPI_Session session;
  MPI_Group group;
  MPI_Info info;
  MPI_Info_create(&info);
  MPI_Info_set(info, "strict_finalize", "1");
  MPI_Session_init(info, MPI_ERRORS_RETURN, &session);
  MPI_Info_free(&info);
  MPI_Group_from_session_pset(session, "mpi://SELF", &group);
  SHOW(MPI_Session_finalize(&session) == MPI_SUCCESS);
  MPI_Group_free(&group);
  SHOW(MPI_Session_finalize(&session) == MPI_SUCCESS);
}

static void spawn(void) {
  MPI_Comm other;
  MPI_Comm_get_parent(&other);
  if (other == MPI_COMM_NULL) {
    MPI_Info info;
    int codes[3], *universe, flag;
    MPI_Comm_get_attr(WORLD, MPI_UNIVERSE_SIZE, &universe, &flag);
    printf("universe %d\n", *universe);
    MPI_Info_create(&info);
    MPI_Info_set(info, "file", "keys");
    MPI_Info_set(info, "soft", "1,4:8");
    MPI_Comm_spawn("child", (char *[]){"spawn", NULL}, 3, info, 0, WORLD, &other, codes);
    printf("started %d %d %d\n", codes[0] == MPI_SUCCESS, codes[1] == MPI_SUCCESS, codes[2] == MPI_SUCCESS);
  } else {
    int *appnum, flag;
    MPI_Info used;
    MPI_Comm_get_attr(WORLD, MPI_APPNUM, &appnum, &flag);
    MPI_Comm_get_info(WORLD, &used);
    printf("appnum %d, error returned %d, named %d, kinds %d\n", *appnum, MPI_Send(NULL, 0, MPI_INT, 5, 0, other) != MPI_SUCCESS,
           has(MPI_INFO_ENV, "mpi_initial_errhandler", "mpi_errors_return"),
           has(used, "mpi_memory_alloc_kinds", "mpi,system,mpi:alloc_mem"));
  }
  MPI_Comm_disconnect(&other);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  if (argc > 1) {
    spawn();
  } else {
    intercommunicators();
    join();
    hints();
    topologies();
    strict_finalize();
    errors();
  }
  return MPI_Finalize();
}
