/* What the files of libmuster share. Each exported function is a native method of a class in mpi.jar. */
#ifndef LIBMUSTER_H
#define LIBMUSTER_H

#include <jni.h>
#include <stdint.h>

/* Compiles a function once more for AVX2. The loader picks the version that the CPU can run. */
#if defined __x86_64__ && defined __has_attribute
#if __has_attribute(target_clones)
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#endif
#endif
#ifndef VECTORISED
#define VECTORISED
#endif

/*
 * Returns the place of an offset in an array, which the collector does not move until it is released. With
 * no array, the offset is an address.
 */
static inline char *hold(JNIEnv *env, jobject array, jlong offset) {
  return (char *)((array ? (uintptr_t)(*env)->GetPrimitiveArrayCritical(env, array, NULL) : 0) + (uintptr_t)offset);
}

/* The mode is JNI_ABORT for an array that was only read, and otherwise 0. */
static inline void release(JNIEnv *env, jobject array, jlong offset, char *place, jint mode) {
  if (array) (*env)->ReleasePrimitiveArrayCritical(env, array, place - offset, mode);
}

#endif
