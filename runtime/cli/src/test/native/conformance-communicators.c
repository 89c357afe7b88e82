#include "conformance.h"

void communicators(void) {
  MPI_Group world, odd, even, none;
  int result, size, translated[2];
  MPI_Comm_group(WORLD, &world);
  MPI_Group_range_incl(world, 1, (int[][3]){{3, 1, -2}}, &odd);
  MPI_Group_difference(world, odd, &even);
  MPI_Group_intersection(odd, even, &none);
  MPI_Group_translate_ranks(odd, 2, (int[]){0, MPI_PROC_NULL}, world, translated);
  MPI_Group_rank(odd, &result);
  CHECK(none == MPI_GROUP_EMPTY && translated[0] == 3 && translated[1] == MPI_PROC_NULL);
  CHECK(result == (rank % 2 ? (3 - rank) / 2 : MPI_UNDEFINED));
  MPI_Group_free(&none);

  MPI_Comm some, half, inter, merged;
  MPI_Comm_create(WORLD, even, &some);
  CHECK((some == MPI_COMM_NULL) == rank % 2);
  if (some != MPI_COMM_NULL) MPI_Comm_free(&some);
  MPI_Request request;
  MPI_Comm_idup(WORLD, &some, &request);
  do MPI_Request_get_status(request, &result, MPI_STATUS_IGNORE);
  while (!result);
  MPI_Comm_compare(WORLD, some, &result);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  CHECK(result == MPI_CONGRUENT);
  MPI_Comm_disconnect(&some);

  MPI_Comm_split(WORLD, rank % 2, -rank, &half);
  MPI_Intercomm_create(half, 0, WORLD, rank % 2 ? 2 : 3, 9, &inter);
  MPI_Comm_remote_size(inter, &size);
  int value = rank;
  MPI_Bcast(&value, 1, MPI_INT, rank == 2 ? MPI_ROOT : rank == 0 ? MPI_PROC_NULL : 0, inter);
  CHECK(size == 2 && value == (rank ? 2 : 0));
  MPI_Reduce(&rank, &value, 1, MPI_INT, MPI_SUM, rank == 2 ? MPI_ROOT : rank == 0 ? MPI_PROC_NULL : 0, inter);
  CHECK(rank != 2 || value == 4);
  MPI_Intercomm_merge(inter, rank % 2 == 0, &merged);
  MPI_Comm_rank(merged, &result);
  CHECK(result == ((int[]){3, 1, 2, 0})[rank]);

  char text[MPI_MAX_INFO_VAL];
  MPI_Comm_set_name(half, "half");
  MPI_Comm_get_name(half, text, &size);
  CHECK(strcmp(text, "half") == 0 && size == 4);
  MPI_Info info, copy;
  MPI_Info_create(&info);
  MPI_Info_set(info, "first", "one");
  MPI_Info_set(info, "second", "twenty");
  MPI_Info_dup(info, &copy);
  MPI_Info_delete(info, "first");
  MPI_Info_get(copy, "second", 6, text, &result);
  CHECK(result && strcmp(text, "twenty") == 0);
  MPI_Info_get_valuelen(info, "first", &size, &result);
  MPI_Info_get_nthkey(copy, 1, text);
  CHECK(!result && strcmp(text, "second") == 0);
  MPI_Info_free(&info);
  CHECK(info == MPI_INFO_NULL);
}

void topologies(void) {
  MPI_Comm grid, row, graph;
  int dims[2] = {0}, periods[2], coords[2], source, dest, kind, got[4] = {-1, -1, -1, -1};
  MPI_Dims_create(RANKS, 2, dims);
  MPI_Cart_create(WORLD, 2, dims, (int[]){0, 1}, 0, &grid);
  MPI_Cart_get(grid, 2, dims, periods, coords);
  MPI_Cart_shift(grid, 0, 1, &source, &dest);
  MPI_Topo_test(grid, &kind);
  CHECK(kind == MPI_CART && dims[1] == 2 && !periods[0] && periods[1] && coords[0] == rank / 2);
  CHECK(rank < 2 ? source == MPI_PROC_NULL && dest == rank + 2 : source == rank - 2 && dest == MPI_PROC_NULL);
  MPI_Neighbor_allgather(&rank, 1, MPI_INT, got, 1, MPI_INT, grid);
  CHECK(got[rank < 2] == (rank ^ 2) && got[rank >= 2] == -1 && got[2] == (rank ^ 1));
  MPI_Cart_sub(grid, (int[]){0, 1}, &row);
  MPI_Cart_rank(row, (int[]){3}, &source);
  CHECK(source == 1);

  MPI_Graph_create(WORLD, 3, (int[]){1, 3, 4}, (int[]){1, 0, 2, 1}, 0, &graph);
  CHECK((graph == MPI_COMM_NULL) == (rank == 3));
  if (rank < 3) {
    MPI_Graph_neighbors(graph, 1, 2, got);
    MPI_Graphdims_get(graph, &source, &dest);
    CHECK(got[0] == 0 && got[1] == 2 && source == 3 && dest == 4);
  }

  MPI_Dist_graph_create_adjacent(WORLD, 1, &previous, MPI_UNWEIGHTED, 1, &next, MPI_UNWEIGHTED, MPI_INFO_NULL, 0, &graph);
  MPI_Dist_graph_neighbors_count(graph, &source, &dest, &kind);
  MPI_Neighbor_alltoallw(&rank, (int[]){1}, (MPI_Aint[]){0}, (MPI_Datatype[]){MPI_INT}, got, (int[]){1}, (MPI_Aint[]){4},
                         (MPI_Datatype[]){MPI_INT}, graph);
  CHECK(!kind && source == 1 && got[1] == previous);
  MPI_Dist_graph_create(WORLD, 1, &rank, (int[]){1}, &next, (int[]){10 + rank}, MPI_INFO_NULL, 0, &graph);
  MPI_Dist_graph_neighbors(graph, 1, &source, got, 1, &dest, got + 1);
  CHECK(source == previous && dest == next && got[0] == 10 + previous && got[1] == 10 + rank);
}

