/* What C shares with the engine, in order to carry short messages by itself. Every member is a word, which Java finds by its index. */
#ifndef MUSTER_SHORT_MESSAGES_H
#define MUSTER_SHORT_MESSAGES_H

#include "internal.h"

/* A rank on this host. NativePeer.java has the same layout. A ring is null until the two ranks have one to themselves. */
struct peer {
  int64_t id;
  char *out, *in;
  int64_t pool_bytes, sender_bits;
  int32_t *is_sleeping, *room_wanted;
  int64_t credit, credit_owed, most_credit_owed;
  int64_t out_pool_is_mapped, in_pool_is_mapped;
};

/* What Java has checked and looked up for three arguments of a call. Routes.java has the same layout. */
struct route {
  int64_t comm, rank, type;
  struct peer *peer; /* It is null unless the rest is known. */
  int64_t element_bytes, send_envelope, receive_envelope, own_rank;
  int64_t generation;
  int64_t lookups_missed, sends_missed, receives_missed;
};

enum receive_state { FREE, POSTED, COMPLETE, IN_JAVA };

/* A receive that Java has not been told of. DeferredReceives.java has the same layout. */
struct receive {
  int64_t state, comm;
  struct peer *peer;
  int64_t envelope, source;
  char *buffer;
  int64_t bytes; /* This is the capacity until the receive is complete. */
};

enum { RECEIVES = 128 };

enum access { NO_ACCESS, MAY_SEND, MAY_SEND_AND_RECEIVE };

/* ShortMessages.java has the same layout. */
struct muster_engine {
  int64_t due, entered; /* These two are part of the engine's SingleThreadGuard. */
  int64_t access;
  int64_t needs_settling; /* Java is to give back credit, or to wake a sender that waits for room. */
  int64_t polls;
  int64_t is_standard_abi, any_source, any_tag, null_request, completed_request, first_request;
  int64_t oldest, next; /* These count receives, and bound those that Java has not seen. */
  struct receive receives[RECEIVES];
};

extern struct muster_engine muster_engine INTERNAL;

/* It only reads if there is no access, as then several threads may call it. */
static inline void muster_withdraw_access(void) {
  if (muster_engine.access) muster_engine.access = NO_ACCESS;
}

/* A call of the program's. C may replace it with what it leaves for Java to do. */
struct call {
  int function;
  const int64_t *frame;
};

/* What Java has looked up in an earlier generation may be of a communicator that is gone. */
extern int64_t muster_generation INTERNAL;

/* The route that Java is to look up before the call ends. */
extern struct route *muster_wanted_route INTERNAL;

/* Counts a failure, and returns whether to ask Java for help. That happens ever more seldom, as the reason may be one that lasts. */
static inline int is_time_to_ask(int64_t *failures) {
  ++*failures;
  return (*failures & (*failures - 1)) == 0;
}

/* These two return whether they have done the call. */
INTERNAL int muster_carry_message(struct call *call);
INTERNAL int muster_repeat_collective(struct call *call);

/* Carries out a call, in C if it can and otherwise in Java, and returns its error code. */
INTERNAL int muster_dispatch(int function, const int64_t *frame);

#endif
