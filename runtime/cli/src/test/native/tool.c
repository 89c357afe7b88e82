/*
 * The tool interface, on two ranks. With the argument "standard", it checks only what holds for every
 * MPI, so that it can run on MPICH too.
 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CHECK(condition) ((condition) ? (void)0 : (printf("line %d: %s\n", __LINE__, #condition), exit(1)))
#define OK(call) CHECK((call) == MPI_SUCCESS)

static void check_standard(void) {
  int count, provided, index, length, members[3];
  char name[256], shortened[4];
  CHECK(MPI_T_cvar_get_num(&count) == MPI_T_ERR_NOT_INITIALIZED);
  OK(MPI_T_init_thread(MPI_THREAD_MULTIPLE, &provided));
  OK(MPI_T_init_thread(MPI_THREAD_MULTIPLE, &provided));
  CHECK(provided == MPI_THREAD_MULTIPLE);
  OK(MPI_T_finalize());
  OK(MPI_T_cvar_get_num(&count));
  for (int i = 0; i < count; i++) {
    length = sizeof name;
    OK(MPI_T_cvar_get_info(i, name, &length, NULL, NULL, NULL, NULL, NULL, NULL, NULL));
    CHECK(length == (int)strlen(name) + 1);
    OK(MPI_T_cvar_get_index(name, &index));
    CHECK(index == i);
  }
  length = sizeof shortened;
  OK(MPI_T_cvar_get_info(count - 1, shortened, &length, NULL, NULL, NULL, NULL, NULL, NULL, NULL));
  CHECK(strlen(shortened) == 3 && strncmp(shortened, name, 3) == 0);
  length = 0;
  OK(MPI_T_cvar_get_info(count - 1, shortened, &length, NULL, NULL, NULL, NULL, NULL, NULL, NULL));
  CHECK(length == (int)strlen(name) + 1);
  CHECK(MPI_T_cvar_get_index("no such thing", &index) == MPI_T_ERR_INVALID_NAME);

  int categories, listed = 0;
  OK(MPI_T_category_get_num(&categories));
  for (int i = 0; i < categories; i++) {
    OK(MPI_T_category_get_info(i, NULL, NULL, NULL, NULL, &members[0], &members[1], &members[2]));
    listed += members[0];
  }
  CHECK(listed == count);

  MPI_T_pvar_session session;
  OK(MPI_T_pvar_session_create(&session));
  OK(MPI_T_pvar_start(session, MPI_T_PVAR_ALL_HANDLES));
  OK(MPI_T_pvar_session_free(&session));
  CHECK(session == MPI_T_PVAR_SESSION_NULL);
}

/* MPICH 5 does not survive all of these. */
static void check_wrong_arguments(void) {
  int count, index;
  MPI_T_pvar_session session = MPI_T_PVAR_SESSION_NULL;
  OK(MPI_T_cvar_get_num(&count));
  CHECK(MPI_T_cvar_get_info(count, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL) == MPI_T_ERR_INVALID_INDEX);
  CHECK(MPI_T_cvar_read(MPI_T_CVAR_HANDLE_NULL, &index) == MPI_T_ERR_INVALID_HANDLE);
  CHECK(MPI_T_pvar_start(session, MPI_T_PVAR_ALL_HANDLES) == MPI_T_ERR_INVALID_SESSION);
}

static MPI_T_cvar_handle control(const char *name) {
  int index, count;
  MPI_T_cvar_handle handle;
  OK(MPI_T_cvar_get_index(name, &index));
  OK(MPI_T_cvar_handle_alloc(index, NULL, &handle, &count));
  return handle;
}

static MPI_T_pvar_handle counter(MPI_T_pvar_session session, const char *name, int class, MPI_Comm *comm, int expected_count) {
  int index, count;
  MPI_T_pvar_handle handle;
  OK(MPI_T_pvar_get_index(name, class, &index));
  OK(MPI_T_pvar_handle_alloc(session, index, comm, &handle, &count));
  CHECK(count == expected_count);
  OK(MPI_T_pvar_start(session, handle));
  return handle;
}

struct arrivals {
  struct {
    int peer, tag;
    MPI_Count bytes;
  } last;
  MPI_Count at;
  MPI_T_cb_safety safety;
  int freed;
  _Atomic int count;
};

static void arrived(MPI_T_event_instance event, MPI_T_event_registration registration, MPI_T_cb_safety safety, void *data) {
  struct arrivals *arrivals = data;
  int tag;
  OK(MPI_T_event_copy(event, &arrivals->last));
  OK(MPI_T_event_read(event, 1, &tag));
  OK(MPI_T_event_get_timestamp(event, &arrivals->at));
  CHECK(tag == arrivals->last.tag && MPI_T_event_read(event, 3, &tag) == MPI_T_ERR_INVALID_INDEX);
  arrivals->safety = safety;
  arrivals->count++;
}

