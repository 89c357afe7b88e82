/**
 * The {@code MUSTER_*} settings that users give, the variables of other MPIs that stand for them,
 * and the names on which an agent and its ranks agree.
 *
 * <p>The launcher shares it with the library. It imports only {@code diagnosis}.
 */
@NullMarked
package dev.muster.settings;

import org.jspecify.annotations.NullMarked;
