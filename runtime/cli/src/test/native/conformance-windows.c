#include <unistd.h>

#include "conformance.h"

static void dynamic_and_shared(void) {
  MPI_Win win;
  int cell = 0, size, unit, local;
  MPI_Aint addresses[RANKS], bytes;
  MPI_Win_create_dynamic(MPI_INFO_NULL, WORLD, &win);
  MPI_Win_attach(win, &cell, sizeof cell);
  MPI_Get_address(&cell, &addresses[rank]);
  MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, addresses, 1, MPI_AINT, WORLD);
  MPI_Win_fence(0, win);
  MPI_Put(&rank, 1, MPI_INT, next, addresses[next], 1, MPI_INT, win);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
  CHECK(cell == previous);
  MPI_Win_detach(win, &cell);
  MPI_Win_free(&win);

  MPI_Comm host;
  int *own, *first;
  MPI_Comm_split_type(WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
  MPI_Comm_size(host, &size);
  MPI_Comm_rank(host, &local);
  MPI_Win_allocate_shared(sizeof *own, sizeof *own, MPI_INFO_NULL, host, &own, &win);
  MPI_Win_shared_query(win, 0, &bytes, &unit, &first);
  MPI_Win_fence(0, win);
  *own = 100 + local;
  MPI_Win_fence(0, win);
  CHECK(size > 1 && bytes == 4 && unit == 4 && own == first + local && first[size - 1] == 99 + size);
  MPI_Win_free(&win);

  MPI_Win_allocate_shared(local ? 0 : 64, 4, MPI_INFO_NULL, host, &own, &win);
  MPI_Win_shared_query(win, 1, &bytes, &unit, &first);
  CHECK(bytes == 0 && unit == 4 && first == NULL && (own == NULL) == (local > 0));
  MPI_Win_free(&win);

  MPI_Win_allocate(sizeof *own, sizeof *own, MPI_INFO_NULL, host, &own, &win);
  *own = 200 + local;
  MPI_Win_fence(0, win);
  MPI_Win_shared_query(win, size - 1, &bytes, &unit, &first);
  CHECK(bytes == 4 && unit == 4 && *first == 199 + size);
  MPI_Win_free(&win);

  MPI_Win_create(&cell, sizeof cell, 1, MPI_INFO_NULL, host, &win);
  MPI_Win_shared_query(win, 0, &bytes, &unit, &first);
  CHECK(local ? bytes == 0 && first == NULL : bytes == 4 && first == &cell);
  MPI_Win_free(&win);
}

static void adjacent_regions(void) {
  MPI_Win win;
  int cells[3] = {0};
  MPI_Aint addresses[RANKS];
  MPI_Win_create_dynamic(MPI_INFO_NULL, WORLD, &win);
  for (int i = 0; i < 3; i++) MPI_Win_attach(win, &cells[i], sizeof *cells);
  MPI_Get_address(cells, &addresses[rank]);
  MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, addresses, 1, MPI_AINT, WORLD);
  int values[] = {7, 8, 9};
  MPI_Win_fence(0, win);
  MPI_Put(values, 3, MPI_INT, next, addresses[next], 3, MPI_INT, win);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
  CHECK(memcmp(cells, values, sizeof values) == 0);
  for (int i = 0; i < 3; i++) MPI_Win_detach(win, &cells[i]);
  MPI_Win_free(&win);
}

static int has_hint(MPI_Win win, const char *key, const char *expected) {
  MPI_Info used;
  char value[64] = "";
  int flag;
  MPI_Win_get_info(win, &used);
  MPI_Info_get(used, key, sizeof value - 1, value, &flag);
  MPI_Info_free(&used);
  return strcmp(value, expected) == 0;
}

static void hints(void) {
  MPI_Win win;
  MPI_Info given;
  void *base;
  MPI_Info_create(&given);
  MPI_Info_set(given, "accumulate_ops", "same_op");
  MPI_Info_set(given, "colour", "red");
  MPI_Win_allocate(8, 1, given, WORLD, &base, &win);
  CHECK(has_hint(win, "accumulate_ops", "same_op") && has_hint(win, "accumulate_ordering", "rar,raw,war,waw"));
  CHECK(has_hint(win, "colour", ""));
  MPI_Win_free(&win);

  MPI_Info_set(given, "mpi_minimum_memory_alignment", "65536");
  MPI_Alloc_mem(8, given, &base);
  CHECK((size_t)base % 65536 == 0);
  MPI_Free_mem(base);
  MPI_Info_free(&given);
}

