package dev.muster.fabric.verbs.device;

/**
 * What the data path asks of an adapter: one completion queue, one shared receive queue, and queue
 * pairs. Only the thread that drives the fabric calls, and nothing is allocated.
 */
public interface WorkQueues {
  /** The region of the rank's own {@link dev.muster.fabric.verbs.datapath.RegisteredBuffers}. */
  long ownRegion();

  /** Registers a user's memory, to be filled or else read by a peer. Returns 0 if it cannot be. */
  long register(long address, int length, boolean toFill);

  void deregister(long region);

  int remoteKey(long region);

  void postReceive(long id, long address, int length);

  void postSend(long pair, long id, long address, int length, int immediate);

  void postRead(long pair, long id, long region, long address, int length, long remote, int key);

  /** Stops a queue pair. What is posted to it completes with an error. */
  void moveToErrorState(long pair);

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
