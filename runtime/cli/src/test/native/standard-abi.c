/*
 * Passes each kind of value that differs between MPICH's ABI and the standard ABI into the library, and gets it back. It runs on
 * two ranks, in either ABI, and passes on MPICH too.
 */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define CHECK(fact) check(fact, #fact, __LINE__)
#define LENGTH(array) (int)(sizeof array / sizeof *array)

static int rank, other, on_muster;

static void check(int fact, const char *text, int line) {
  if (fact) return;
  fprintf(stderr, "standard-abi.c:%d: rank %d: not %s\n", line, rank, text);
  exit(3);
}

static int class_of(int code) {
  int class;
  MPI_Error_class(code, &class);
  return class;
}

static int has(MPI_Info info, const char *key, const char *wanted) {
  char value[16];
  int flag;
  MPI_Info_get_string(info, key, &(int){sizeof value}, value, &flag);
  return flag && strcmp(value, wanted) == 0;
}

static void description(void) {
  int major, minor, yes, no, is_set;
  MPI_Info info;
  MPI_Abi_get_version(&major, &minor);
#ifdef MPI_ABI_VERSION
  CHECK(major == MPI_ABI_VERSION && minor == MPI_ABI_SUBVERSION);
#else
  CHECK(major == -1 && minor == -1);
#endif
  MPI_Abi_get_info(&info);
  CHECK(has(info, "mpi_aint_size", "8") && has(info, "mpi_count_size", "8") && has(info, "mpi_offset_size", "8"));
  MPI_Info_free(&info);
  MPI_Abi_get_fortran_info(&info);
  CHECK(has(info, "mpi_logical_size", "4") && has(info, "mpi_double_precision_size", "8") && has(info, "mpi_integer8_supported", "true"));
  CHECK(class_of(MPI_Abi_set_fortran_info(info)) == MPI_ERR_ABI);
  MPI_Info_free(&info);
  MPI_Abi_get_fortran_booleans(4, &yes, &no, &is_set);
  CHECK(is_set && yes == 1 && no == 0 && info == MPI_INFO_NULL);
  CHECK(class_of(MPI_Abi_get_fortran_booleans(8, &(long){0}, &(long){0}, &is_set)) == MPI_ERR_ABI);
}

static void handles_as_ints(void) {
#define SAME(name, handle) CHECK(MPI_##name##_fromint(PMPI_##name##_toint(handle)) == handle)
  MPI_Comm comm;
  int size;
  MPI_Comm_dup(WORLD, &comm);
  SAME(Comm, comm);
  MPI_Comm_size(MPI_Comm_fromint(MPI_Comm_toint(comm)), &size);
  CHECK(size == 2 && (MPI_Comm_toint(comm) < 0 || MPI_Comm_toint(comm) > 4095));
  MPI_Comm_free(&comm);
  CHECK(comm == MPI_COMM_NULL && MPI_Type_toint(MPI_INT) == (int)(intptr_t)MPI_INT);
  SAME(Type, MPI_DOUBLE_INT);
  SAME(Errhandler, MPI_ERRORS_ABORT);
  SAME(File, MPI_FILE_NULL);
  SAME(Group, MPI_GROUP_EMPTY);
  SAME(Info, MPI_INFO_ENV);
  SAME(Message, MPI_MESSAGE_NO_PROC);
  SAME(Op, MPI_SUM);
  SAME(Request, MPI_REQUEST_NULL);
  SAME(Session, MPI_SESSION_NULL);
  SAME(Win, MPI_WIN_NULL);
}

static void statuses(void) {
  struct {
    MPI_Status array[3];
    int after;
  } got = {.after = 7};
  MPI_Request requests[] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL};
  MPI_Status *status = got.array;
  MPI_Message message;
  int value, count;
  MPI_Irecv(NULL, 0, MPI_INT, MPI_PROC_NULL, 5, WORLD, &requests[1]);
  MPI_Irecv(&value, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &requests[2]);
  MPI_Send(&rank, 1, MPI_INT, other, 9, WORLD);
  MPI_Waitall(3, requests, status);
  MPI_Get_count(&status[2], MPI_INT, &count);
  CHECK(status[0].MPI_SOURCE == MPI_ANY_SOURCE && status[0].MPI_TAG == MPI_ANY_TAG);
  CHECK(status[2].MPI_SOURCE == other && status[2].MPI_TAG == 9 && count == 1 && got.after == 7);
  CHECK(requests[1] == MPI_REQUEST_NULL && requests[2] == MPI_REQUEST_NULL);

  MPI_Mprobe(MPI_PROC_NULL, 0, WORLD, &message, status);
  CHECK(message == MPI_MESSAGE_NO_PROC && status->MPI_SOURCE == MPI_PROC_NULL && status->MPI_TAG == MPI_ANY_TAG);
  MPI_Mrecv(NULL, 0, MPI_INT, &message, MPI_STATUS_IGNORE);
  MPI_Status_get_source(status, &value);
  CHECK(message == MPI_MESSAGE_NULL && value == MPI_PROC_NULL);
  MPI_Status_set_source(status, MPI_ANY_SOURCE);
  MPI_Status_set_error(status, MPI_ERR_PENDING);
  MPI_Status_get_tag(status, &value);
  CHECK(status->MPI_SOURCE == MPI_ANY_SOURCE && status->MPI_ERROR == MPI_ERR_PENDING && value == MPI_ANY_TAG);

  MPI_Irecv(&value, 1, MPI_INT, other, 1, WORLD, &requests[2]);
  MPI_Send((int[]){1, 2}, 2, MPI_INT, other, 1, WORLD);
  CHECK(class_of(MPI_Waitall(3, requests, status)) == MPI_ERR_IN_STATUS && class_of(status[2].MPI_ERROR) == MPI_ERR_TRUNCATE);
}

