package dev.muster.fabric.verbs.device;

/** How many work requests of each kind may be outstanding on one queue pair. */
public final class SendQueueDepth {
  public static final int SENDS = 18;

  /** RDMA reads of long frames. The adapter that serves them reserves memory for each. */
  public static final int READS = 4;

  /** The RDMA reads that check a new connection. */
  static final int PATH_CHECK_READS = 2;

  static final int TOTAL = SENDS + READS + PATH_CHECK_READS;

  private SendQueueDepth() {}
}
