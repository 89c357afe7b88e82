/*
 * Runs a blocking collective whose arguments are all those of an earlier one, from the steps that Java has recorded for that. At a
 * message that cannot leave or does not arrive at once, Java takes over.
 */
#include "function_numbers.h"
#include "ring.h"

enum { RECORDINGS = 61, MAX_WORDS = 9, MAX_ARRAYS = 4, MAX_NUMBERS = 64, MAX_STEPS = 32, UNSUITABLE = -1 };

enum action { SEND, RECEIVE, RECEIVE_AND_COMBINE, COPY, COMBINE };

/* NativeSteps.java writes it. */
struct step {
  int64_t action, index_in_schedule;
  struct peer *peer;
  int64_t envelope, source;
  const char *left, *right; /* A null operand stands for the message. */
  char *result;
  int64_t length;
  void (*loop)(const void *left, const void *right, void *result, long bytes);
};

/* RepeatedCollectives.java has the same layout. */
static struct recording {
  int64_t index, function, words, frame[MAX_WORDS];
  int64_t step_count, stopped_at;
  uint32_t *calls; /* It counts the communicator's blocking collectives, and so gives each its own tag. */
  int64_t tag_step;
  int64_t array_count, array_bytes;
  const void *arrays[MAX_ARRAYS];
  int32_t numbers[MAX_NUMBERS];
  struct step steps[MAX_STEPS];
  int64_t generation, misses;
} recordings[RECORDINGS];

/* Returns 0 for a function that is no blocking collective. */
static inline int count_arguments(int function) {
  switch (function) {
    case NUMBER_MPI_Barrier: return 1;
    case NUMBER_MPI_Bcast: return 5;
    case NUMBER_MPI_Allreduce:
    case NUMBER_MPI_Reduce_scatter:
    case NUMBER_MPI_Reduce_scatter_block:
    case NUMBER_MPI_Scan:
    case NUMBER_MPI_Exscan: return 6;
    case NUMBER_MPI_Reduce:
    case NUMBER_MPI_Allgather:
    case NUMBER_MPI_Alltoall: return 7;
    case NUMBER_MPI_Gather:
    case NUMBER_MPI_Scatter:
    case NUMBER_MPI_Allgatherv: return 8;
    case NUMBER_MPI_Gatherv:
    case NUMBER_MPI_Scatterv:
    case NUMBER_MPI_Alltoallv: return 9;
    default: return 0;
  }
}

/* Returns the recording of a call that has been seen before, or else notes the call and returns null. */
static inline struct recording *find(const struct call *call, int words) {
  uint64_t hash = call->function;
  for (int i = 0; i < words; i++) hash = hash * 33 + call->frame[i];
  struct recording *recording = &recordings[hash % RECORDINGS];
  int64_t differences = (recording->function ^ call->function) | (recording->generation ^ muster_generation);
  for (int i = 0; i < words; i++) differences |= recording->frame[i] ^ call->frame[i];
  if (!differences) return recording;
  recording->index = recording - recordings;
  recording->function = call->function;
  recording->words = words;
  memcpy(recording->frame, call->frame, words * sizeof *call->frame);
  recording->step_count = UNSUITABLE;
  recording->generation = muster_generation;
  recording->misses = 0;
  return NULL;
}

static inline int has_same_arrays(const struct recording *recording) {
  for (int i = 0; i < recording->array_count; i++) {
    if (memcmp(recording->arrays[i], (const char *)recording->numbers + i * recording->array_bytes, recording->array_bytes) != 0) return 0;
  }
  return 1;
}

static inline int receive(const struct step *step, int64_t tag) {
  const struct slot *frame = await_frame(step->peer, muster_engine.polls);
  if (!frame || frame->word0 != (step->envelope | tag) || frame->word1 != step->source << 32 || length_of(frame) != step->length) return 0;
  const char *message = payload_of(step->peer, step->length);
  if (step->length && step->action == RECEIVE) memcpy(step->result, message, step->length);
  else if (step->length) step->loop(step->left ? step->left : message, step->right ? step->right : message, step->result, step->length);
  consume_frame(step->peer, step->length);
  return 1;
}

static inline int run(struct recording *recording, const struct step *step, int64_t tag) {
  switch (step->action) {
    case SEND:
      if (step->peer->credit >= cost_of(step->length)) return write_frame(step->peer, step->envelope | tag, step->source << 32, step->left, step->length);
      recording->step_count = UNSUITABLE; /* Java lends more as it records the call again. */
      return 0;
    case COPY: memmove(step->result, step->left, step->length); return 1;
    case COMBINE: step->loop(step->left, step->right, step->result, step->length); return 1;
    default: return receive(step, tag);
  }
}

int muster_repeat_collective(struct call *call) {
  int words = muster_engine.access == MAY_SEND_AND_RECEIVE ? count_arguments(call->function) : 0;
  struct recording *recording = words ? find(call, words) : NULL;
  if (!recording) return 0;
  if (recording->step_count == UNSUITABLE || !has_same_arrays(recording)) {
    if (is_time_to_ask(&recording->misses)) *call = (struct call){MUSTER_RECORD, (const int64_t *)recording};
    return 0;
  }
  int64_t tag = *recording->calls * recording->tag_step & INT32_MAX;
  for (const struct step *step = recording->steps, *end = step + recording->step_count; step < end; step++) {
    if (!run(recording, step, tag)) {
      recording->stopped_at = step->index_in_schedule;
      *call = (struct call){MUSTER_RESUME, (const int64_t *)recording};
      return 0;
    }
  }
  ++*recording->calls;
  recording->misses = 0;
  return 1;
}
