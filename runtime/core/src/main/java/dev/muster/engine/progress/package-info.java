/**
 * The progress loop, the tasks that it advances, how threads wait for it, and which thread may run
 * it. It may import {@code engine.protocol}, {@code engine.operation} and {@code fabric}.
 */
@NullMarked
package dev.muster.engine.progress;

import org.jspecify.annotations.NullMarked;
