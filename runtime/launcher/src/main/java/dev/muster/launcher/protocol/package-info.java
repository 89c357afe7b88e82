/**
 * The messages that mpiexec and an agent exchange, and their encoding. It does not depend on what
 * carries them.
 *
 * <p>Of the launcher's packages, it may import {@code os}.
 */
@NullMarked
package dev.muster.launcher.protocol;

import org.jspecify.annotations.NullMarked;
