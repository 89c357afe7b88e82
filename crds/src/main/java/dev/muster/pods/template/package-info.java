/**
 * What Muster adds to a user's pod template for either kind of job: its runtime, the secret, the
 * hostfile's volume, a user, a larger /dev/shm and security defaults.
 *
 * <p>It may import {@code pods.scheduling}, {@code plan} and {@code api.v1}.
 */
@NullMarked
package dev.muster.pods.template;

import org.jspecify.annotations.NullMarked;
