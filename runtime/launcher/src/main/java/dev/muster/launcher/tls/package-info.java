/**
 * The job secret, and the TLS key and certificate that are derived from it. No other package uses
 * Bouncy Castle.
 *
 * <p>Of the launcher's packages, it imports none.
 */
@NullMarked
package dev.muster.launcher.tls;

import org.jspecify.annotations.NullMarked;