static void later_messages(void) {
  MPI_Request request;
  MPI_Status status;
  void *buffer;
  int value = rank + 1, size, flag = 0;
  MPI_Allreduce_init(MPI_IN_PLACE, &value, 1, MPI_INT, MPI_SUM, WORLD, MPI_INFO_NULL, &request);
  MPI_Start(&request);
  while (!flag) MPI_Request_get_status_all(1, &request, &flag, &status);
  MPI_Wait(&request, &status);
  MPI_Request_free(&request);
  CHECK(value == 3 && request == MPI_REQUEST_NULL);

  MPI_Isendrecv(&rank, 1, MPI_INT, other, 2, &value, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  CHECK(value == other);

  MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0);
  MPI_Bsend(&rank, 1, MPI_INT, other, 3, WORLD);
  MPI_Recv(&value, 1, MPI_INT, other, 3, WORLD, MPI_STATUS_IGNORE);
  MPI_Buffer_detach(&buffer, &size);
  CHECK(buffer == MPI_BUFFER_AUTOMATIC);
}

static int query(void *state, MPI_Status *status) {
  status->MPI_SOURCE = MPI_PROC_NULL;
  status->MPI_TAG = MPI_ANY_TAG;
  MPI_Status_set_cancelled(status, 0);
  MPI_Status_set_elements(status, MPI_SHORT, 3);
  return *(int *)state;
}

static int release(void *state) { return MPI_SUCCESS; }
static int cancel(void *state, int complete) { return MPI_SUCCESS; }

static void generalized_requests(void) {
  int codes[] = {MPI_SUCCESS, MPI_ERR_QUOTA}, count;
  for (int i = 0; i < LENGTH(codes); i++) {
    MPI_Request request;
    MPI_Status status;
    MPI_Grequest_start(query, release, cancel, &codes[i], &request);
    MPI_Grequest_complete(request);
    CHECK(class_of(MPI_Wait(&request, &status)) == codes[i]);
    MPI_Get_count(&status, MPI_SHORT, &count);
    CHECK(codes[i] != MPI_SUCCESS || (status.MPI_SOURCE == MPI_PROC_NULL && status.MPI_TAG == MPI_ANY_TAG && count == 3));
  }
}

static void add(void *in, void *inout, MPI_Count *count, MPI_Datatype *type) {
  CHECK(*type == MPI_INT && *count == 1);
  *(int *)inout += *(int *)in;
}

static void collectives(void) {
  MPI_Op op;
  MPI_Comm inter;
  int value = 1, got[2];
  MPI_Op_create_c(add, 1, &op);
  MPI_Reduce_local(&(int){2}, &value, 1, MPI_INT, op);
  MPI_Op_free(&op);
  CHECK(value == 3 && op == MPI_OP_NULL);

  MPI_Datatype types[] = {MPI_INT, MPI_INT32_T};
  MPI_Alltoallw((int[]){rank, rank}, (int[]){1, 1}, (int[]){0, 4}, (MPI_Datatype[]){types[rank], types[rank]}, got, (int[]){1, 1},
                (int[]){0, 4}, types, WORLD);
  CHECK(got[0] == 0 && got[1] == 1);

  MPI_Intercomm_create(MPI_COMM_SELF, 0, WORLD, other, 4, &inter);
  value = rank;
  MPI_Bcast(&value, 1, MPI_INT, rank == 1 ? MPI_ROOT : 0, inter);
  CHECK(value == 1);
  MPI_Comm_free(&inter);
}

