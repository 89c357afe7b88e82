package dev.muster.diagnosis;

/** Whoever follows a rank's course: its agent, if it has one. */
public interface RankObserver {
  /** Any thread may tell. */
  void send(RankEvent event);

  /** Waits until the observer asks where the rank is, and returns false if it never will. */
  boolean awaitActivityQuery();

  /** Takes no more questions, and ends a wait for one. */
  void stopQueries();
}
