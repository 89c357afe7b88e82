package dev.muster.testing;

/** The tests' own form of a status, in place of a binding's. */
public record ReceiveStatus(int source, int tag, long bytes) {}
