/* The native methods of Libmuster.java. */
#include <dlfcn.h>
#include <errno.h>
#include <unistd.h>

#include "libmuster.h"

/* glibc 2.34 added new versions, with which the library would not load on an older glibc. */
#ifdef __x86_64__
__asm__(".symver dlopen, dlopen@GLIBC_2.2.5");
__asm__(".symver dlsym, dlsym@GLIBC_2.2.5");
#elif defined __aarch64__ || defined __powerpc64__
__asm__(".symver dlopen, dlopen@GLIBC_2.17");
__asm__(".symver dlsym, dlsym@GLIBC_2.17");
#endif

/*
 * It searches libpthread and its libc, so that a program's function of the same name is not found. RTLD_NEXT would too, but before
 * glibc 2.36 that finds a function's oldest version.
 */
JNIEXPORT jlong Java_dev_muster_os_Libmuster_find(JNIEnv *env, jclass class, jstring function) {
  const char *name = (*env)->GetStringUTFChars(env, function, NULL);
  if (!name) return 0;
  void *address = dlsym(dlopen("libpthread.so.0", RTLD_LAZY | RTLD_NOLOAD), name);
  (*env)->ReleaseStringUTFChars(env, function, name);
  return (jlong)address;
}

/* A write that is then withdrawn reaches the array unless it went to a copy. */
JNIEXPORT jboolean Java_dev_muster_os_Libmuster_copiesArrays(JNIEnv *env, jclass class, jbyteArray zero) {
  char *held = hold(env, zero, 0);
  *held = 1;
  release(env, zero, 0, held, JNI_ABORT);
  jbyte seen;
  (*env)->GetByteArrayRegion(env, zero, 0, 1, &seen);
  return !seen;
}

JNIEXPORT jint Java_dev_muster_os_Libmuster_callForInt(JNIEnv *env, jclass class, jlong function, jlong a, jlong b, jlong c, jlong d,
                                                       jlong e, jlong f) {
  int result = ((int (*)(jlong, ...))function)(a, b, c, d, e, f);
  return result == -1 ? -errno : result;
}

JNIEXPORT jlong Java_dev_muster_os_Libmuster_syscall(JNIEnv *env, jclass class, jlong number, jlong a, jlong b, jlong c, jlong d, jlong e) {
  long result = syscall(number, a, b, c, d, e, 0L);
  return result < 0 ? -errno : result;
}

JNIEXPORT jlong Java_dev_muster_os_Libmuster_call(JNIEnv *env, jclass class, jlong function, jlong a, jlong b, jlong c, jlong d, jlong e,
                                                  jlong f, jlong g, jlong h, jlong i) {
  return ((jlong (*)(jlong, ...))function)(a, b, c, d, e, f, g, h, i);
}
