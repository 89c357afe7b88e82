/*
 * Sends and receives short contiguous messages between the ranks of a host. Whatever is unusual goes to Java, which finds every error.
 * A function that returns an int returns whether it has done the call.
 */
#include "function_numbers.h"
#include "ring.h"

enum { ROUTES = 509, STATUS_IGNORE = 1 };

/* The arguments with which the frame of every send and receive begins. */
struct __attribute__((may_alias)) message {
  char *buffer;
  int64_t count, type, rank, tag, comm;
};

static struct muster_engine *const engine = &muster_engine;

static struct route routes[ROUTES];
struct route *muster_wanted_route;
/* No receive before this one waits for its message. */
static int64_t first_posted;

static void note_miss(struct route *route, int64_t *misses) {
  if (is_time_to_ask(misses)) muster_wanted_route = route;
}

/* Returns the route of a message whose other arguments are valid too, or null. */
static inline struct route *route_of(const struct message *message) {
  if (message->rank < 0 || (uint64_t)message->count > INT32_MAX || (intptr_t)message->buffer < (message->count ? FIRST_PAGE_BYTES : 0)) return NULL;
  struct route *route = &routes[(uint64_t)(message->comm * 167 + message->type * 41 + message->rank) % ROUTES];
  if (route->comm != message->comm || route->rank != message->rank || route->type != message->type || route->generation != muster_generation) {
    *route = (struct route){message->comm, message->rank, message->type, .generation = muster_generation};
  } else if (!route->peer) {
    note_miss(route, &route->lookups_missed);
  }
  return route->peer ? route : NULL;
}

static inline int send(const struct message *message) {
  struct route *route = route_of(message);
  int64_t length = route ? message->count * route->element_bytes : 0;
  if (!route || message->tag < 0 || length > CHUNK_BYTES) return 0;
  struct peer *peer = route->peer;
  if (!peer->out || peer->credit < cost_of(length)) {
    note_miss(route, &route->sends_missed);
    return 0;
  }
  if (!write_frame(peer, route->send_envelope | message->tag, route->own_rank << 32, message->buffer, length)) return 0;
  route->sends_missed = 0;
  return 1;
}

static inline struct receive *receive_at(int64_t number) { return &engine->receives[(uint64_t)number % RECEIVES]; }

/* Returns the new receive, or null. */
static inline struct receive *post(const struct message *message) {
  struct route *route = engine->access == MAY_SEND_AND_RECEIVE ? route_of(message) : NULL;
  if (!route || (message->tag < 0 && message->tag != engine->any_tag)) return NULL;
  if (!route->peer->in) {
    note_miss(route, &route->receives_missed);
    return NULL;
  }
  while (engine->next - engine->oldest < RECEIVES) {
    struct receive *receive = receive_at(engine->next++);
    if (receive->state == FREE) {
      int64_t envelope = route->receive_envelope | (message->tag < 0 ? UINT32_MAX : message->tag);
      *receive = (struct receive){POSTED, message->comm, route->peer, envelope, message->rank, message->buffer, message->count * route->element_bytes};
      return receive;
    }
  }
  return NULL;
}

static inline void release(struct receive *receive) {
  receive->state = FREE;
  while (engine->oldest < engine->next && (receive_at(engine->oldest)->state == FREE || receive_at(engine->oldest)->state == IN_JAVA)) engine->oldest++;
}

/* Returns the earliest receive that a frame is a whole message for. Some receive must be posted. */
static inline struct receive *match(const struct peer *from, const struct slot *frame) {
  if (first_posted < engine->oldest) first_posted = engine->oldest;
  while (receive_at(first_posted)->state != POSTED) first_posted++;
  for (int64_t number = first_posted; number < engine->next; number++) {
    struct receive *receive = receive_at(number);
    if (receive->state == POSTED && receive->peer == from && frame->word1 == receive->source << 32 &&
        (receive->envelope == frame->word0 || receive->envelope == (frame->word0 | UINT32_MAX)))
      return receive;
  }
  return NULL;
}

/* Takes the peer's messages in turn, until the receive is complete. */
static inline int complete(const struct receive *awaited) {
  struct peer *peer = awaited->peer;
  while (awaited->state == POSTED) {
    const struct slot *frame = await_frame(peer, engine->polls);
    struct receive *receive = frame ? match(peer, frame) : NULL;
    if (!receive || length_of(frame) > receive->bytes) return 0;
    receive->state = COMPLETE;
    receive->envelope = frame->word0;
    receive->bytes = length_of(frame);
    if (receive->bytes) memcpy(receive->buffer, payload_of(peer, receive->bytes), receive->bytes);
    consume_frame(peer, receive->bytes);
  }
  return awaited->state == COMPLETE;
}

