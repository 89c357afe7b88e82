/**
 * The profile of {@code MUSTER_PROFILE}: where each rank's time went, and what it sent to whom.
 *
 * <p>It may import {@code communicator} and what lies below it.
 */
@NullMarked
package dev.muster.profile;

import org.jspecify.annotations.NullMarked;
