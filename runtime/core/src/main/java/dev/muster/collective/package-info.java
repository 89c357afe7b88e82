/**
 * Which ranks take part in a collective, on which hosts they run, and where their blocks lie in a
 * buffer. It imports no other package. The packages {@code selection}, {@code schedule} and {@code
 * algorithm} build on it, in that order.
 */
@NullMarked
package dev.muster.collective;

import org.jspecify.annotations.NullMarked;
