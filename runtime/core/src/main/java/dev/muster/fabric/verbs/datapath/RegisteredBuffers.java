package dev.muster.fabric.verbs.datapath;

import static dev.muster.fabric.verbs.device.PinBudget.SLOT_BYTES;

import dev.muster.fabric.verbs.device.PinBudget;
import dev.muster.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.Set;

/**
 * A rank's registered memory, which all its connections share. Long messages have a pool for each
 * direction: chunks that wait for another rank to read them must never keep this rank from reading.
 */
public final class RegisteredBuffers {
  static final int NONE = -1;

  /**
   * A pool of equal buffers, identified by their offsets. The last one given back is taken first,
   * as it is still in the cache.
   */
  static final class Pool {
    final int bytes;

    private final int[] free;
    private int count;

    /** Kept only while assertions are on. */
    private final Set<Integer> taken = new HashSet<>();

    private Pool(int start, int buffers, int bytes) {
      this.bytes = bytes;
      this.free = new int[buffers];
      for (int i = buffers - 1; i >= 0; i--) {
        free[count++] = start + i * bytes;
      }
    }

    boolean isEmpty() {
      return count == 0;
    }

    int take() {
      assert count > 0 && taken.add(free[count - 1]) : "the buffer has two owners";
      return free[--count];
    }

    void giveBack(int offset) {
      assert taken.remove(offset) : "the buffer has been given back already";
      free[count++] = offset;
    }
  }

  final MemorySegment segment;
  final Memory memory;
  final PinBudget budget;
  final Pool receiveSlots;
  final Pool sendSlots;
  final Pool outgoingChunks;
  final Pool incomingChunks;

  /** How many more pieces of users' buffers may be registered. */
  int userRegionsLeft;

  public RegisteredBuffers(MemorySegment segment, PinBudget budget) {
    this.segment = segment;
    this.memory = Memory.of(segment);
    this.budget = budget;
    int sends = budget.receiveSlots() * SLOT_BYTES;
    int outgoing = sends + budget.sendSlots() * SLOT_BYTES;
    int incoming = outgoing + budget.chunks() * budget.chunkBytes();
    this.receiveSlots = new Pool(0, budget.receiveSlots(), SLOT_BYTES);
    this.sendSlots = new Pool(sends, budget.sendSlots(), SLOT_BYTES);
    this.outgoingChunks = new Pool(outgoing, budget.chunks(), budget.chunkBytes());
    this.incomingChunks = new Pool(incoming, budget.chunks(), budget.chunkBytes());
    this.userRegionsLeft = budget.userRegions();
  }

  long address(int offset) {
    return segment.address() + offset;
  }
}
