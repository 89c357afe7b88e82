/* The loops of NativeKernels.java. */
#include <string.h>

#include "libmuster.h"

/* The result may be the same memory as an operand, but overlaps neither in part. */
#ifdef __clang__
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

#define LOOP(name, type, expression)                                                        \
  VECTORISED static void name(const void *left, const void *right, void *result, long bytes) { \
    typedef type __attribute__((aligned(1), may_alias)) element;                            \
    long count = bytes / (long)sizeof(type);                                                \
    INDEPENDENT for (long i = 0; i < count; i++) {                                          \
      type a = ((const element *)left)[i], b = ((const element *)right)[i];                 \
      ((element *)result)[i] = (type)(expression);                                          \
    }                                                                                       \
  }

/* Only the order of integers depends on their sign. The rest is unsigned, so that it wraps around. */
#define INTEGERS(bits)                                  \
  LOOP(max_int##bits, int##bits##_t, a > b ? a : b)     \
  LOOP(min_int##bits, int##bits##_t, a < b ? a : b)     \
  LOOP(max_uint##bits, uint##bits##_t, a > b ? a : b)   \
  LOOP(min_uint##bits, uint##bits##_t, a < b ? a : b)   \
  LOOP(sum##bits, uint##bits##_t, a + b)                \
  LOOP(prod##bits, uint##bits##_t, 1u * a * b)          \
  LOOP(land##bits, uint##bits##_t, (a != 0) & (b != 0)) \
  LOOP(lor##bits, uint##bits##_t, (a != 0) | (b != 0))  \
  LOOP(lxor##bits, uint##bits##_t, (a != 0) ^ (b != 0))
INTEGERS(8)
INTEGERS(16)
INTEGERS(32)
INTEGERS(64)
LOOP(band, uint8_t, a & b)
LOOP(bor, uint8_t, a | b)
LOOP(bxor, uint8_t, a ^ b)

/* As in Java, a NaN wins, and -0.0 is less than 0.0. The bits of equal numbers differ only in that sign. */
#define EXTREME(name, type, bits_type, beats, join)  \
  static inline type name##_of(type a, type b) {     \
    bits_type x, y;                                  \
    memcpy(&x, &a, sizeof a);                        \
    memcpy(&y, &b, sizeof b);                        \
    bits_type chosen = (a beats b) | (a != a) ? x : y; \
    chosen = a == b ? x join y : chosen;             \
    memcpy(&a, &chosen, sizeof a);                   \
    return a;                                        \
  }                                                  \
  LOOP(name, type, name##_of(a, b))
#define FLOATS(type, bits_type)              \
  EXTREME(max_##type, type, bits_type, >, &) \
  EXTREME(min_##type, type, bits_type, <, |) \
  LOOP(sum_##type, type, a + b)              \
  LOOP(prod_##type, type, a * b)
FLOATS(float, uint32_t)
FLOATS(double, uint64_t)

enum { COLUMNS = 10 };
#define INTEGER_ROW(sign, bits) \
  {bits / 8, {max_##sign##bits, min_##sign##bits, sum##bits, prod##bits, land##bits, lor##bits, lxor##bits, band, bor, bxor}}
#define FLOAT_ROW(type) {sizeof(type), {max_##type, min_##type, sum_##type, prod_##type}}

/* The rows are in the order of NativeKernels.java, and the columns in that of PredefinedOp.java. */
static const struct row {
  long element_bytes;
  void (*loops[COLUMNS])(const void *left, const void *right, void *result, long bytes);
} ROWS[] = {INTEGER_ROW(int, 8),  INTEGER_ROW(uint, 8),  INTEGER_ROW(int, 16), INTEGER_ROW(uint, 16), INTEGER_ROW(int, 32),
            INTEGER_ROW(uint, 32), INTEGER_ROW(int, 64), INTEGER_ROW(uint, 64), FLOAT_ROW(float),      FLOAT_ROW(double)};

JNIEXPORT jboolean Java_dev_muster_datatype_reduction_NativeKernels_reduce(JNIEnv *env, jclass class, jint kernel, jobject left_array,
                                                                           jlong left, jobject right_array, jlong right,
                                                                           jobject result_array, jlong result, jlong bytes) {
  const struct row *row = &ROWS[kernel / COLUMNS];
  if (bytes & (row->element_bytes - 1) || !row->loops[kernel % COLUMNS]) return JNI_FALSE;
  char *a = hold(env, left_array, left), *b = hold(env, right_array, right), *out = hold(env, result_array, result);
  row->loops[kernel % COLUMNS](a, b, out, bytes);
  release(env, result_array, result, out, 0);
  release(env, right_array, right, b, JNI_ABORT);
  release(env, left_array, left, a, JNI_ABORT);
  return JNI_TRUE;
}

JNIEXPORT jlong Java_dev_muster_datatype_reduction_NativeKernels_addressOf(JNIEnv *env, jclass class, jint kernel) {
  return (jlong)ROWS[kernel / COLUMNS].loops[kernel % COLUMNS];
}
