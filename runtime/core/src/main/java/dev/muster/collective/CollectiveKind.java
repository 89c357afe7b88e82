package dev.muster.collective;

/** The collectives that have more than one algorithm. */
public enum CollectiveKind {
  BARRIER,
  BROADCAST,
  REDUCE,
  ALL_REDUCE,
  REDUCE_SCATTER,
  GATHER,
  SCATTER,
  ALL_GATHER,
  ALL_TO_ALL
}
