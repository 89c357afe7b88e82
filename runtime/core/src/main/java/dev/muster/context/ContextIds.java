package dev.muster.context;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Hands out the context ids under which one rank receives. A communicator takes {@link
 * #PER_COMMUNICATOR} consecutive ids. None is ever reused, so a stale message can never match.
 */
public final class ContextIds {
  /** The offset of a communicator's id for point-to-point messages. */
  static final int POINT_TO_POINT = 0;

  /** The offset of its id for collectives. */
  static final int COLLECTIVE = 1;

  /** The offset of a second such pair, for the library's own messages. */
  static final int INTERNAL = 2;

  private static final int PER_COMMUNICATOR = 4;

  /** The first ids of the two predefined communicators. */
  public static final int WORLD = 0;

  public static final int SELF = PER_COMMUNICATOR;

  /** The first id of the communicators with which a rank warms up. */
  public static final int WARM_UP = SELF + PER_COMMUNICATOR;

  /** How many communicators a rank may hold that only the program can free. */
  public static final int MAX_HELD = 1 << 15;

  /** Stands for the id of a rank that holds too many. It tells the others in the usual exchange. */
  private static final int EXHAUSTED = 1;

  private final AtomicInteger held = new AtomicInteger();
  private final AtomicLong next = new AtomicLong(WARM_UP + PER_COMMUNICATOR);

  ContextIds() {}

  /** Counts a communicator that no garbage collector will free, or with -1 the end of one. */
  public void countHeld(int change) {
    held.addAndGet(change);
  }

  /** Fails if the rank that allocated an id can have no more communicators. */
  public static void check(int id) {
    if (id == EXHAUSTED) {
      throw new CallException(
          ErrorClass.OTHER,
          "a rank has "
              + MAX_HELD
              + " communicators, which is the limit; free those that are no longer used");
    }
  }

  /** Turns a hash into the first id of a communicator. {@link #allocate} never returns it. */
  public static int unallocated(int hash) {
    return (hash | Integer.MIN_VALUE) & -PER_COMMUNICATOR;
  }

  /** Whether an id is that of some communicator's point-to-point messages. */
  public static boolean isPointToPoint(int id) {
    return id % PER_COMMUNICATOR == POINT_TO_POINT && id >= 0;
  }

  /** Returns the first id of a new communicator. Any thread may call. See {@link #check}. */
  public int allocate() {
    if (held.get() >= MAX_HELD) {
      return EXHAUSTED;
    }
    long id = next.getAndAdd(PER_COMMUNICATOR);
    if (id > Integer.MAX_VALUE - PER_COMMUNICATOR) {
      throw new CallException(ErrorClass.OTHER, "a rank can make at most 2^29 communicators");
    }
    return (int) id;
  }
}
