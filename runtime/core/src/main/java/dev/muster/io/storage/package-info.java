/**
 * One rank's access to a file through the operating system, with the errors that MPI gives for it.
 *
 * <p>It may import {@code diagnosis}.
 */
@NullMarked
package dev.muster.io.storage;

import org.jspecify.annotations.NullMarked;
