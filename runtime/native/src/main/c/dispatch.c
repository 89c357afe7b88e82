/*
 * Decides whether a call stays in C, as entering the JVM costs more than a short message. It may only while the engine has nothing
 * under way that it could overtake.
 */
#include "function_numbers.h"
#include "short_messages.h"

struct muster_engine muster_engine;
int64_t muster_generation = 1;

static int ends_communicators(int function) {
  return function == NUMBER_MPI_Comm_free || function == NUMBER_MPI_Comm_disconnect || function == NUMBER_MPI_Finalize ||
         function == NUMBER_MPI_Session_finalize;
}

/* Java grants access again as the call ends. In a callback that is wrong, as an outer call is still under way. */
static int call_in_java(int function, const int64_t *frame) {
  muster_withdraw_access();
  int code = muster_enter_java(function, frame);
  if (muster_self->in_callback) muster_withdraw_access();
  return code;
}

int muster_dispatch(int function, const int64_t *frame) {
  struct call call = {function, frame};
  if (muster_engine.access && !muster_engine.entered) {
    /* SingleThreadGuard.java explains why no fence is needed. */
    __atomic_store_n(&muster_engine.entered, 1, __ATOMIC_RELAXED);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    int is_done = !__atomic_load_n(&muster_engine.due, __ATOMIC_ACQUIRE) && (muster_carry_message(&call) || muster_repeat_collective(&call));
    struct route *wanted = muster_wanted_route;
    muster_wanted_route = NULL;
    int needs_java = wanted || (is_done && muster_engine.needs_settling);
    __atomic_store_n(&muster_engine.entered, 0, __ATOMIC_RELEASE);
    if (needs_java) call_in_java(wanted ? MUSTER_FIND_ROUTE : MUSTER_SETTLE, (const int64_t *)wanted);
    if (is_done) return MPI_SUCCESS;
  }
  int code = call_in_java(call.function, call.frame);
  if (ends_communicators(function)) {
    __atomic_add_fetch(&muster_generation, 1, __ATOMIC_RELAXED);
    muster_forget_answers();
  }
  return code;
}
