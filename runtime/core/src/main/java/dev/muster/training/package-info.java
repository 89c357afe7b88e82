/**
 * What a rank does while the JVM records its start-up cache. It is in mpi.jar because a cache is
 * tied to the class path that it was trained on.
 *
 * <p>It may import any package of the library, and none may import it.
 */
@NullMarked
package dev.muster.training;

import org.jspecify.annotations.NullMarked;