static void datatypes(void) {
  MPI_Datatype type, inner[2];
  MPI_Count large[4], sizes[4];
  int ints[12], counts[3], combiner;
  MPI_Type_create_darray(2, rank, 2, (int[]){4, 4}, (int[]){MPI_DISTRIBUTE_CYCLIC, MPI_DISTRIBUTE_NONE},
                         (int[]){2, MPI_DISTRIBUTE_DFLT_DARG}, (int[]){2, 1}, MPI_ORDER_FORTRAN, MPI_DOUBLE_INT, &type);
  MPI_Type_get_envelope(type, &counts[0], &counts[1], &counts[2], &combiner);
  MPI_Type_get_contents(type, 12, 0, 1, ints, NULL, inner);
  CHECK(combiner == MPI_COMBINER_DARRAY && inner[0] == MPI_DOUBLE_INT && ints[11] == MPI_ORDER_FORTRAN);
  CHECK(ints[5] == MPI_DISTRIBUTE_CYCLIC && ints[6] == MPI_DISTRIBUTE_NONE && ints[7] == 2 && ints[8] == MPI_DISTRIBUTE_DFLT_DARG);
  MPI_Type_free(&type);

  MPI_Type_create_subarray_c(1, (MPI_Count[]){4}, (MPI_Count[]){2}, (MPI_Count[]){1}, MPI_ORDER_C, MPI_INT, &type);
  MPI_Type_get_envelope_c(type, &sizes[0], &sizes[1], &sizes[2], &sizes[3], &combiner);
  MPI_Type_get_contents_c(type, 2, 0, 3, 1, ints, NULL, large, inner);
  CHECK(combiner == MPI_COMBINER_SUBARRAY && ints[1] == MPI_ORDER_C && inner[0] == MPI_INT);
  MPI_Type_free(&type);

  MPI_Type_match_size(MPI_TYPECLASS_REAL, 8, &type);
  CHECK(type == MPI_REAL8);
  MPI_Type_get_value_index(MPI_FLOAT, MPI_INT, &type);
  CHECK(type == MPI_FLOAT_INT);
}

static void communicators(void) {
  MPI_Comm comm;
  MPI_Group world, self;
  MPI_Request request;
  int result, ranks[2], *value;
  MPI_Comm_idup(WORLD, &comm, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  MPI_Comm_compare(comm, WORLD, &result);
  CHECK(result == MPI_CONGRUENT);
  MPI_Comm_free(&comm);
  MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &comm);
  MPI_Comm_group(comm, &world);
  MPI_Comm_group(MPI_COMM_SELF, &self);
  MPI_Group_translate_ranks(world, 2, (int[]){MPI_PROC_NULL, other}, self, ranks);
  CHECK(ranks[0] == MPI_PROC_NULL && ranks[1] == MPI_UNDEFINED);
  MPI_Group_free(&world);
  MPI_Group_free(&self);
  MPI_Comm_free(&comm);

  MPI_Cart_create(WORLD, 1, (int[]){2}, (int[]){0}, 0, &comm);
  MPI_Topo_test(comm, &result);
  MPI_Cart_shift(comm, 0, 1, &ranks[0], &ranks[1]);
  CHECK(result == MPI_CART && ranks[rank] == MPI_PROC_NULL && ranks[other] == other);
  MPI_Comm_free(&comm);
  int *weights[] = {MPI_UNWEIGHTED, MPI_WEIGHTS_EMPTY};
  for (int i = 0; i < LENGTH(weights); i++) {
    MPI_Dist_graph_create_adjacent(WORLD, 0, NULL, weights[i], 0, NULL, weights[i], MPI_INFO_NULL, 0, &comm);
    MPI_Dist_graph_neighbors_count(comm, &ranks[0], &ranks[1], &result);
    CHECK(result == i);
    MPI_Comm_free(&comm);
  }

  MPI_Comm_get_attr(WORLD, MPI_HOST, &value, &result);
  CHECK(result && *value == MPI_PROC_NULL);
  MPI_Comm_get_attr(WORLD, MPI_IO, &value, &result);
  CHECK(result && *value == MPI_ANY_SOURCE);
  MPI_Comm_get_parent(&comm);
  CHECK(comm == MPI_COMM_NULL);
}

