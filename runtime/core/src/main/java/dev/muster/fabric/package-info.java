/**
 * What the engine needs of a fabric, which carries frames between ranks and knows nothing of tags
 * or communicators. The packages {@code shm}, {@code tcp} and {@code verbs} implement it, and never
 * import each other. It may import {@code memory} and {@code diagnosis}.
 */
@NullMarked
package dev.muster.fabric;

import org.jspecify.annotations.NullMarked;
