/*
 * Lets the program keep its signal handlers. The JVM causes faults on purpose, and its sockets may
 * raise SIGPIPE, so this file intercepts those signals. It passes each one that is not the JVM's to
 * the action that the program has set, either before MPI_Init or later through this file's sigaction
 * and signal.
 */
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "internal.h"

/* These are glibc's sigaction and signal, under other names that it exports. */
extern int __sigaction(int, const struct sigaction *, struct sigaction *);
extern sighandler_t ssignal(int, sighandler_t);

static const int INTERCEPTED[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGPIPE, SIGXFSZ};
#define COUNT (sizeof INTERCEPTED / sizeof *INTERCEPTED)

static struct sigaction program_actions[NSIG];
static volatile sig_atomic_t intercepted[NSIG];

static int is_fault(int number) { return number != SIGPIPE && number != SIGXFSZ; }

static void write_error(const char *text) {
  if (write(STDERR_FILENO, text, strlen(text)) < 0) return;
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
    if (!handled && in_java && info->si_code > 0 && number == SIGSEGV) {
      write_error("muster: ");
      write_error(self && self->call ? self->call : "MPI");
      write_error(" met an invalid address. Check the buffers, counts and datatypes of that call, and of those under way.\n");
    }
  }
  if (!handled) pass_on(number, info, context);
  errno = saved;
}

void muster_save_signal_actions(void) {
  /* The JVM refuses to start if other handlers are installed. */
  for (size_t i = 0; i < COUNT; i++) __sigaction(INTERCEPTED[i], &(struct sigaction){.sa_handler = SIG_DFL}, &program_actions[INTERCEPTED[i]]);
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
