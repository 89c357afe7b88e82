/**
 * Carries the control protocol over TCP and TLS, with the heartbeats that detect a silent host. No
 * other package uses Netty.
 *
 * <p>Of the launcher's packages, it may import {@code hosts}, {@code protocol} and {@code tls}.
 */
@NullMarked
package dev.muster.launcher.channel;

import org.jspecify.annotations.NullMarked;
