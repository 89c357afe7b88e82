package dev.muster.fabric.shm;

/**
 * Chooses between a ring and a single copy for a long message, by what each has lately cost on this
 * link. Two copies through a cache that both ranks share are much quicker than the kernel's one,
 * and between cores that share none they are much slower. A virtual machine's topology does not say
 * which holds, and that may change while a job runs.
 */
final class CopyCosts {
  /** One message in so many goes the slower way, in case that has become the faster. */
  static final int MESSAGES_PER_TRIAL = 64;

  /**
   * A sample may include a page fault or an interrupt, so it raises a cost at most by this factor.
   */
  private static final double MAX_RISE = 1.25;

  /** Nanoseconds for each byte that this rank copies, or 0 before the first sample. */
  private double intoRing;

  private double betweenProcesses;
  private int messages;
  private final int messagesPerTrial;

  CopyCosts(int messagesPerTrial) {
    this.messagesPerTrial = messagesPerTrial;
  }

  void copiedIntoRing(long bytes, long nanos) {
    intoRing = updated(intoRing, (double) nanos / bytes);
  }

  void copiedBetweenProcesses(long bytes, long nanos) {
    betweenProcesses = updated(betweenProcesses, (double) nanos / bytes);
  }

  private static double updated(double cost, double sample) {
    return cost == 0 ? sample : Math.min(sample, cost * MAX_RISE);
  }

  /** Each rank copies all of a message with a ring, and half of it with a single copy. */
  boolean chooseSingleCopy() {
    if (intoRing == 0 || betweenProcesses == 0) {
      return intoRing != 0;
    }
    boolean isQuicker = betweenProcesses < 2 * intoRing;
    return ++messages % messagesPerTrial == 0 ? !isQuicker : isQuicker;
  }
}
