package dev.muster.group;

/** The values that MPI allows in place of a rank. The wildcard source belongs to the engine. */
public final class SpecialRanks {
  /** The rank to and from which every message is empty and completes at once. */
  public static final int PROC_NULL = -2;

  /** What the root of a collective on an intercommunicator passes as the root. */
  public static final int ROOT = -4;

  /** The rank of a process outside a group, and the color of one that stays out of a split. */
  public static final int UNDEFINED = -32766;

  private SpecialRanks() {}
}
