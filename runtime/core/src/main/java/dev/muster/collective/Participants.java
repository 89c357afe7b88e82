package dev.muster.collective;

/** All ranks of a collective, and how to reach them. */
public interface Participants {
  int rank();

  /** The engine's peer for a rank. */
  int peer(int rank);

  /** The envelope under which a rank receives the messages with this tag. */
  long envelope(int rank, int tag);
}
