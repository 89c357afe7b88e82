/* Converts strings between Fortran and C. */
#include <string.h>

#include "fortran.h"

int is_root(const int *root, const MPI_Comm *comm) {
  int rank;
  return PMPI_Comm_rank(*comm, &rank) == MPI_SUCCESS && rank == *root;
}

/* Copies a string without its trailing blanks, and usually its leading ones, and returns whether anything is left. */
static int strip(char *to, const char *text, int length, int keep_leading) {
  while (length > 0 && text[length - 1] == ' ') length--;
  for (; !keep_leading && length > 0 && *text == ' '; length--) text++;
  if (to && length > 0) memcpy(to, text, length);
  return length > 0;
}

char *trim(const char *text, int length) {
  char *trimmed = fortran_allocate(length > 0 ? length : 0);
  strip(trimmed, text, length, 0);
  return trimmed;
}

static size_t list_bytes(int length, int count) { return (count + 1) * (sizeof(char *) + (length + sizeof(char *)) / sizeof(char *) * sizeof(char *)); }

/* Copies every stride-th string into a block, which gets their pointers, a null pointer and then their text. */
static char **fill_list(void *block, const char *texts, int length, int count, int stride, int f08) {
  /* The standard strips both ends of a spawn's arguments, but the programs of these modules are used to keeping the start. */
  int keep_leading = f08 && uses_mpich_or_intel_f08();
  char **list = block;
  for (size_t i = 0; i < (size_t)count; i++) {
    list[i] = (char *)(list + count + 1) + i * (length + 1);
    strip(list[i], texts + i * stride * length, length, keep_leading);
  }
  return list;
}

/* A blank string ends a list. */
static int list_length(const char *texts, int length, int stride) {
  int count = 0;
  while (strip(NULL, texts + (size_t)count * stride * length, length, 0)) count++;
  return count;
}

char **trim_each(const char *texts, int length, int count, int f08) {
  return count < 1 ? NULL : fill_list(fortran_allocate(list_bytes(length, count)), texts, length, count, 1, f08);
}

char **trim_list(const char *texts, int length, int wanted, int f08) {
  return wanted && !is_argv_null(texts) ? trim_each(texts, length, list_length(texts, length, 1), f08) : NULL;
}

char ***trim_lists(const char *texts, int length, int count, int f08) {
  if (count < 1 || is_argvs_null(texts)) return NULL;
  int longest = 0;
  for (int i = 0; i < count; i++) {
    int own = list_length(texts + (size_t)i * length, length, count);
    longest = own > longest ? own : longest;
  }
  size_t each = list_bytes(length, longest);
  char ***lists = fortran_allocate(count * (sizeof *lists + each));
  for (int i = 0; i < count; i++) {
    const char *first = texts + (size_t)i * length;
    lists[i] = fill_list((char *)(lists + count) + i * each, first, length, list_length(first, length, count), count, f08);
  }
  return lists;
}

void pad(char *to, int length, const char *text) {
  if (strcmp(text, UNWRITTEN) == 0) return;
  for (int i = 0; i < length; i++) to[i] = *text ? *text++ : ' ';
}

int text_capacity(int characters) { return characters <= 0 ? characters : characters < LONGEST_TEXT ? characters + 1 : LONGEST_TEXT; }
