package dev.muster.fabric.verbs.device;

/** The id of a work request. It is all that a failed completion says about its request. */
public final class WorkRequestId {
  public static final int RECEIVE = 0;
  public static final int SEND = 1;
  public static final int READ = 2;
  public static final int PATH_CHECK = 3;

  private static final int PEER_MASK = (1 << 28) - 1;

  private WorkRequestId() {}

  public static long of(int kind, int peer, int offset) {
    return (long) kind << 60 | (long) peer << 32 | offset;
  }

  public static int kind(long id) {
    return (int) (id >>> 60);
  }

  public static int peer(long id) {
    return (int) (id >>> 32) & PEER_MASK;
  }

  /** The offset of its slot in the rank's registered buffers. */
  public static int offset(long id) {
    return (int) id;
  }
}
