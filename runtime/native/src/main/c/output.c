/*
 * Turns off the buffering of the program's output. A rank may be killed at any moment for another
 * rank's fault, and what it has not written by then is lost.
 */
#include <stdio.h>

#include "internal.h"

/* The start of libstdc++'s std::ios_base. Its inline functions make this part of its ABI. */
struct ios_base {
  const void *vtable;
  ptrdiff_t precision, width;
  int flags;
};
#define UNITBUF (1 << 13)

/* The slot of a std::basic_ostream's vtable that says where its virtual base is. */
#define BASE_OFFSET (-3)

struct ostream {
  const ptrdiff_t *vtable;
};

/* Such a symbol is null in a program that has no C++. */
#define CXX_SYMBOL(symbol) __asm__(symbol) __attribute__((weak))
extern struct ostream std_cout CXX_SYMBOL("_ZSt4cout"), std_clog CXX_SYMBOL("_ZSt4clog");
extern struct ostream std_wcout CXX_SYMBOL("_ZSt5wcout"), std_wclog CXX_SYMBOL("_ZSt5wclog");
extern void flush_narrow(struct ostream *) CXX_SYMBOL("_ZNSo5flushEv");
extern void flush_wide(struct ostream *) CXX_SYMBOL("_ZNSt13basic_ostreamIwSt11char_traitsIwEE5flushEv");

/* After sync_with_stdio(false), a stream has a buffer of its own. This is stream << std::unitbuf << std::flush. */
static void unbuffer_stream(struct ostream *stream, void (*flush)(struct ostream *)) {
  if (!stream || !flush || !stream->vtable) return;
  ((struct ios_base *)((char *)stream + stream->vtable[BASE_OFFSET]))->flags |= UNITBUF;
  flush(stream);
}

static void unbuffer_stdio(void) {
  fflush(stdout);
  setvbuf(stdout, NULL, _IONBF, 0);
}

void muster_unbuffer_output(void) {
  unbuffer_stdio();
  unbuffer_stream(&std_cout, flush_narrow);
  unbuffer_stream(&std_clog, flush_narrow);
  unbuffer_stream(&std_wcout, flush_wide);
  unbuffer_stream(&std_wclog, flush_wide);
}

/*
 * This covers what is printed before MPI_Init. A preloaded libmpi is also in every sed and sort of a
 * rank's script. Those do not link to it, and keep their buffers.
 */
static __attribute__((constructor)) void unbuffer_early(void) {
  if (muster_is_linked()) unbuffer_stdio();
}
