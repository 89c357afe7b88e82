package dev.muster.fabric.verbs.device;

/**
 * What the data path asks of an adapter: one completion queue, one shared receive queue, and queue
 * pairs. Only the thread that drives the fabric calls, and nothing is allocated.
 */
public interface WorkQueues {
  /** The memory region of the rank's own buffers. */
  long ownRegion();

  /**
   * Registers a user's memory, for this adapter to write if {@code toFill}, or else for a peer to
   * read. Returns the region, or 0 if it cannot be registered.
   */
  long register(long address, int length, boolean toFill);

  void deregister(long region);

  int remoteKey(long region);

  void postReceive(long id, long address, int length);

  void postSend(long queuePair, long id, long address, int length, int immediate);

  void postRead(
      long queuePair, long id, long region, long address, int length, long remote, int key);

  /** Stops a queue pair. Everything that is posted to it completes with an error. */
  void moveToErrorState(long queuePair);

  /** Asks for an event at the next completion. */
  void notifyNext();

  /** Takes some completions, and returns how many. The methods below describe each. */
  int poll();

  long id(int completion);

  boolean succeeded(int completion);

  String error(int completion);

  int length(int completion);

  int immediate(int completion);
}
