package dev.muster.context;

/**
 * Which collective a message is of. Its tag holds that, and the number of the call, so ranks that
 * make different calls wait for each other, and never take each other's messages.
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
  /** What the library runs within another call, as to make a communicator. */
  INTERNAL_BARRIER,
  INTERNAL_BROADCAST,
  INTERNAL_EXCHANGE,
  INTERNAL_REDUCTION,
  CHECK,
  FINALIZE;

  private static final int BITS = 5;

  /** The same collective, when the library runs it. */
  CollectiveTag internal() {
    return switch (this) {
      case BARRIER -> INTERNAL_BARRIER;
      case BROADCAST -> INTERNAL_BROADCAST;
      case REDUCE, ALL_REDUCE, REDUCE_SCATTER, SCAN -> INTERNAL_REDUCTION;
      default -> INTERNAL_EXCHANGE;
    };
  }

  @SuppressWarnings("EnumOrdinal") // all ranks run one version
  int of(int call) {
    return (call << BITS | ordinal()) & Integer.MAX_VALUE;
  }
}
