package dev.muster.engine.protocol;

import dev.muster.fabric.PrivateRings;
import dev.muster.memory.RawMemory;
import java.lang.foreign.Arena;
import org.jspecify.annotations.Nullable;

/**
 * Lets native code exchange eager messages with one peer, through a {@code struct peer} of
 * short_messages.h. That code spends credit that is lent to it, and adds up the credit that it
 * owes.
 */
final class NativePeer {
  private static final int ID = 0;
  private static final int OUT = 8;
  private static final int IN = 16;
  private static final int POOL_BYTES = 24;
  private static final int SENDER_BITS = 32;
  private static final int IS_SLEEPING = 40;
  private static final int ROOM_WANTED = 48;
  private static final int CREDIT = 56;
  private static final int CREDIT_OWED = 64;
  private static final int MOST_CREDIT_OWED = 72;
  private static final int BYTES = 96;

  /**
   * Native code comes back once it has spent or owes this much, and other peers then get a turn.
   */
  private static final long MAX_CREDIT = 1 << 20;

  private final PeerState peer;

  /** Native code keeps the address for as long as the process runs. */
  final long address = Arena.global().allocate(BYTES, Long.BYTES).address();

  private @Nullable Runnable wakeSenders;

  NativePeer(PeerState peer, long creditBatch) {
    this.peer = peer;
    RawMemory.setLong(address + ID, peer.id);
    RawMemory.setLong(address + MOST_CREDIT_OWED, Math.min(creditBatch / 8, MAX_CREDIT));
  }

  static int id(long address) {
    return (int) RawMemory.getLong(address + ID);
  }

  static boolean hasRing(long address, boolean outgoing) {
    return address != 0 && RawMemory.getLong(address + (outgoing ? OUT : IN)) != 0;
  }

  /** Shows native code the rings, and lends it credit. */
  void lend(PrivateRings rings) {
    RawMemory.setLong(address + OUT, rings.out());
    RawMemory.setLong(address + IN, rings.in());
    RawMemory.setLong(address + POOL_BYTES, rings.poolBytes());
    RawMemory.setLong(address + SENDER_BITS, rings.senderBits());
    RawMemory.setLong(address + IS_SLEEPING, rings.isSleeping());
    RawMemory.setLong(address + ROOM_WANTED, rings.roomWanted());
    wakeSenders = rings.wakeSenders();
    takeCreditBack();
    long lent = Math.min(peer.credit / 2, MAX_CREDIT);
    peer.credit -= lent;
    RawMemory.setLong(address + CREDIT, lent);
  }

  void takeCreditBack() {
    peer.credit += take(CREDIT);
  }

  /** Does what is left to do for the messages that native code has received. */
  void settle(IncomingMessages incoming) {
    incoming.owe(peer, take(CREDIT_OWED));
    if (wakeSenders != null) {
      wakeSenders.run();
    }
  }

  private long take(int member) {
    long value = RawMemory.getLong(address + member);
    RawMemory.setLong(address + member, 0);
    return value;
  }
}
