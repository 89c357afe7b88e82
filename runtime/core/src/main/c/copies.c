/* The copies of RawMemory.java and NativeBlocks.java. */
#include <string.h>

#include "libmuster.h"

JNIEXPORT void Java_dev_muster_memory_RawMemory_memmove(JNIEnv *env, jclass class, jobject source, jlong from, jobject target, jlong to,
                                                        jlong length) {
  char *in = hold(env, source, from), *out = hold(env, target, to);
  memmove(out, in, length);
  release(env, target, to, out, 0);
  release(env, source, from, in, JNI_ABORT);
}

/* Each use has a constant size, so that the compiler makes a few moves of each copy. */
static inline __attribute__((always_inline)) void move_each(char *to, long to_step, const char *from, long from_step, long bytes, long count) {
  _Pragma("GCC unroll 4") for (long i = 0; i < count; i++) memcpy(to + i * to_step, from + i * from_step, bytes);
}

/* Copies from `piece` to twice as many bytes, as two pieces that may overlap. */
static inline __attribute__((always_inline)) void move_ends(char *to, const char *from, long bytes, long piece) {
  memcpy(to, from, piece);
  memcpy(to + bytes - piece, from + bytes - piece, piece);
}

/* A call of the C library costs more than a short block does. */
static inline __attribute__((always_inline)) void move_block(char *to, const char *from, long bytes) {
  if (bytes <= 16) {
    if (bytes >= 8) move_ends(to, from, bytes, 8);
    else if (bytes >= 4) move_ends(to, from, bytes, 4);
    else if (bytes >= 2) move_ends(to, from, bytes, 2);
    else *to = *from;
  } else if (bytes <= 32) move_ends(to, from, bytes, 16);
  else if (bytes <= 64) move_ends(to, from, bytes, 32);
  else if (bytes <= 128) move_ends(to, from, bytes, 64);
  else memmove(to, from, bytes);
}

#define SIZED(size)                                                    \
  case size:                                                           \
    if (to_step == size) move_each(to, size, from, from_step, size, count); \
    else move_each(to, to_step, from, size, size, count);              \
    return

/* One of the two steps is the size of a block. */
VECTORISED static void move_strided(char *to, long to_step, const char *from, long from_step, long bytes, long count) {
  switch (bytes) {
    SIZED(1);
    SIZED(2);
    SIZED(4);
    SIZED(8);
    SIZED(16);
    SIZED(32);
    SIZED(64);
  }
  for (long i = 0; i < count; i++) move_block(to + i * to_step, from + i * from_step, bytes);
}

JNIEXPORT void Java_dev_muster_datatype_packing_NativeBlocks_strided(JNIEnv *env, jclass class, jboolean packs, jobject unpacked_array,
                                                                     jlong unpacked, jlong stride, jobject packed_array, jlong packed,
                                                                     jlong bytes, jlong count) {
  char *blocks = hold(env, unpacked_array, unpacked), *row = hold(env, packed_array, packed);
  if (packs) move_strided(row, bytes, blocks, stride, bytes, count);
  else move_strided(blocks, stride, row, bytes, bytes, count);
  release(env, packed_array, packed, row, 0);
  release(env, unpacked_array, unpacked, blocks, 0);
}

/* The block that holds a packed position. */
static int block_at(const jlong *starts, int blocks, long position) {
  int low = 0;
  for (int high = blocks; high - low > 1;) {
    int middle = low + (high - low) / 2;
    if (starts[middle] <= position) low = middle;
    else high = middle;
  }
  return low;
}

VECTORISED static void move_listed(int packs, char *element, long stride, const jlong *offsets, const jlong *starts, int blocks,
                                   long position, char *row, long length) {
  for (int block = block_at(starts, blocks, position); length > 0;) {
    long bytes = starts[block + 1] - position < length ? starts[block + 1] - position : length;
    char *place = element + offsets[block] + (position - starts[block]);
    move_block(packs ? row : place, packs ? place : row, bytes);
    row += bytes;
    length -= bytes;
    if (++block == blocks) {
      block = 0;
      element += stride;
    }
    position = starts[block];
  }
}

JNIEXPORT void Java_dev_muster_datatype_packing_NativeBlocks_listed(JNIEnv *env, jclass class, jboolean packs, jobject unpacked_array,
                                                                    jlong unpacked, jlong stride, jlongArray offsets, jlongArray starts,
                                                                    jint blocks, jlong skipped, jobject packed_array, jlong packed,
                                                                    jlong length) {
  char *element = hold(env, unpacked_array, unpacked), *row = hold(env, packed_array, packed);
  char *held_offsets = hold(env, offsets, 0), *held_starts = hold(env, starts, 0);
  move_listed(packs, element, stride, (const jlong *)held_offsets, (const jlong *)held_starts, blocks, skipped, row, length);
  release(env, starts, 0, held_starts, JNI_ABORT);
  release(env, offsets, 0, held_offsets, JNI_ABORT);
  release(env, packed_array, packed, row, 0);
  release(env, unpacked_array, unpacked, element, 0);
}
