/**
 * Builds the pods of a muster.dev job, its hostfile and the objects that go with them. It does no
 * I/O.
 *
 * <p>It may import its subpackages, {@code plan} and {@code api.v1}.
 */
@NullMarked
package dev.muster.pods;

import org.jspecify.annotations.NullMarked;