static int note_type(MPI_Datatype type, int key, void *value, void *state) {
  *(MPI_Datatype *)state = type;
  return MPI_SUCCESS;
}

static int refuse_copy(MPI_Comm comm, int key, void *state, void *in, void *out, int *flag) {
  *flag = 0;
  *(MPI_Comm *)state = comm;
  return MPI_SUCCESS;
}

static void attributes(void) {
  MPI_Datatype copy, noted;
  MPI_Comm comm, copied;
  void *value;
  int key, flag;
  MPI_Type_create_keyval(MPI_TYPE_DUP_FN, note_type, &key, &noted);
  MPI_Type_set_attr(MPI_FLOAT, key, &rank);
  MPI_Type_dup(MPI_FLOAT, &copy);
  MPI_Type_get_attr(copy, key, &value, &flag);
  MPI_Type_free(&copy);
  MPI_Type_delete_attr(MPI_FLOAT, key);
  MPI_Type_free_keyval(&key);
  CHECK(flag && value == &rank && noted == MPI_FLOAT && key == MPI_KEYVAL_INVALID);

  MPI_Comm_create_keyval(refuse_copy, MPI_COMM_NULL_DELETE_FN, &key, &copied);
  MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
  MPI_Comm_dup(MPI_COMM_SELF, &comm);
  CHECK(copied == MPI_COMM_SELF);
  MPI_Comm_free(&comm);
  MPI_Comm_free_keyval(&key);

  char longest[MPI_MAX_INFO_KEY] = "", found[MPI_MAX_INFO_KEY];
  MPI_Info info;
  memset(longest, 'k', sizeof longest - 1);
  MPI_Info_create(&info);
  MPI_Info_set(info, longest, "value");
  MPI_Info_get_nthkey(info, 0, found);
  CHECK(strcmp(found, longest) == 0);
  MPI_Info_free(&info);
}

static void *blamed;
static int blamed_for;

#define HANDLER(name, type)                          \
  static void name(type *object, int *code, ...) {   \
    blamed = (void *)(intptr_t)*object;              \
    blamed_for = *code;                              \
  }
HANDLER(blame_comm, MPI_Comm)
HANDLER(blame_file, MPI_File)
HANDLER(blame_session, MPI_Session)
#define BLAMED(object, code) CHECK(blamed == (void *)(intptr_t)object && class_of(blamed_for) == code)

static void errors(void) {
  int classes[] = {MPI_ERR_ROOT, MPI_ERR_REQUEST, MPI_ERR_IN_STATUS, MPI_ERR_RMA_FLAVOR, MPI_ERR_SESSION, MPI_ERR_ABI};
  MPI_Errhandler handler;
  MPI_Comm_create_errhandler(blame_comm, &handler);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
  MPI_Errhandler_free(&handler);
  for (int i = 0; i < LENGTH(classes); i++) {
    MPI_Comm_call_errhandler(MPI_COMM_SELF, classes[i]);
    BLAMED(MPI_COMM_SELF, classes[i]);
    CHECK(blamed_for == classes[i]);
  }
  /* Since MPI 4, an error that concerns no object is raised on MPI_COMM_SELF. */
  MPI_Info info;
  MPI_Info_create(&info);
  MPI_Info_delete(info, "absent");
  BLAMED(MPI_COMM_SELF, MPI_ERR_INFO_NOKEY);
  MPI_Info_free(&info);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
  MPI_Comm_get_errhandler(MPI_COMM_SELF, &handler);
  CHECK(handler == MPI_ERRORS_RETURN);

  char text[MPI_MAX_ERROR_STRING];
  int class, code, length, *last;
  MPI_Error_string(MPI_ERR_TRUNCATE, text, &length);
  /* In the standard ABI, MPICH 5.0.2 gives the text of another class. */
  CHECK(!on_muster || strstr(text, "truncated") != NULL);
  MPI_Add_error_class(&class);
  MPI_Add_error_code(class, &code);
  MPI_Comm_get_attr(WORLD, MPI_LASTUSEDCODE, &last, &length);
  CHECK(class > MPI_ERR_LASTCODE && class_of(code) == class && *last >= class);
  CHECK(MPI_Remove_error_code(code) == MPI_SUCCESS && MPI_Remove_error_class(class) == MPI_SUCCESS);
}

