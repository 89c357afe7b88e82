package dev.muster.launcher.protocol;

import java.time.Duration;

/**
 * Describes a link on which nothing arrives.
 *
 * @param length the time since the other end last sent anything, or confirmed a renewal of the
 *     lease
 * @param ownNetworkDown whether the link's interface on this host is down
 */
public record HostSilence(Duration length, boolean ownNetworkDown) {}
