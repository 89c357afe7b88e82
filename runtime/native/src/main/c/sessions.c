/* Finishes the rank of a program that has closed its sessions, when the program exits. RankLifetime.java says why. */
#include <stdlib.h>
#include <unistd.h>

#include "internal.h"

/* A process that fails does not wait for the other ranks, and a child of fork is not the rank. */
static void finish_rank(int code, void *pid) {
  if ((code & 0xff) == 0 && getpid() == (intptr_t)pid && muster_may_call())
    muster_call(MUSTER_AT_EXIT, NULL, "exit", __builtin_return_address(0));
}

int muster_call_at_exit(void) { return on_exit(finish_rank, (void *)(intptr_t)getpid()); }
