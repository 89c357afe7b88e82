/* Converts Fortran's special values and strings, and defines the few procedures that the generator's tables lack. */
#include "fortran.h"

#include <string.h>

/* The common blocks of mpif.h and of both modules. If the program defines them, its definitions are used. */
#define COMMON __attribute__((aligned(64)))
struct {
  MPI_Fint bottom, in_place, status_ignore[MPI_F_STATUS_SIZE];
} mpipriv1_ COMMON;
struct {
  MPI_Fint statuses_ignore[MPI_F_STATUS_SIZE], errcodes_ignore;
} mpipriv2_ COMMON;
struct {
  char argvs_null, argv_null;
} mpiprivc_ COMMON;
MPI_Fint mpifcmb5_ COMMON; /* MPI_UNWEIGHTED */
MPI_Fint mpifcmb9_ COMMON; /* MPI_WEIGHTS_EMPTY */

static __attribute__((constructor)) void set_c_status_constants(void) {
  MPI_F08_STATUS_IGNORE = (void *)(MPI_F_STATUS_IGNORE = mpipriv1_.status_ignore);
  MPI_F08_STATUSES_IGNORE = (void *)(MPI_F_STATUSES_IGNORE = mpipriv2_.statuses_ignore);
}

void *fortran_buffer(void *buffer) {
  return buffer == &mpipriv1_.bottom ? MPI_BOTTOM : buffer == &mpipriv1_.in_place ? MPI_IN_PLACE : buffer;
}

MPI_Status *fortran_status(void *status) {
  return status == mpipriv1_.status_ignore || status == mpipriv2_.statuses_ignore ? MPI_STATUS_IGNORE : status;
}

int *fortran_weights(int *weights) {
  return weights == &mpifcmb5_ ? MPI_UNWEIGHTED : weights == &mpifcmb9_ ? MPI_WEIGHTS_EMPTY : weights;
}

int *fortran_errcodes(int *errcodes) { return errcodes == &mpipriv2_.errcodes_ignore ? MPI_ERRCODES_IGNORE : errcodes; }

void count_from_one(int *indices, int count) {
  for (int i = 0; i < count; i++) indices[i] += indices[i] != MPI_UNDEFINED;
}

int is_root(const int *root, const MPI_Comm *comm) {
  int rank;
  return PMPI_Comm_rank(*comm, &rank) == MPI_SUCCESS && rank == *root;
}

static void *allocate(size_t bytes) {
  void *block = calloc(1, bytes + 1);
  if (!block) abort();
  return block;
}

/* Copies a string without its blanks at either end, and returns whether anything is left. */
static int strip(char *to, const char *text, int length) {
  while (length > 0 && text[length - 1] == ' ') length--;
  for (; length > 0 && *text == ' '; length--) text++;
  if (to && length > 0) memcpy(to, text, length);
  return length > 0;
}

char *trim(const char *text, int length) {
  char *trimmed = allocate(length > 0 ? length : 0);
  strip(trimmed, text, length);
  return trimmed;
}

static size_t list_bytes(int length, int count) { return (count + 1) * (sizeof(char *) + (length + sizeof(char *)) / sizeof(char *) * sizeof(char *)); }

/* Copies every stride-th string into a block, which gets their pointers, a null pointer and then their text. */
static char **fill_list(void *block, const char *texts, int length, int count, int stride) {
  char **list = block;
  for (size_t i = 0; i < (size_t)count; i++) {
    list[i] = (char *)(list + count + 1) + i * (length + 1);
    strip(list[i], texts + i * stride * length, length);
  }
  return list;
}

/* A blank string ends a list. */
static int list_length(const char *texts, int length, int stride) {
  int count = 0;
  while (strip(NULL, texts + (size_t)count * stride * length, length)) count++;
  return count;
}

char **trim_each(const char *texts, int length, int count) {
  return count < 1 ? NULL : fill_list(allocate(list_bytes(length, count)), texts, length, count, 1);
}

char **trim_list(const char *texts, int length, int wanted) {
  return wanted && texts != &mpiprivc_.argv_null ? trim_each(texts, length, list_length(texts, length, 1)) : NULL;
}

char ***trim_lists(const char *texts, int length, int count) {
  if (count < 1 || texts == &mpiprivc_.argvs_null) return NULL;
  int longest = 0;
  for (int i = 0; i < count; i++) {
    int own = list_length(texts + (size_t)i * length, length, count);
    longest = own > longest ? own : longest;
  }
  size_t each = list_bytes(length, longest);
  char ***lists = allocate(count * (sizeof *lists + each));
  for (int i = 0; i < count; i++) {
    const char *first = texts + (size_t)i * length;
    lists[i] = fill_list((char *)(lists + count) + i * each, first, length, list_length(first, length, count), count);
  }
  return lists;
}

void pad(char *to, int length, const char *text) {
  if (strcmp(text, UNWRITTEN) == 0) return;
  for (int i = 0; i < length; i++) to[i] = *text ? *text++ : ' ';
}

static double wtime(void) { return MPI_Wtime(); }
static double wtick(void) { return MPI_Wtick(); }
static MPI_Aint aint_add(const MPI_Aint *base, const MPI_Aint *disp) { return MPI_Aint_add(*base, *disp); }
static MPI_Aint aint_diff(const MPI_Aint *a, const MPI_Aint *b) { return MPI_Aint_diff(*a, *b); }
static void pcontrol(const int *level) { MPI_Pcontrol(*level); }
static void nothing(void) {}
NAMES(wtime, "mpi_wtime", "MPI_WTIME");
NAMES(wtick, "mpi_wtick", "MPI_WTICK");
NAMES(aint_add, "mpi_aint_add", "MPI_AINT_ADD");
NAMES(aint_diff, "mpi_aint_diff", "MPI_AINT_DIFF");
NAMES(pcontrol, "mpi_pcontrol", "MPI_PCONTROL");
NAMES(nothing, "mpi_f_sync_reg", "MPI_F_SYNC_REG");
ALIAS(nothing, "MPI_F_sync_reg_fts");
NAMES(nothing, "mpi_conversion_fn_null", "MPI_CONVERSION_FN_NULL");

static void copy_value(int *object, int *key, void *state, const MPI_Aint *in, MPI_Aint *out, int *flag, int *ierror) {
  *out = *in;
  *flag = 1;
  *ierror = MPI_SUCCESS;
}

static void copy_nothing(int *object, int *key, void *state, void *in, void *out, int *flag, int *ierror) {
  *flag = 0;
  *ierror = MPI_SUCCESS;
}

static void delete_nothing(int *object, int *key, void *value, void *state, int *ierror) { *ierror = MPI_SUCCESS; }

#define ATTRIBUTE_FUNCTIONS(lower, upper)                                        \
  NAMES(copy_value, "mpi_" lower "dup_fn", "MPI_" upper "DUP_FN");               \
  NAMES(copy_nothing, "mpi_" lower "null_copy_fn", "MPI_" upper "NULL_COPY_FN"); \
  NAMES(delete_nothing, "mpi_" lower "null_delete_fn", "MPI_" upper "NULL_DELETE_FN")
ATTRIBUTE_FUNCTIONS("", "");
ATTRIBUTE_FUNCTIONS("comm_", "COMM_");
ATTRIBUTE_FUNCTIONS("type_", "TYPE_");
ATTRIBUTE_FUNCTIONS("win_", "WIN_");
