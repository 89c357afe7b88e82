package dev.muster.diagnosis;

/** Receives a rank's events. This is the rank's agent, if it has one. */
public interface RankObserver {
  /** Any thread may call this. */
  void send(RankEvent event);

  /** Waits until the observer asks where the rank is, and returns false if it never will. */
  boolean awaitActivityQuery();

  /** Accepts no more queries, and ends a wait for one. */
  void stopQueries();
}
