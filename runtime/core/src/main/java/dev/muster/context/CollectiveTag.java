package dev.muster.context;

/**
 * The kind of collective that a message belongs to. A message's tag holds the kind and the number
 * of the call. So ranks that make different calls wait for each other, and never take each other's
 * messages.
 */
public enum CollectiveTag {
  BARRIER,
  BROADCAST,
  REDUCE,
  ALL_REDUCE,
  REDUCE_SCATTER,
  SCAN,
  GATHER,
  SCATTER,
  ALL_GATHER,
  ALL_TO_ALL,
  NEIGHBOURS,
  /** The INTERNAL kinds are for {@link CollectiveMode#INTERNAL}. */
  INTERNAL_BARRIER,
  INTERNAL_BROADCAST,
  INTERNAL_EXCHANGE,
  INTERNAL_REDUCTION,
  /** The comparison that {@code MUSTER_CHECK} runs before a collective. */
  CHECK,
  FINALIZE;

  private static final int KIND_BITS = 5;

  /** The kind that this collective has when it is a step within another call. */
  CollectiveTag internal() {
    return switch (this) {
      case BARRIER -> INTERNAL_BARRIER;
      case BROADCAST -> INTERNAL_BROADCAST;
      case REDUCE, ALL_REDUCE, REDUCE_SCATTER, SCAN -> INTERNAL_REDUCTION;
      default -> INTERNAL_EXCHANGE;
    };
  }

  /**
   * The tag of a call with a number. A blocking call's number is twice the count of those before.
   */
  @SuppressWarnings("EnumOrdinal") // all ranks run one version
  public int of(int call) {
    return (call << KIND_BITS | ordinal()) & Integer.MAX_VALUE;
  }

  /**
   * The tag of a persistent collective. It is negative, since the numbers of the other calls may
   * wrap around while the request lives.
   */
  int ofPersistent(int call) {
    return of(call) | Integer.MIN_VALUE;
  }
}
