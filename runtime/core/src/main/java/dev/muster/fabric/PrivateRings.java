package dev.muster.fabric;

import org.jspecify.annotations.Nullable;

/**
 * The rings of shared memory that two ranks have to themselves, for native code to use. The address
 * of a ring is 0 while they have none in that direction.
 *
 * @param senderBits what this rank adds to the stamp of each slot
 * @param isSleeping the address of the peer's doorbell
 * @param roomWanted the address of a flag that says that {@code wakeSenders} has work
 */
public record PrivateRings(
    long out,
    long in,
    int poolBytes,
    long senderBits,
    long isSleeping,
    long roomWanted,
    @Nullable Runnable wakeSenders) {}
