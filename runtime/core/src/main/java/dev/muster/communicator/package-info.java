/**
 * {@link dev.muster.communicator.Communicator}, and the calls that create and disconnect one.
 *
 * <p>It may import {@code pointtopoint}, {@code collective.call}, {@code context} and what lies
 * below them.
 */
@NullMarked
package dev.muster.communicator;

import org.jspecify.annotations.NullMarked;
