package dev.muster.testing;

/** A status, as the tests' own binding. */
public record ReceiveStatus(int source, int tag, long bytes) {}
