/* What the program has freed lives on, under its own handle, while something refers to it. */
#include "conformance.h"

/* More than it takes for the slots of a table of handles to come round. */
#define OTHERS 300

/* In each ABI, the handles of communicators, datatypes and windows are passed alike. */
typedef MPI_Comm handle;

struct kind {
  int (*create)(int (*)(), int (*)(), int *, void *), (*free)(int *);
  int (*set)(handle, int, void *), (*get)(handle, int, void *, int *), (*delete)(handle, int);
};

static int deletions, deleted_key;

static int count_deletion(handle object, int key, void *value, void *state) {
  deletions++;
  deleted_key = key;
  return MPI_SUCCESS;
}

/* Returns a freed keyval that an attribute of the object holds. */
static int outlive(struct kind kind, handle object) {
  int key, others[OTHERS], found;
  void *value;
  kind.create(MPI_COMM_DUP_FN, count_deletion, &key, NULL);
  kind.set(object, key, &rank);
  int held = key;
  kind.free(&key);
  for (int i = 0; i < OTHERS; i++) {
    kind.create(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, &others[i], NULL);
    kind.get(object, others[i], &value, &found);
    if (found || others[i] == held) CHECK(!"a new keyval");
  }
  kind.get(object, held, &value, &found);
  CHECK(found && value == &rank);
  for (int i = 0; i < OTHERS; i++) kind.free(&others[i]);
  deletions = 0;
  return held;
}

static void keyvals(void) {
#define KIND(name)                                                                                                     \
  {(void *)MPI_##name##_create_keyval, MPI_##name##_free_keyval, (void *)MPI_##name##_set_attr,                        \
   (void *)MPI_##name##_get_attr, (void *)MPI_##name##_delete_attr}
  struct kind kinds[] = {KIND(Comm), KIND(Type), KIND(Win)};
  handle objects[3], copy;
  MPI_Comm_dup(WORLD, &objects[0]);
  MPI_Type_dup(MPI_INT, (MPI_Datatype *)&objects[1]);
  MPI_Win_create_dynamic(MPI_INFO_NULL, WORLD, (MPI_Win *)&objects[2]);
  for (int i = 0; i < 3; i++) {
    int held = outlive(kinds[i], objects[i]);
    kinds[i].delete(objects[i], held);
    CHECK(deletions == 1 && deleted_key == held);
  }
  MPI_Type_free((MPI_Datatype *)&objects[1]);
  MPI_Win_free((MPI_Win *)&objects[2]);

  int held = outlive(kinds[0], objects[0]);
  MPI_Comm_dup(objects[0], &copy);
  MPI_Comm_free(&objects[0]);
  MPI_Comm_set_attr(copy, held, NULL);
  MPI_Comm_free(&copy);
  CHECK(deletions == 3 && deleted_key == held);
}

static MPI_Datatype reduced;

static void add_pairs(void *in, void *inout, int *count, MPI_Datatype *type) {
  int bytes;
  MPI_Type_size(*type, &bytes);
  if (*type != reduced || bytes != 2 * sizeof(int)) CHECK(!"the datatype of the call");
  for (int i = 0; i < 2 * *count; i++) ((int *)inout)[i] += ((int *)in)[i];
}

static void freed_during_a_reduction(void) {
  MPI_Datatype type, others[OTHERS];
  MPI_Comm comm;
  MPI_Op op;
  MPI_Request request;
  int pair[] = {1, rank};
  MPI_Comm_dup(WORLD, &comm);
  MPI_Op_create(add_pairs, 1, &op);
  MPI_Type_contiguous(2, MPI_INT, &type);
  MPI_Type_commit(&type);
  reduced = type;
  MPI_Iallreduce(MPI_IN_PLACE, pair, 1, type, op, comm, &request);
  MPI_Type_free(&type);
  MPI_Op_free(&op);
  MPI_Comm_free(&comm);
  for (int i = 0; i < OTHERS; i++) MPI_Type_dup(MPI_CHAR, &others[i]);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  CHECK(pair[0] == RANKS && pair[1] == RANKS * (RANKS - 1) / 2);
  for (int i = 0; i < OTHERS; i++) MPI_Type_free(&others[i]);
}

static char blamed[MPI_MAX_OBJECT_NAME];

static void blame_by_name(MPI_Comm *comm, int *code, ...) { MPI_Comm_get_name(*comm, blamed, &(int){0}); }

static void freed_before_an_error(void) {
  MPI_Comm comm, later;
  MPI_Errhandler handler, original, other;
  MPI_Request request;
  int two[2] = {0}, one;
  MPI_Comm_dup(WORLD, &comm);
  MPI_Comm_set_name(comm, "freed");
  MPI_Comm_create_errhandler(blame_by_name, &handler);
  MPI_Comm_set_errhandler(comm, original = handler);
  MPI_Errhandler_free(&handler);
  MPI_Comm_create_errhandler(blame_by_name, &other);
  MPI_Comm_get_errhandler(comm, &handler);
  CHECK(handler == original && other != original);
  MPI_Errhandler_free(&handler);
  MPI_Errhandler_free(&other);
  /* The rest depends on errors that MPICH need not report. */
  if (!checks_arguments) return;

  MPI_Irecv(&one, 1, MPI_INT, previous, 0, comm, &request);
  MPI_Send(two, 2, MPI_INT, next, 0, comm);
  MPI_Comm stale = comm;
  MPI_Comm_free(&comm);
  MPI_Comm_dup(WORLD, &later);
  FAILS(MPI_ERR_TRUNCATE, MPI_Wait(&request, MPI_STATUS_IGNORE));
  CHECK(strcmp(blamed, "freed") == 0);

  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  FAILS(MPI_ERR_COMM, MPI_Comm_free(&stale));
  int key, copy;
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, &key, NULL);
  MPI_Comm_set_attr(later, copy = key, NULL);
  MPI_Comm_free_keyval(&key);
  key = copy;
  CHECK(MPI_Comm_free_keyval(&key) == MPI_SUCCESS);
  MPI_Comm_free(&later);
  FAILS(MPI_ERR_KEYVAL, MPI_Comm_set_attr(WORLD, copy, NULL));
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);
}

void handles(void) {
  keyvals();
  freed_during_a_reduction();
  freed_before_an_error();
}