static void freed(MPI_T_event_registration registration, MPI_T_cb_safety safety, void *data) { ((struct arrivals *)data)->freed++; }

static MPI_T_event_registration watch_arrivals(struct arrivals *arrivals) {
  int index, elements = 3;
  MPI_Datatype types[3];
  MPI_Aint places[3];
  MPI_T_enum names;
  char name[16];
  MPI_T_event_registration registration;
  OK(MPI_T_event_get_index("message_arrived", &index));
  OK(MPI_T_event_get_info(index, NULL, NULL, NULL, types, places, &elements, &names, NULL, NULL, NULL, NULL));
  OK(MPI_T_enum_get_item(names, 2, NULL, name, &(int){sizeof name}));
  CHECK(elements == 3 && types[2] == MPI_COUNT && places[2] == 8 && strcmp(name, "bytes") == 0);
  OK(MPI_T_event_handle_alloc(index, NULL, MPI_INFO_NULL, &registration));
  OK(MPI_T_event_register_callback(registration, MPI_T_CB_REQUIRE_THREAD_SAFE, MPI_INFO_NULL, arrivals, arrived));
  return registration;
}

static void check_muster(void) {
  static struct arrivals arrivals;
  char text[4096];
  int rank, data[10] = {0};
  unsigned long long values[2];
  MPI_Count start, end;
  MPI_T_pvar_session session;
  MPI_T_cvar_handle fabrics = control("MUSTER_FABRICS");
  CHECK(MPI_T_cvar_write(fabrics, "pigeon") == MPI_T_ERR_INVALID);
  OK(MPI_T_cvar_write(fabrics, "tcp"));
  OK(MPI_T_cvar_write(control("MUSTER_DEBUG"), &(int){1}));
  OK(MPI_T_pvar_session_create(&session));
  MPI_T_pvar_handle sent = counter(session, "bytes_sent", MPI_T_PVAR_CLASS_AGGREGATE, NULL, 1);
  MPI_T_event_registration registration = watch_arrivals(&arrivals);
  OK(MPI_T_source_get_timestamp(0, &start));

  MPI_Init(NULL, NULL);
  MPI_Comm world = MPI_COMM_WORLD;
  MPI_Comm_rank(world, &rank);
  CHECK(MPI_T_cvar_write(fabrics, "shm") == MPI_T_ERR_CVAR_SET_NEVER);
  MPI_T_pvar_handle to = counter(session, "messages_sent_to", MPI_T_PVAR_CLASS_COUNTER, &world, 2);
  MPI_Send(data, 10, MPI_INT, 1 - rank, 5, world);
  OK(MPI_T_pvar_read(session, to, values));
  CHECK(values[rank] == 0 && values[1 - rank] == 1);
  MPI_Recv(data, 10, MPI_INT, 1 - rank, 5, world, MPI_STATUS_IGNORE);
  if (rank == 0) {
    /* This message arrives while the program makes no call, so the library's thread runs the callback. */
    MPI_Recv(data, 0, MPI_INT, 1, 6, world, MPI_STATUS_IGNORE);
    MPI_Send(data, 3, MPI_INT, 1, 7, world);
  } else {
    MPI_Send(data, 0, MPI_INT, 0, 6, world);
    while (arrivals.count < 2) usleep(1000);
    OK(MPI_T_source_get_timestamp(0, &end));
    CHECK(arrivals.last.peer == 0 && arrivals.last.tag == 7 && arrivals.last.bytes == 3 * sizeof(int));
    CHECK(arrivals.safety >= MPI_T_CB_REQUIRE_MPI_RESTRICTED && start < arrivals.at && arrivals.at < end);
    MPI_Recv(data, 3, MPI_INT, 0, 7, world, MPI_STATUS_IGNORE);
  }
  OK(MPI_T_pvar_stop(session, MPI_T_PVAR_ALL_HANDLES));
  MPI_Barrier(world);
  MPI_Finalize();

  OK(MPI_T_pvar_read(session, sent, values));
  CHECK(values[0] == (rank == 0 ? 13 : 10) * sizeof(int));
  OK(MPI_T_cvar_read(fabrics, text));
  CHECK(strcmp(text, "tcp") == 0);
  OK(MPI_T_event_handle_free(registration, &arrivals, freed));
  CHECK(arrivals.count == 2 && arrivals.freed == 1);
  OK(MPI_T_finalize());
  OK(MPI_T_init_thread(MPI_THREAD_SINGLE, &rank));
  CHECK(MPI_T_cvar_read(fabrics, text) == MPI_T_ERR_INVALID_HANDLE);
}

int main(int argc, char **argv) {
  check_standard();
  if (argc == 1) check_wrong_arguments();
  if (argc == 1) check_muster();
  OK(MPI_T_finalize());
  CHECK(MPI_T_finalize() == MPI_T_ERR_NOT_INITIALIZED);
  puts("ok");
  return 0;
}