static int increment(MPI_Comm comm, int key, void *state, void *in, void *out, int *flag) {
  *(char **)out = (char *)in + 1;
  *flag = 1;
  return MPI_SUCCESS;
}

static int note(MPI_Comm object, int key, void *value, void *state) {
  *(void **)state = value;
  return MPI_SUCCESS;
}

/* A copy callback that deletes the attribute whose keyval is its state. */
static int delete_other(MPI_Comm object, int key, void *state, void *in, void *out, int *flag) {
  *flag = 0;
  return MPI_Comm_delete_attr(object, *(int *)state);
}

/* The standard leaves most of this open, so it is checked only on Muster. */
static void misused_keyvals(void) {
  int deleting, deleted, of_types, flag, *host, *io;
  void *value;
  MPI_Comm comm, copy;
  MPI_Comm_dup(WORLD, &comm);
  MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN);
  MPI_Comm_get_attr(comm, MPI_HOST, &host, &flag);
  MPI_Comm_get_attr(comm, MPI_IO, &io, &flag);
  CHECK(*host == MPI_PROC_NULL && *io == MPI_ANY_SOURCE);
  FAILS(MPI_ERR_KEYVAL, MPI_Comm_set_attr(comm, MPI_TAG_UB, NULL));
  FAILS(MPI_ERR_KEYVAL, MPI_Comm_get_attr(comm, MPI_KEYVAL_INVALID, &value, &flag));
  MPI_Type_create_keyval(MPI_TYPE_NULL_COPY_FN, MPI_TYPE_NULL_DELETE_FN, &of_types, NULL);
  FAILS(MPI_ERR_KEYVAL, MPI_Comm_set_attr(comm, of_types, NULL));
  MPI_Type_free_keyval(&of_types);

  MPI_Comm_create_keyval(delete_other, MPI_COMM_NULL_DELETE_FN, &deleting, &deleted);
  MPI_Comm_create_keyval(MPI_COMM_DUP_FN, MPI_COMM_NULL_DELETE_FN, &deleted, NULL);
  MPI_Comm_set_attr(comm, deleting, NULL);
  MPI_Comm_set_attr(comm, deleted, NULL);
  MPI_Comm_dup(comm, &copy);
  MPI_Comm_get_attr(copy, deleted, &value, &flag);
  CHECK(!flag);
  MPI_Comm_free(&copy);
  MPI_Comm_free(&comm);
}

static void limits_of_infos(void) {
  char text[MPI_MAX_INFO_VAL + 2] = "";
  int flag;
  MPI_Info info;
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  MPI_Info_create(&info);
  CHECK(MPI_Info_set(info, "empty", "") == MPI_SUCCESS);
  FAILS(MPI_ERR_INFO_KEY, MPI_Info_set(info, "", "value"));
  memset(text, 'x', MPI_MAX_INFO_VAL);
  CHECK(MPI_Info_set(info, "longest", text) == MPI_SUCCESS);
  strcpy(text + MPI_MAX_INFO_VAL - 1, "\xc3\xa9"); /* One character of two bytes. */
  FAILS(MPI_ERR_INFO_VALUE, MPI_Info_set(info, "longer", text));
  MPI_Info_free(&info);
  FAILS(MPI_ERR_INFO, MPI_Info_set(MPI_INFO_NULL, "key", "value"));
  FAILS(MPI_ERR_INFO, MPI_Info_set(MPI_INFO_ENV, "key", "value"));
  MPI_Info_get(MPI_INFO_ENV, "maxprocs", MPI_MAX_INFO_VAL, text, &flag);
  CHECK(flag && atoi(text) == RANKS);
  MPI_Info_get(MPI_INFO_ENV, "arch", MPI_MAX_INFO_VAL, text, &flag);
  CHECK(flag);
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);
}

