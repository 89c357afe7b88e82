package dev.muster.fabric;

/**
 * What an idle rank sleeps on. Every fabric rings it to wake the rank. The sleeper arms it, looks
 * for work once more, and only then sleeps, so that no wake-up is lost.
 */
public interface Doorbell {
  long FOREVER = Long.MAX_VALUE;

  void arm();

  /** Returns once the bell has been rung since it was armed, after a time, or spuriously. */
  void sleep(long maxNanos);

  void disarm();

  /** Wakes the sleeper, if there is one. Any thread may ring. */
  void ring();
}
