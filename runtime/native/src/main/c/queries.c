/*
 * Remembers Java's answers to the three questions that programs ask in their inner loops. Any thread may ask, so an answer and its
 * handle share one word.
 */
#include "function_numbers.h"
#include "internal.h"

enum { COMM_RANK, COMM_SIZE, TYPE_SIZE, QUESTIONS, SLOTS = 61 };

static uint64_t answers[QUESTIONS][SLOTS];

/* Returns null for any other call. A datatype that the program may free has a negative handle in both ABIs. */
static uint64_t *slot_of(int function, const int64_t *frame) {
  switch (function & ~MUSTER_ANY_THREAD) {
    case NUMBER_MPI_Comm_rank: return &answers[COMM_RANK][(uint32_t)frame[0] % SLOTS];
    case NUMBER_MPI_Comm_size: return &answers[COMM_SIZE][(uint32_t)frame[0] % SLOTS];
    case NUMBER_MPI_Type_size: return frame[0] > 0 ? &answers[TYPE_SIZE][(uint32_t)frame[0] % SLOTS] : NULL;
    default: return NULL;
  }
}

int muster_query(int function, const int64_t *frame) {
  uint64_t *slot = slot_of(function, frame);
  if (!slot || frame[1] < FIRST_PAGE_BYTES) return muster_enter_java(function, frame);
  uint32_t handle = frame[0], *result = (uint32_t *)frame[1];
  uint64_t known = __atomic_load_n(slot, __ATOMIC_RELAXED);
  if (known && known >> 32 == handle) {
    *result = known;
    return MPI_SUCCESS;
  }
  int code = muster_enter_java(function, frame);
  if (code == MPI_SUCCESS) __atomic_store_n(slot, (uint64_t)handle << 32 | *result, __ATOMIC_RELAXED);
  return code;
}

void muster_forget_answers(void) {
  for (int question = 0; question < QUESTIONS; question++) {
    for (int slot = 0; slot < SLOTS; slot++) __atomic_store_n(&answers[question][slot], 0, __ATOMIC_RELAXED);
  }
}
