/*
 * MPI_Reduce_local for the pairs of type and operation that Java has checked and has found a native loop for.
 * Libraries call it on a few elements at a time, where entering the JVM would cost several times the work.
 */
#include "internal.h"

enum { SLOTS = 256 };

/* A slot is written once, with its loop last. The handles are those of the program's ABI. */
static struct reduction {
  int type, op;
  long element_bytes;
  void (*loop)(const void *left, const void *right, void *result, long bytes);
} known[SLOTS];

static struct reduction *slot_of(int type, int op) { return &known[((unsigned)type * 17 + (unsigned)op) % SLOTS]; }

/* Java calls it from one thread at a time. */
void muster_note_reduction(int type, int op, void (*loop)(const void *, const void *, void *, long), long element_bytes) {
  struct reduction *slot = slot_of(type, op);
  if (slot->loop) return;
  slot->type = type;
  slot->op = op;
  slot->element_bytes = element_bytes;
  __atomic_store_n(&slot->loop, loop, __ATOMIC_RELEASE);
}

int muster_reduceLocal(const void *in, void *in_out, MPI_Count count, int type, int op) {
  const struct reduction *slot = slot_of(type, op);
  if (!__atomic_load_n(&slot->loop, __ATOMIC_ACQUIRE) || slot->type != type || slot->op != op) return 0;
  /* Java finds the errors, and the array sections of Fortran, whose addresses are negative. */
  if (count < 0 || count > INT32_MAX || in == in_out || (intptr_t)in < FIRST_PAGE_BYTES || (intptr_t)in_out < FIRST_PAGE_BYTES) return 0;
  slot->loop(in, in_out, in_out, count * slot->element_bytes);
  return 1;
}