static void sessions(void) {
  MPI_Session session;
  MPI_Errhandler handler;
  MPI_Group group;
  MPI_Comm comm;
  int size;
  MPI_Session_create_errhandler(blame_session, &handler);
  MPI_Session_init(MPI_INFO_NULL, handler, &session);
  MPI_Errhandler_free(&handler);
  MPI_Session_call_errhandler(session, MPI_ERR_GROUP);
  BLAMED(session, MPI_ERR_GROUP);
  MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
  MPI_Comm_create_from_group(group, "both", MPI_INFO_NULL, MPI_ERRORS_RETURN, &comm);
  MPI_Comm_size(comm, &size);
  MPI_Comm_get_errhandler(comm, &handler);
  MPI_Comm_free(&comm);
  MPI_Group_free(&group);
  MPI_Session_finalize(&session);
  CHECK(size == 2 && handler == MPI_ERRORS_RETURN && session == MPI_SESSION_NULL);
}

static void windows(void) {
  MPI_Win win;
  MPI_Aint *size;
  int *base, *found, *unit, *flavor, *model, flag;
  MPI_Win_allocate(8, 4, MPI_INFO_NULL, WORLD, &base, &win);
  MPI_Win_get_attr(win, MPI_WIN_BASE, &found, &flag);
  MPI_Win_get_attr(win, MPI_WIN_SIZE, &size, &flag);
  MPI_Win_get_attr(win, MPI_WIN_DISP_UNIT, &unit, &flag);
  MPI_Win_get_attr(win, MPI_WIN_CREATE_FLAVOR, &flavor, &flag);
  MPI_Win_get_attr(win, MPI_WIN_MODEL, &model, &flag);
  CHECK(found == base && *size == 8 && *unit == 4 && *flavor == MPI_WIN_FLAVOR_ALLOCATE && *model == MPI_WIN_UNIFIED);
  MPI_Win_fence(MPI_MODE_NOPRECEDE, win);
  MPI_Accumulate(&rank, 1, MPI_INT, other, 0, 1, MPI_INT, MPI_REPLACE, win);
  MPI_Put(&rank, 1, MPI_INT, MPI_PROC_NULL, 0, 1, MPI_INT, win);
  MPI_Win_fence(MPI_MODE_NOSTORE | MPI_MODE_NOSUCCEED, win);
  CHECK(*base == other);
  MPI_Win_lock(MPI_LOCK_SHARED, other, 0, win);
  MPI_Fetch_and_op(NULL, &flag, MPI_INT, other, 0, MPI_NO_OP, win);
  MPI_Win_unlock(other, win);
  MPI_Win_free(&win);
  CHECK(flag == rank && win == MPI_WIN_NULL);
}

static MPI_Datatype converted, measured;

static int negate(void *user, MPI_Datatype type, int count, void *file, MPI_Offset at, void *state) {
  converted = type;
  for (int i = 0; i < count; i++) ((int *)file)[i] = -((int *)user)[at + i];
  return MPI_SUCCESS;
}

static int extent_in_file(MPI_Datatype type, MPI_Aint *extent, void *state) {
  measured = type;
  *extent = sizeof(int);
  return MPI_SUCCESS;
}

/* MPICH takes no conversion functions. */
static void data_representations(void) {
  MPI_File file;
  int value = 5;
  if (!on_muster || rank != 0) return;
  MPI_Register_datarep("negated", MPI_CONVERSION_FN_NULL, negate, extent_in_file, NULL);
  MPI_File_open(MPI_COMM_SELF, "negated", MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &file);
  MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "negated", MPI_INFO_NULL);
  MPI_File_write_at(file, 0, &value, 1, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_read_at(file, 0, &value, 1, MPI_INT, MPI_STATUS_IGNORE);
  MPI_File_close(&file);
  CHECK(value == -5 && converted == MPI_INT && measured == MPI_INT);
}

