/*
 * Fits the JVM into the address space that ulimit -v leaves. The JVM reserves its whole heap at the
 * start, and glibc reserves 64 MiB for each thread that allocates. Neither costs memory, but both count
 * against that limit, most of which must stay free for the program.
 */
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "internal.h"

/* These sizes are in MiB. This is what the JVM takes with the smallest heap, and with the threads and buffers of a rank. */
#define NEEDED 560
#define ARENA 64
/* Beyond this, the JVM has longer pointers, and cannot use its start-up cache. */
#define MAX_HEAP (30 << 10)
#define MIN_UNLIMITED_HEAP 1024

long muster_address_limit(void) {
  struct rlimit limit;
  return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? (long)(limit.rlim_cur >> 10) : 0;
}

static long mebibytes(long pages) { return pages / ((1 << 20) / sysconf(_SC_PAGESIZE)); }

static long used(void) {
  long pages = 0;
  FILE *statm = fopen("/proc/self/statm", "re");
  if (statm && fscanf(statm, "%ld", &pages) != 1) pages = 0;
  if (statm) fclose(statm);
  return mebibytes(pages);
}

static long clamp(long value, long least, long most) { return value < least ? least : value > most ? most : value; }

long muster_fit_address_space(void) {
  long heap = clamp(mebibytes(sysconf(_SC_PHYS_PAGES)), MIN_UNLIMITED_HEAP, MAX_HEAP);
  long limit = muster_address_limit();
  if (!limit) return heap;
  long taken = used(), room = (limit >> 10) - taken;
  if (room < NEEDED)
    muster_fail("MPI needs %d MiB of address space beside the program's %ld MiB, but ulimit -v is %ld. Raise it to %ld or more.", NEEDED,
                taken, limit, (NEEDED + taken + 1) << 10);
  long arenas = clamp(room / 16 / ARENA, 1, room);
  if (arenas < 8 * sysconf(_SC_NPROCESSORS_ONLN) && !getenv("MALLOC_ARENA_MAX")) mallopt(M_ARENA_MAX, (int)arenas);
  return clamp(room / 8, 1, heap);
}
