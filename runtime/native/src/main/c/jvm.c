/* Finds a JVM, and starts it in this process. */
#include <dlfcn.h>
#include <fcntl.h>
#include <fenv.h>
#include <jni.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "internal.h"

OLD_GLIBC(dladdr);
OLD_GLIBC(dlerror);
OLD_GLIBC(dlopen);
OLD_GLIBC(dlsym);
OLD_GLIBC(pthread_create);
OLD_GLIBC(pthread_join);
OLD_GLIBC(pthread_sigmask);

#define MAX_OPTIONS 64

static char *home;
static JavaVM *vm;
static int (*jvm_handler)(int signal, void *info, void *context, int abort_if_not_mine);

void muster_fail(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fflush(NULL);
  fputs("muster: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  _exit(1);
}

static __attribute__((format(printf, 1, 2))) char *text(const char *format, ...) {
  va_list arguments;
  char *formatted;
  va_start(arguments, format);
  if (vasprintf(&formatted, format, arguments) < 0) muster_fail("out of memory");
  va_end(arguments);
  return formatted;
}

/* This runs at load time, as the library's path may be relative to a directory that the program leaves. */
static __attribute__((constructor)) void find_home(void) {
  Dl_info library;
  if (dladdr(&home, &library) && (home = realpath(library.dli_fname, NULL))) {
    *strrchr(home, '/') = 0;
    char *parent = strrchr(home, '/');
    if (parent) *parent = 0;
  }
}

/* An agent sets MUSTER_JAVA_HOME. Without an agent, the distribution's script searches, as it does for mpiexec. */
static char *find_java(void) {
  char *java = getenv("MUSTER_JAVA_HOME");
  if (java && *java) return java;
  java = text("%s/jre", home);
  if (access(java, F_OK) == 0) return java;
  /* Within the shell's single quotes, only a single quote needs escaping. */
  char *quoted = text("%s", "");
  for (const char *c = home; *c; c++) {
    char *longer = *c == '\'' ? text("%s'\\''", quoted) : text("%s%c", quoted, *c);
    free(quoted);
    quoted = longer;
  }
  FILE *script = popen(text(". '%s/lib/muster/java.sh'; muster_find_java java; printf %%s \"$muster_java_home\"", quoted), "re");
  size_t size = 0;
  java = NULL;
  if (!script || getdelim(&java, &size, 0, script) <= 0) muster_fail("MPI needs Java 25 or later. Set MUSTER_JAVA_HOME to its directory.");
  pclose(script);
  return java;
}

static _Noreturn void fail_to_start(void) {
  long limit = muster_address_limit();
  if (limit) muster_fail("the JVM for MPI did not start. Check MUSTER_JVM_OPTIONS, and raise ulimit -v, which is %ld.", limit);
  muster_fail("the JVM for MPI did not start. Check MUSTER_JVM_OPTIONS, and ulimit -u.");
}

/* A JVM that runs aborts when it cannot allocate for itself. */
static void explain_abort(void) {
  if (!vm) fail_to_start();
  long limit = muster_address_limit();
  if (limit) muster_fail("the JVM for MPI has failed, as it does when the address space is full. Raise ulimit -v, which is %ld.", limit);
}

/* It uses the system call, because glibc before 2.33 does not export stat. */
static long modified(const char *file) {
  struct stat status;
  return syscall(SYS_newfstatat, AT_FDCWD, file, &status, 0) == 0 ? status.st_mtime : -1;
}

/* Whether the environment gives this JVM an option that begins with a prefix. */
static int has_option(const char *prefix) {
  const char *variables[] = {"MUSTER_JVM_OPTIONS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"};
  for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
    const char *options = getenv(variables[i]);
    for (const char *at = options; at && (at = strstr(at, prefix)); at++) {
      if (at == options || strchr(" \t\r\n'\"", at[-1])) return 1;
    }
  }
  return 0;
}