/* StatusPointer.java has the two layouts. */
static inline void set_status(int32_t *status, int source, int tag, int bytes, int sets_error) {
  if ((uintptr_t)status <= STATUS_IGNORE) return;
  int32_t *envelope = status + (engine->is_standard_abi ? 0 : 2), *count = status + (engine->is_standard_abi ? 3 : 0);
  envelope[0] = source;
  envelope[1] = tag;
  if (sets_error) envelope[2] = MPI_SUCCESS;
  count[0] = bytes;
  count[1] = 0;
}

static inline int32_t *status_at(int32_t *statuses, int64_t index) {
  return (uintptr_t)statuses <= STATUS_IGNORE ? NULL : statuses + index * (engine->is_standard_abi ? 8 : 5);
}

static inline int64_t get_request(const void *requests, int64_t index) {
  return engine->is_standard_abi ? ((const int64_t *)requests)[index] : ((const int32_t *)requests)[index];
}

static inline int set_request(void *requests, int64_t index, int64_t handle) {
  if (engine->is_standard_abi) ((int64_t *)requests)[index] = handle;
  else ((int32_t *)requests)[index] = handle;
  return 1;
}

/* Returns the receive of a handle, or null if the handle is another's. */
static inline struct receive *receive_of(int64_t handle) {
  uint64_t index = handle - engine->first_request;
  return index < RECEIVES ? &engine->receives[index] : NULL;
}

static inline int finish(struct receive *receive, int32_t *status) {
  int is_complete = complete(receive);
  if (is_complete) set_status(status, receive->source, (int32_t)receive->envelope, receive->bytes, 0);
  release(receive);
  return is_complete;
}

static inline int receive(const struct message *message, int32_t *status) {
  struct receive *posted = post(message);
  return posted && finish(posted, status);
}

static inline int start_receive(const struct message *message, void *request) {
  struct receive *posted = (intptr_t)request >= FIRST_PAGE_BYTES ? post(message) : NULL;
  return posted && set_request(request, 0, engine->first_request + (posted - engine->receives));
}

static inline int start_send(const struct message *message, void *request) {
  return (intptr_t)request >= FIRST_PAGE_BYTES && send(message) && set_request(request, 0, engine->completed_request);
}

/* No handle or status changes until all receives are complete, so Java can take the call over at any point. */
static int await_all(int64_t count, void *requests, int32_t *statuses, int sets_errors) {
  if (count < 0 || (intptr_t)requests < FIRST_PAGE_BYTES) return 0;
  for (int64_t i = 0; i < count; i++) {
    int64_t handle = get_request(requests, i);
    struct receive *receive = receive_of(handle);
    if (receive ? !complete(receive) : handle != engine->completed_request && handle != engine->null_request) return 0;
  }
  for (int64_t i = 0; i < count; i++) {
    int64_t handle = get_request(requests, i);
    struct receive *receive = receive_of(handle);
    if (receive) {
      set_status(status_at(statuses, i), receive->source, (int32_t)receive->envelope, receive->bytes, sets_errors);
      release(receive);
    } else {
      set_status(status_at(statuses, i), engine->any_source, engine->any_tag, 0, sets_errors || handle == engine->null_request);
    }
    set_request(requests, i, engine->null_request);
  }
  return 1;
}

/* If only its send is done, it leaves a call of MPI_Recv, whose frame has room for a large count too. */
static int send_and_receive(struct call *call) {
  const int64_t *words = call->frame;
  struct receive *posted = post((const struct message *)(words + 5));
  if (!posted) return 0;
  if (!send(&(struct message){(char *)words[0], words[1], words[2], words[3], words[4], words[10]})) {
    release(posted);
    return 0;
  }
  *call = (struct call){NUMBER_MPI_Recv, words + 5};
  return finish(posted, (int32_t *)words[11]);
}

int muster_carry_message(struct call *call) {
  const int64_t *words = call->frame;
  const struct message *message = (const struct message *)words;
  switch (call->function) {
    case NUMBER_MPI_Send:
    case NUMBER_MPI_Send_c: return send(message);
    case NUMBER_MPI_Isend:
    case NUMBER_MPI_Isend_c: return start_send(message, (void *)words[6]);
    case NUMBER_MPI_Recv:
    case NUMBER_MPI_Recv_c: return receive(message, (int32_t *)words[6]);
    case NUMBER_MPI_Irecv:
    case NUMBER_MPI_Irecv_c: return start_receive(message, (void *)words[6]);
    case NUMBER_MPI_Sendrecv:
    case NUMBER_MPI_Sendrecv_c: return send_and_receive(call);
    case NUMBER_MPI_Wait: return await_all(1, (void *)words[0], (int32_t *)words[1], 0);
    case NUMBER_MPI_Waitall: return await_all(words[0], (void *)words[1], (int32_t *)words[2], 1);
    default: return 0;
  }
}