static void files(void) {
  MPI_File file;
  MPI_Errhandler handler;
  MPI_Offset position;
  MPI_Datatype etype, filetype;
  char datarep[MPI_MAX_DATAREP_STRING];
  int mode, wanted = MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE;
  MPI_File_create_errhandler(blame_file, &handler);
  MPI_File_set_errhandler(MPI_FILE_NULL, handler);
  MPI_Errhandler_free(&handler);
  MPI_File_open(MPI_COMM_SELF, "absent", MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
  BLAMED(MPI_FILE_NULL, MPI_ERR_NO_SUCH_FILE);

  MPI_File_open(WORLD, "seekable", wanted, MPI_INFO_NULL, &file);
  MPI_File_get_amode(file, &mode);
  CHECK(mode == wanted && MPI_File_fromint(MPI_File_toint(file)) == file);
  MPI_File_set_size(file, 40);
  MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "native", MPI_INFO_NULL);
  MPI_File_seek(file, -3, MPI_SEEK_END);
  MPI_File_seek(file, 1, MPI_SEEK_CUR);
  MPI_File_get_position(file, &position);
  CHECK(position == 8);
  MPI_File_close(&file);

  /* MPICH 5.0.2 crashes on MPI_DISPLACEMENT_CURRENT. */
  if (!on_muster) return;
  MPI_File_open(WORLD, "sequential", MPI_MODE_CREATE | MPI_MODE_WRONLY | MPI_MODE_SEQUENTIAL | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &file);
  MPI_File_write_ordered(file, "abcd", 4, MPI_CHAR, MPI_STATUS_IGNORE);
  MPI_Barrier(WORLD);
  MPI_File_set_view(file, MPI_DISPLACEMENT_CURRENT, MPI_INT, MPI_INT, "native", MPI_INFO_NULL);
  MPI_File_get_view(file, &position, &etype, &filetype, datarep);
  MPI_File_close(&file);
  CHECK(position == 8 && etype == MPI_INT && file == MPI_FILE_NULL);
}

static int among(int value, int first, int last) { return value >= first && value <= last; }

static void tool_interface(void) {
  MPI_Datatype type;
  MPI_T_enum enumeration;
  MPI_T_pvar_session session;
  char name[256];
  int level, count, verbosity, bind, scope, class, index, size, unused;
  MPI_T_init_thread(MPI_THREAD_SERIALIZED, &level);
  CHECK(level == MPI_THREAD_SERIALIZED || level == MPI_THREAD_MULTIPLE);
  CHECK(MPI_T_cvar_get_index("absent", &index) == MPI_T_ERR_INVALID_NAME);
  MPI_T_cvar_get_info(0, name, &(int){sizeof name}, &verbosity, &type, &enumeration, NULL, &(int){0}, &bind, &scope);
  CHECK(among(verbosity, MPI_T_VERBOSITY_USER_BASIC, MPI_T_VERBOSITY_MPIDEV_ALL) && bind == MPI_T_BIND_NO_OBJECT);
  CHECK(among(scope, MPI_T_SCOPE_CONSTANT, MPI_T_SCOPE_ALL_EQ) && MPI_Type_size(type, &size) == MPI_SUCCESS);
  MPI_T_pvar_get_num(&count);
  for (int i = 0; i < count; i++) {
    MPI_T_pvar_get_info(i, name, &(int){sizeof name}, &verbosity, &class, &type, &enumeration, NULL, &(int){0}, &bind, &unused, &unused, &unused);
    CHECK(among(class, MPI_T_PVAR_CLASS_STATE, MPI_T_PVAR_CLASS_GENERIC) && among(bind, MPI_T_BIND_NO_OBJECT, MPI_T_BIND_MPI_SESSION));
    CHECK(MPI_T_pvar_get_index(name, class, &index) == MPI_SUCCESS && index == i);
  }
  MPI_T_pvar_session_create(&session);
  /* In the standard ABI, MPICH 5.0.2 crashes on MPI_T_PVAR_ALL_HANDLES. */
  CHECK(!on_muster || MPI_T_pvar_start(session, MPI_T_PVAR_ALL_HANDLES) == MPI_SUCCESS);
  MPI_T_pvar_session_free(&session);
  CHECK(session == MPI_T_PVAR_SESSION_NULL && MPI_T_finalize() == MPI_SUCCESS);
}

int main(void) {
  char library[MPI_MAX_LIBRARY_VERSION_STRING];
  int level, same;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &level);
  MPI_Query_thread(&same);
  CHECK(level == MPI_THREAD_SERIALIZED && same == level);
  MPI_Comm_rank(WORLD, &rank);
  other = 1 - rank;
  MPI_Get_library_version(library, &same);
  on_muster = strncmp(library, "Muster", 6) == 0;
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);

  void (*parts[])(void) = {description,   handles_as_ints, statuses, later_messages, generalized_requests, collectives, datatypes,
                           communicators, attributes,      errors,   sessions,       windows,              files,       data_representations,
                           tool_interface};
  for (int i = 0; i < LENGTH(parts); i++) {
    parts[i]();
    MPI_Barrier(WORLD);
  }
  if (rank == 0) printf("%.6s passed\n", library);
  return MPI_Finalize();
}