static int has_conflict_with_cache(void) {
  FILE *conflicts = fopen(text("%s/lib/muster/cache.conflicts", home), "re");
  if (!conflicts) return 1;
  char line[4096], prefix[256];
  int found = 0;
  while (!found && fgets(line, sizeof line, conflicts)) found = sscanf(line, "%255s", prefix) == 1 && *prefix != '#' && has_option(prefix);
  fclose(conflicts);
  return found;
}

static const char *variable(const char *name) {
  const char *value = getenv(name);
  return value ? value : "";
}

/* Guesses whether this rank will need no network. A wrong guess only costs time. */
static int seems_to_need_only_shm(void) {
  const char *fabrics = variable(*variable("MUSTER_FABRICS") ? "MUSTER_FABRICS" : "I_MPI_FABRICS");
  return strcmp(variable("PMI_SIZE"), variable("MPI_LOCALNRANKS")) == 0 && !getenv("MUSTER_SPAWNED_JOB") &&
         (!*fabrics || strcasecmp(fabrics, "auto") == 0 || strcasestr(fabrics, "shm"));
}

/* Returns the rank's AOT cache from make-caches, or null. StartupCache.java applies the same rules. */
static char *find_cache(const char *java) {
  if (has_conflict_with_cache()) return NULL;
  char line[4096], version[64] = "";
  FILE *release = fopen(text("%s/release", java), "re");
  while (release && fgets(line, sizeof line, release)) sscanf(line, "JAVA_VERSION=\"%63[^\"]", version);
  if (release) fclose(release);
  char *cache = text("%s/lib/muster/cache/%s/%slibmpi.aot", home, version, seems_to_need_only_shm() ? "shm-" : "");
  return modified(cache) >= 0 && modified(cache) == modified(text("%s/lib/muster/muster-native.jar", home)) ? cache : NULL;
}

static JNIEnv *create(void *library, const char *cache, long heap) {
  JavaVMOption options[MAX_OPTIONS] = {
      {"abort", explain_abort},
      /* Without this, the JVM would limit the main thread's stack to the size of a Java thread's. */
      {"-Dsun.java.launcher=SUN_STANDARD", NULL},
      {text("-XX:VMOptionsFile=%s/lib/muster/libmpi.options", home), NULL},
      {text("-Xmx%ldm", heap), NULL},
      {text("-Dmuster.home=%s", home), NULL},
      /* The JVM itself loads these classes. Java's own loader would first define packages and index the jars, in the interpreter. */
      {text("-Xbootclasspath/a:%s/lib/mpi.jar:%s/lib/muster/muster-native.jar", home, home), NULL},
      /* With no class path, the JDK would look for services in the program's directory. */
      {text("-Djava.class.path=%s/lib/muster/muster-native.jar", home), NULL}};
  JavaVMInitArgs arguments = {.version = JNI_VERSION_21, .nOptions = 7, .options = options};
  /* The commands keep the message path in the first tier. Without that tier, which a file of options may turn off, it would stay in the interpreter. */
  if (!has_option("-XX:-TieredCompilation") && !has_option("-XX:CompilationMode=high-only") && !has_option("-XX:Flags") && !has_option("-XX:VMOptionsFile")) {
    options[arguments.nOptions++].optionString = text("-XX:CompileCommandFile=%s/lib/muster/compiler.commands", home);
  }
  if (muster_choose_standard_abi()) options[arguments.nOptions++].optionString = "-Dmuster.standardAbi=true";
  if (muster_access_checker()) options[arguments.nOptions++].optionString = text("-Dmuster.addressSanitizer=%zu", muster_access_checker());
  if (cache) options[arguments.nOptions++].optionString = text("-XX:AOTCache=%s", cache);
  const char *given = getenv("MUSTER_JVM_OPTIONS");
  char *rest = text("%s", given ? given : "");
  for (char *option; (option = strtok_r(rest, " \t\r\n", &rest));) {
    if (arguments.nOptions == MAX_OPTIONS) muster_fail("MUSTER_JVM_OPTIONS has too many options.");
    options[arguments.nOptions++].optionString = option;
  }
  jint (*create_vm)(JavaVM **, void **, void *) = dlsym(library, "JNI_CreateJavaVM");
  jvm_handler = dlsym(library, "JVM_handle_linux_signal");
  JavaVM *created;
  void *env;
  jint code = create_vm(&created, &env, &arguments);
  if (code == JNI_EEXIST) muster_fail("this process has a JVM already, so libmpi cannot start its own. From Java, use mpi.jar.");
  if (code != JNI_OK) fail_to_start();
  vm = created;
  return env;
}

