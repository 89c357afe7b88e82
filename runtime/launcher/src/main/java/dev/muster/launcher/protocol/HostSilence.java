package dev.muster.launcher.protocol;

import java.time.Duration;

/**
 * A link that carries nothing.
 *
 * @param length since the other end last gave a sign of life, on the link or beside it
 * @param ownNetworkDown whether the link's interface on this host is down
 */
public record HostSilence(Duration length, boolean ownNetworkDown) {}
