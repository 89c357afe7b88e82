package dev.muster.engine.progress;

/**
 * How long a rank that has nothing to do keeps its CPU: it spins, then yields, then sleeps.
 *
 * @param spinNanos how long it polls without a system call of its own
 * @param yieldNanos how long after that it offers the CPU to others between polls
 */
public record IdleStrategy(long spinNanos, long yieldNanos) {
  /**
   * For a rank with a CPU to itself, for which waking from a sleep would cost tens of microseconds.
   */
  private static final IdleStrategy OWN_CPU = new IdleStrategy(50_000, 5_000_000);

  /** For ranks that outnumber their CPUs, where the awaited rank may need this very CPU. */
  private static final IdleStrategy SHARED_CPU = new IdleStrategy(0, 200_000);

  public static IdleStrategy of(int ranks, int cpus) {
    return ranks > cpus ? SHARED_CPU : OWN_CPU;
  }
}