struct start {
  void *library;
  const char *cache;
  long heap;
  const struct muster_services *services;
};

/* This runs on a thread of its own, so that the JVM's threads inherit nothing from the program's. */
static void *run_jvm(void *given) {
  const struct start *start = given;
  muster_ignore_leaks();
  /* A debugger names this thread when the JVM tests the CPU with a fault. */
  prctl(PR_SET_NAME, "muster-jvm");
  fesetenv(FE_DFL_ENV);
  JNIEnv *env = create(start->library, start->cache, start->heap);
  jclass upcall = (*env)->FindClass(env, "dev/muster/abi/entry/Upcall");
  jmethodID method = upcall ? (*env)->GetStaticMethodID(env, upcall, "start", "(J)J") : NULL;
  jlong entry = method ? (*env)->CallStaticLongMethod(env, upcall, method, (jlong)start->services) : 0;
  if (!entry) {
    (*env)->ExceptionDescribe(env);
    muster_fail("libmpi cannot load its Java half from %s/lib. Keep the distribution whole, and use Java 25 or later.", home);
  }
  (*vm)->DetachCurrentThread(vm);
  return (void *)entry;
}

muster_entry *muster_start_jvm(const struct muster_services *services) {
  /* Its handles are pointers into its own library. OpenMpiErrors.java looks for these words. */
  if (dlopen("libmpi.so.40", RTLD_LAZY | RTLD_NOLOAD)) muster_fail("this program is built against Open MPI, so it cannot run on Muster's library.");
  if (!home || strchr(home, ':')) muster_fail("Java cannot load classes from %s. Move it to a path with no colon.", home);
  long heap = muster_fit_address_space();
  char *java = find_java();
  struct start start = {dlopen(text("%s/lib/server/libjvm.so", java), RTLD_NOW | RTLD_GLOBAL), find_cache(java), heap, services};
  if (!start.library) muster_fail("MPI cannot load the Java in %s: %s", java, dlerror());
  muster_hide_jvm_threads();

  char *locale = text("%s", setlocale(LC_ALL, NULL));
  muster_save_signal_actions();
  sigset_t all, mask;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &mask);
  pthread_t thread;
  int error = pthread_create(&thread, NULL, run_jvm, &start);
  pthread_sigmask(SIG_SETMASK, &mask, NULL);
  if (error) muster_fail("MPI cannot start a thread: %s. Raise ulimit %s.", strerror(error), muster_address_limit() ? "-v or -u" : "-u");
  void *entry;
  pthread_join(thread, &entry);
  muster_intercept_signals();
  setlocale(LC_ALL, locale);
  return (muster_entry *)entry;
}

int muster_attach_thread(void) {
  void *env;
  if (muster_is_java_thread()) return 0;
  if ((*vm)->AttachCurrentThreadAsDaemon(vm, &env, NULL) != JNI_OK) muster_fail("MPI cannot serve one more thread. Check ulimit -v and -s.");
  return 1;
}

void muster_detach_thread(void) {
  muster_ignore_leaks();
  (*vm)->DetachCurrentThread(vm);
  muster_detect_leaks();
}

int muster_is_java_thread(void) {
  void *env;
  return vm && (*vm)->GetEnv(vm, &env, JNI_VERSION_21) == JNI_OK;
}

int muster_jvm_handles_signal(int signal, void *info, void *context) { return vm && jvm_handler(signal, info, context, 0); }
