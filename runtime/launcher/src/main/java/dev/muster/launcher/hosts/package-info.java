/**
 * Reads hostfiles and lists of hosts, and places ranks on the hosts.
 *
 * <p>Of the launcher's packages, it may import {@code protocol}.
 */
@NullMarked
package dev.muster.launcher.hosts;

import org.jspecify.annotations.NullMarked;