void windows(void) {
  MPI_Win win;
  unsigned *cells, one = 1, old, zero = 0, mine = 1 + rank;
  int flag, *flavor;
  void *base;
  MPI_Win_allocate(3 * sizeof *cells, sizeof *cells, MPI_INFO_NULL, WORLD, &cells, &win);
  MPI_Win_get_attr(win, MPI_WIN_BASE, &base, &flag);
  MPI_Win_get_attr(win, MPI_WIN_CREATE_FLAVOR, &flavor, &flag);
  CHECK(base == cells && *flavor == MPI_WIN_FLAVOR_ALLOCATE);
  memset(cells, 0, 3 * sizeof *cells);
  MPI_Barrier(WORLD);

  MPI_Win_lock_all(0, win);
  MPI_Fetch_and_op(&one, &old, MPI_UNSIGNED, 0, 0, MPI_SUM, win);
  MPI_Win_flush(0, win);
  MPI_Allreduce(MPI_IN_PLACE, &old, 1, MPI_UNSIGNED, MPI_SUM, WORLD);
  CHECK(old == 6);
  MPI_Compare_and_swap(&mine, &zero, &old, MPI_UNSIGNED, 1, 1, win);
  MPI_Win_flush_all(win);
  int winners = old == 0;
  MPI_Allreduce(MPI_IN_PLACE, &winners, 1, MPI_INT, MPI_SUM, WORLD);
  CHECK(winners == 1);
  MPI_Request request;
  MPI_Rget_accumulate(NULL, 0, MPI_DATATYPE_NULL, &old, 1, MPI_UNSIGNED, 0, 0, 1, MPI_UNSIGNED, MPI_NO_OP, win, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  CHECK(old == RANKS);
  MPI_Win_unlock_all(win);

  MPI_Group all, from, to;
  MPI_Win_get_group(win, &all);
  MPI_Group_incl(all, 1, &previous, &from);
  MPI_Group_incl(all, 1, &next, &to);
  MPI_Win_post(from, 0, win);
  MPI_Win_start(to, 0, win);
  MPI_Accumulate(&mine, 1, MPI_UNSIGNED, next, 2, 1, MPI_UNSIGNED, MPI_MAX, win);
  MPI_Win_complete(win);
  MPI_Win_wait(win);
  CHECK(cells[2] == 1u + previous);
  MPI_Barrier(WORLD);
  MPI_Win_lock(MPI_LOCK_SHARED, next, 0, win);
  MPI_Get(&old, 1, MPI_UNSIGNED, next, 2, 1, MPI_UNSIGNED, win);
  MPI_Win_unlock(next, win);
  CHECK(old == mine);
  MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN);
  if (checks_arguments) FAILS(MPI_ERR_LOCKTYPE, MPI_Win_lock(0, next, 0, win));
  if (checks_arguments) FAILS(MPI_ERR_TYPE, MPI_Compare_and_swap(&mine, &zero, &old, MPI_FLOAT, 1, 1, win));
  MPI_Win_free(&win);
  CHECK(win == MPI_WIN_NULL);
  dynamic_and_shared();
  adjacent_regions();
  hints();
}

void files(void) {
  MPI_File file;
  MPI_Status status;
  CHECK(chdir("files") == 0);
  FAILS(MPI_ERR_NO_SUCH_FILE, MPI_File_open(WORLD, "absent", MPI_MODE_RDONLY, MPI_INFO_NULL, &file));
  CHECK(MPI_File_open(WORLD, "data", MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &file) == MPI_SUCCESS);
  CHECK(access("data", F_OK) == 0);
#ifndef MPI_ABI_VERSION
  CHECK(MPI_File_f2c(MPI_File_c2f(file)) == file);
#endif

  MPI_Datatype column, etype, filetype;
  int values[8] = {rank, 10 + rank};
  MPI_Type_create_subarray(2, (int[]){2, RANKS}, (int[]){2, 1}, (int[]){0, rank}, MPI_ORDER_C, MPI_INT, &column);
  MPI_Type_commit(&column);
  MPI_File_set_view(file, 0, MPI_INT, column, "native", MPI_INFO_NULL);
  MPI_Type_free(&column);
  MPI_File_write_all(file, values, 2, MPI_INT, &status);
  MPI_Offset offset;
  MPI_File_get_position(file, &offset);
  CHECK(count_of(&status, MPI_INT) == 2 && offset == 2);
  char datarep[MPI_MAX_DATAREP_STRING];
  MPI_File_get_view(file, &offset, &etype, &filetype, datarep);
  CHECK(etype == MPI_INT && strcmp(datarep, "native") == 0 && MPI_Type_free(&filetype) == MPI_SUCCESS);
  MPI_File_sync(file);
  MPI_Barrier(WORLD);

  MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "native", MPI_INFO_NULL);
  MPI_Request request;
  MPI_File_iread_at(file, 0, values, 8, MPI_INT, &request);
  MPI_Wait(&request, &status);
  CHECK(memcmp(values, (int[]){0, 1, 2, 3, 10, 11, 12, 13}, sizeof values) == 0 && count_of(&status, MPI_INT) == 8);
  MPI_File_seek_shared(file, -RANKS, MPI_SEEK_END);
  MPI_File_read_ordered_begin(file, values, 1, MPI_INT);
  MPI_File_read_ordered_end(file, values, &status);
  MPI_File_get_size(file, &offset);
  CHECK(values[0] == 10 + rank && offset == sizeof values);
  MPI_File_close(&file);
  CHECK(file == MPI_FILE_NULL);
}
