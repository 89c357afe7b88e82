/*
 * Writes and reads frames of one slot in a private ring of the shm fabric. RingLayout.java and RingPosition.java define the
 * format, and ShmLink.java and RingReader.java explain the order of the loads and stores.
 */
#ifndef MUSTER_RING_H
#define MUSTER_RING_H

#include <linux/futex.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "short_messages.h"

enum { SLOT_COUNT = 256, INLINE_BYTES = 104, CHUNK_BYTES = 16 << 10, EXTENDED = 1 << 19, CACHE_LINE = 64, POPULATE_WRITE = 23 };

struct slot {
  uint64_t stamp;
  int64_t word0, word1;
  char payload[INLINE_BYTES];
};

struct ring {
  _Alignas(128) uint64_t tail;
  _Alignas(128) uint64_t head;
  _Alignas(128) uint64_t consumed;
  uint64_t is_within_frame;
  _Alignas(128) struct slot slots[SLOT_COUNT];
  char pool[];
};

static inline uint32_t slots_of(uint64_t position) { return position >> 32; }

static inline struct slot *slot_at(struct ring *ring, uint64_t position) { return &ring->slots[slots_of(position) % SLOT_COUNT]; }

static inline uint32_t start_in_pool(uint64_t position, uint32_t length, uint32_t pool_bytes) {
  uint32_t until_end = pool_bytes - ((uint32_t)position & (pool_bytes - 1));
  return (uint32_t)position + (length <= until_end ? 0 : until_end);
}

static inline uint64_t position_after(uint64_t position, uint32_t length, uint32_t pool_bytes) {
  uint32_t end = length <= INLINE_BYTES ? (uint32_t)position : start_in_pool(position, length, pool_bytes) + ((length + CACHE_LINE - 1) & -CACHE_LINE);
  return (uint64_t)(slots_of(position) + 1) << 32 | end;
}

static inline int is_within(uint64_t from, uint64_t to, uint32_t slots, uint32_t bytes) {
  return slots_of(to) - slots_of(from) <= slots && (uint32_t)to - (uint32_t)from <= bytes;
}

static inline char *payload_at(struct ring *ring, uint64_t position, uint32_t length, uint32_t pool_bytes, int64_t *is_mapped) {
  if (length <= INLINE_BYTES) return slot_at(ring, position)->payload;
  if (!*is_mapped) {
    *is_mapped = 1;
    char *page = (char *)((uintptr_t)ring->pool & -(uintptr_t)getpagesize());
    madvise(page, ring->pool + pool_bytes - page, POPULATE_WRITE);
  }
  return ring->pool + (start_in_pool(position, length, pool_bytes) & (pool_bytes - 1));
}

/* This is the cost of UnexpectedMessagePool.java. */
static inline int64_t cost_of(uint64_t length) { return 320 + (length <= 64 ? 64 : 1L << (64 - __builtin_clzl(length - 1))); }

/* Sends an eager message of up to CHUNK_BYTES, for which there is credit. It returns 0 if there is no room. */
static inline int write_frame(struct peer *to, int64_t word0, int64_t word1, const void *payload, uint32_t length) {
  struct ring *ring = (struct ring *)to->out;
  uint64_t position = ring->tail, claimed = position_after(position, length, to->pool_bytes);
  if (!is_within(__atomic_load_n(&ring->head, __ATOMIC_ACQUIRE), claimed, SLOT_COUNT, to->pool_bytes)) return 0;
  to->credit -= cost_of(length);
  __atomic_store_n(&ring->tail, claimed, __ATOMIC_RELEASE);
  if (length) memcpy(payload_at(ring, position, length, to->pool_bytes, &to->out_pool_is_mapped), payload, length);
  struct slot *slot = slot_at(ring, position);
  slot->word0 = word0;
  slot->word1 = word1;
  __atomic_store_n(&slot->stamp, (uint64_t)slots_of(claimed) << 32 | to->sender_bits | length, __ATOMIC_RELEASE);
  if (__atomic_load_n(to->is_sleeping, __ATOMIC_SEQ_CST) && __atomic_exchange_n(to->is_sleeping, 0, __ATOMIC_SEQ_CST))
    syscall(SYS_futex, to->is_sleeping, FUTEX_WAKE, 1);
  return 1;
}

static inline uint32_t length_of(const struct slot *slot) { return slot->stamp & (EXTENDED - 1); }

static inline void pause_cpu(void) {
#ifdef __x86_64__
  __builtin_ia32_pause();
#endif
}

/* Polls for the peer's next frame. It returns null unless one comes that is whole, and has up to CHUNK_BYTES. */
static inline const struct slot *await_frame(const struct peer *from, int64_t polls) {
  struct ring *ring = (struct ring *)from->in;
  const struct slot *slot = slot_at(ring, ring->consumed);
  while (slots_of(__atomic_load_n(&slot->stamp, __ATOMIC_ACQUIRE)) != slots_of(ring->consumed) + 1) {
    if (polls-- == 0) return NULL;
    pause_cpu();
  }
  return ring->is_within_frame || (slot->stamp & EXTENDED) || length_of(slot) > CHUNK_BYTES ? NULL : slot;
}

/* These two are for the frame that await_frame has shown. */
static inline const char *payload_of(struct peer *from, uint32_t length) {
  struct ring *ring = (struct ring *)from->in;
  return payload_at(ring, ring->consumed, length, from->pool_bytes, &from->in_pool_is_mapped);
}

static inline void consume_frame(struct peer *from, uint32_t length) {
  struct ring *ring = (struct ring *)from->in;
  ring->consumed = position_after(ring->consumed, length, from->pool_bytes);
  from->credit_owed += cost_of(length);
  if (from->credit_owed > from->most_credit_owed) muster_engine.needs_settling = 1;
  if (is_within(ring->head, ring->consumed, SLOT_COUNT / 4, from->pool_bytes / 4 - 1)) return;
  __atomic_store_n(&ring->head, ring->consumed, __ATOMIC_SEQ_CST);
  if (__atomic_load_n(from->room_wanted, __ATOMIC_SEQ_CST)) muster_engine.needs_settling = 1;
}

#endif