void attributes(void) {
  if (checks_arguments) {
    misused_keyvals();
    limits_of_infos();
  }
  int *bound, flag, copied, dropped, same;
  char values[2], *got, *deleted = NULL;
  MPI_Comm_get_attr(WORLD, MPI_TAG_UB, &bound, &flag);
  CHECK(flag && *bound >= 32767);

  MPI_Comm first, second;
  MPI_Comm_create_keyval(increment, note, &copied, &deleted);
  MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, &dropped, NULL);
  MPI_Comm_dup(WORLD, &first);
  MPI_Comm_set_attr(first, copied, values);
  MPI_Comm_set_attr(first, dropped, values);
  MPI_Comm_dup(first, &second);
  MPI_Comm_get_attr(second, dropped, &got, &flag);
  CHECK(!flag);
  MPI_Comm_get_attr(second, copied, &got, &flag);
  CHECK(flag && got == values + 1);
  MPI_Comm_delete_attr(first, copied);
  CHECK(deleted == values);
  MPI_Comm_free_keyval(&copied);
  MPI_Comm_free(&second);
  CHECK(copied == MPI_KEYVAL_INVALID && deleted == values + 1);

  MPI_Datatype type;
  MPI_Type_create_keyval(MPI_TYPE_DUP_FN, (MPI_Type_delete_attr_function *)note, &same, &deleted);
  MPI_Type_set_attr(MPI_FLOAT, same, &flag);
  MPI_Type_dup(MPI_FLOAT, &type);
  MPI_Type_free(&type);
  CHECK(deleted == (char *)&flag);
  MPI_Type_delete_attr(MPI_FLOAT, same);
}

static MPI_Comm blamed;
static int blamed_for;

static void blame(MPI_Comm *comm, int *code, ...) {
  blamed = *comm;
  blamed_for = class_of(*code);
}

void errors(void) {
  MPI_Comm comm;
  MPI_Errhandler handler, same;
  MPI_Comm_dup(WORLD, &comm);
  MPI_Comm_get_errhandler(comm, &same);
  CHECK(same == MPI_ERRORS_ARE_FATAL);
  MPI_Comm_create_errhandler(blame, &handler);
  MPI_Comm_set_errhandler(comm, handler);
  MPI_Comm_get_errhandler(comm, &same);
  CHECK(same == handler);
  MPI_Errhandler_free(&same);
  MPI_Errhandler_free(&handler);

  int two[2] = {0}, length;
  if (checks_arguments) {
    FAILS(MPI_ERR_RANK, MPI_Send(two, 1, MPI_INT, RANKS, 0, comm));
    CHECK(blamed == comm && blamed_for == MPI_ERR_RANK);
    FAILS(MPI_ERR_TAG, MPI_Send(two, 1, MPI_INT, 0, -3, comm));
    FAILS(MPI_ERR_COUNT, MPI_Send(two, -1, MPI_INT, 0, 0, comm));
    FAILS(MPI_ERR_TYPE, MPI_Send(two, 1, MPI_DATATYPE_NULL, 0, 0, comm));
    FAILS(MPI_ERR_TYPE, MPI_Send(two, 1, (MPI_Datatype)MPI_SUM, 0, 0, comm));
    FAILS(MPI_ERR_BUFFER, MPI_Send(NULL, 1, MPI_INT, 0, 0, comm));
    FAILS(MPI_ERR_ARG, MPI_Comm_rank(comm, NULL));
    FAILS(MPI_ERR_ROOT, MPI_Bcast(two, 1, MPI_INT, RANKS, comm));
    FAILS(MPI_ERR_OP, MPI_Allreduce(two, two + 1, 1, MPI_FLOAT, MPI_BAND, comm));
    FAILS(MPI_ERR_TOPOLOGY, MPI_Cartdim_get(comm, two));
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
    MPI_Comm world = WORLD;
    FAILS(MPI_ERR_COMM, MPI_Barrier(MPI_COMM_NULL));
    FAILS(MPI_ERR_COMM, MPI_Comm_free(&world));
  }

  MPI_Request requests[2];
  MPI_Status statuses[2];
  MPI_Isend(two, 2, MPI_INT, next, 0, comm, &requests[0]);
  MPI_Irecv(&length, 1, MPI_INT, previous, 0, comm, &requests[1]);
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
  MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
  FAILS(MPI_ERR_IN_STATUS, MPI_Waitall(2, requests, statuses));
  CHECK(statuses[0].MPI_ERROR == MPI_SUCCESS && class_of(statuses[1].MPI_ERROR) == MPI_ERR_TRUNCATE);
  MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);

  int class, code;
  char text[MPI_MAX_ERROR_STRING];
  MPI_Add_error_class(&class);
  MPI_Add_error_code(class, &code);
  MPI_Add_error_string(code, "mine");
  MPI_Error_string(code, text, &length);
  MPI_Comm_call_errhandler(comm, code);
  CHECK(strcmp(text, "mine") == 0 && blamed_for == class);
}
