package dev.muster.launcher.protocol;

/** A message in which an agent speaks for one of its own ranks. */
public interface RankMessage {
  int rank();
}
