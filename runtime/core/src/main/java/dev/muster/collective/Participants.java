package dev.muster.collective;

/**
 * All the ranks that take part in a collective, and how to address them. For an intercommunicator,
 * these are both groups.
 */
public interface Participants {
  int rank();

  /** The engine's peer for a rank. */
  int peer(int rank);

  /** The envelope under which a rank receives the messages with this tag. */
  long envelope(int rank, int tag);
}
