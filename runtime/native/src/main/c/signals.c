/*
 * Lets the program keep its signal handlers. The JVM causes faults on purpose, and its sockets may
 * raise SIGPIPE, so this file intercepts those signals. It passes each one that is not the JVM's to
 * the action that the program has set, either before MPI_Init or later through this file's sigaction
 * and signal.
 */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "short_messages.h"

/* These are glibc's sigaction and signal, under other names that it exports. */
extern int __sigaction(int, const struct sigaction *, struct sigaction *);
extern sighandler_t ssignal(int, sighandler_t);

static const int INTERCEPTED[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGPIPE, SIGXFSZ};
#define COUNT (sizeof INTERCEPTED / sizeof *INTERCEPTED)

static struct sigaction program_actions[NSIG];
static volatile sig_atomic_t intercepted[NSIG], is_linked;

static int is_fault(int number) { return number != SIGPIPE && number != SIGXFSZ; }

static void write_error(const char *text) {
  if (write(STDERR_FILENO, text, strlen(text)) < 0) return;
}

static int is_traced(void) {
  char status[1024];
  int file = open("/proc/self/status", O_RDONLY | O_CLOEXEC);
  ssize_t length = file < 0 ? 0 : read(file, status, sizeof status - 1);
  if (file >= 0) close(file);
  status[length > 0 ? length : 0] = 0;
  const char *tracer = strstr(status, "\nTracerPid:\t");
  return tracer && tracer[strlen("\nTracerPid:\t")] != '0';
}

/* A preloaded libmpi is also in programs that never call MPI, and some cause faults on purpose, as another JVM does. */
static int handles_faults_without_mpi(void) {
  return !is_linked && !muster_started() && program_actions[SIGSEGV].sa_handler != SIG_DFL;
}

/*
 * A debugger must be told to let SIGSEGV through, for the JVM's sake, and so would miss a real one. This
 * stops it with SIGTRAP, which arrives once the handler has returned to the faulting instruction. When
 * the debugger continues, the fault happens again, and this returns 0. SIGTRAP is ignored meanwhile, as
 * a tracer such as strace passes it on.
 */
static int stop_in_debugger(void) {
  static __thread int has_stopped __attribute__((tls_model("initial-exec")));
  static struct sigaction trap_action;
  static int stopped_threads;
  if (has_stopped) {
    if (__atomic_sub_fetch(&stopped_threads, 1, __ATOMIC_SEQ_CST) == 0) __sigaction(SIGTRAP, &trap_action, NULL);
    return has_stopped = 0;
  }
  if (handles_faults_without_mpi() || !is_traced()) return 0;
  if (__atomic_fetch_add(&stopped_threads, 1, __ATOMIC_SEQ_CST) == 0) __sigaction(SIGTRAP, &(struct sigaction){.sa_handler = SIG_IGN}, &trap_action);
  write_error("muster: this SIGSEGV is not the JVM's. A debugger stops at its place, with SIGTRAP.\n");
  sigset_t trap;
  sigemptyset(&trap);
  sigaddset(&trap, SIGTRAP);
  sigprocmask(SIG_BLOCK, &trap, NULL);
  raise(SIGTRAP);
  return has_stopped = 1;
}

static void handle(int number, siginfo_t *info, void *context);

static int install(int number) {
  struct sigaction ours = program_actions[number];
  /* An ignored signal stays so in a child, and the JVM ignores it too. */
  if (is_fault(number) || ours.sa_handler != SIG_IGN) {
    ours.sa_sigaction = handle;
    ours.sa_flags = (ours.sa_flags | SA_SIGINFO) & ~SA_RESETHAND;
  }
  return __sigaction(number, &ours, NULL);
}

static void pass_on(int number, siginfo_t *info, void *context) {
  struct sigaction action = program_actions[number];
  int sent = info->si_code <= 0;
  if (action.sa_handler == SIG_IGN && sent) return;
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
    /* A real fault happens again on return, so that a core file shows its place. */
    __sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    if (sent) raise(number);
    return;
  }
  if (action.sa_flags & SA_RESETHAND) program_actions[number].sa_handler = SIG_DFL;
  if (action.sa_flags & SA_SIGINFO) {
    action.sa_sigaction(number, info, context);
  } else {
    action.sa_handler(number);
  }
}

static void handle(int number, siginfo_t *info, void *context) {
  int saved = errno;
  struct muster_thread *self = muster_self;
  int in_java = self ? self->inside != 0 : muster_is_java_thread();
  int handled;
  if (!is_fault(number)) {
    handled = in_java && info->si_pid == getpid();
  } else {
    /* Some of the JVM's threads run no Java. */
    handled = info->si_code > 0 && (in_java || !self) && muster_jvm_handles_signal(number, info, context);
    int is_real = !handled && info->si_code > 0 && number == SIGSEGV;
    if (is_real && stop_in_debugger()) {
      handled = 1;
    } else if (is_real && (in_java || (self && muster_engine.entered))) {
      write_error("muster: ");
      write_error(self && self->call ? self->call : "MPI");
      write_error(" met an invalid address. Check the buffers, counts and datatypes of that call, and of those under way.\n");
    }
  }
  if (!handled) pass_on(number, info, context);
  errno = saved;
}

/* Under a debugger, a crash before the first MPI call must stop too. */
static __attribute__((constructor)) void intercept_early(void) {
  if (!is_traced()) return;
  is_linked = muster_is_linked();
  __sigaction(SIGSEGV, NULL, &program_actions[SIGSEGV]);
  intercepted[SIGSEGV] = 1;
  install(SIGSEGV);
}

void muster_save_signal_actions(void) {
  /* The JVM refuses to start if other handlers are installed. */
  for (size_t i = 0; i < COUNT; i++) {
    struct sigaction old;
    __sigaction(INTERCEPTED[i], &(struct sigaction){.sa_handler = SIG_DFL}, &old);
    if (old.sa_sigaction != handle) program_actions[INTERCEPTED[i]] = old;
    intercepted[INTERCEPTED[i]] = 0;
  }
  __sigaction(SIGUSR2, NULL, &program_actions[SIGUSR2]);
}

void muster_intercept_signals(void) {
  for (size_t i = 0; i < COUNT; i++) {
    intercepted[INTERCEPTED[i]] = 1;
    install(INTERCEPTED[i]);
  }
  /* The JVM wants this one only for profiling. */
  __sigaction(SIGUSR2, &program_actions[SIGUSR2], NULL);
}

int sigaction(int number, const struct sigaction *action, struct sigaction *old) {
  if (number <= 0 || number >= NSIG || !intercepted[number]) return __sigaction(number, action, old);
  struct sigaction before = program_actions[number];
  if (action) program_actions[number] = *action;
  if (old) *old = before;
  return action ? install(number) : 0;
}

static sighandler_t set_handler(int number, sighandler_t handler, int flags) {
  struct sigaction old;
  return sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = flags}, &old) ? SIG_ERR : old.sa_handler;
}

sighandler_t signal(int number, sighandler_t handler) {
  return number > 0 && number < NSIG && intercepted[number] ? set_handler(number, handler, SA_RESTART) : ssignal(number, handler);
}

/* A program that was compiled as strict ISO C calls this for signal. */
sighandler_t __sysv_signal(int number, sighandler_t handler) { return set_handler(number, handler, SA_RESETHAND | SA_NODEFER); }
