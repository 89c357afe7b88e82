package dev.muster.pointtopoint;

import dev.muster.datatype.packing.PackedData;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.Engine;
import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import java.util.ArrayDeque;
import java.util.function.Function;

/**
 * The buffered sends of a rank, which return at once because they send a copy. The buffer that the
 * program attaches only limits how many bytes may be under way. Each copy is an array of its own,
 * so the space never fragments.
 */
public final class BufferedSends {
  /** {@code MPI_BSEND_OVERHEAD}: what each message takes of the buffer, beside its bytes. */
  public static final int OVERHEAD = 128;

  private static final long DETACHED = -1;

  private record Pending(Operation send, long cost) {}

  private final Engine engine;

  // The engine's guard protects the rest.
  private final ArrayDeque<Pending> pending = new ArrayDeque<>();
  private long capacity = DETACHED;
  private long used;

  public BufferedSends(Engine engine) {
    this.engine = engine;
  }

  public void attach(long bytes) {
    engine.run(
        _ -> {
          if (capacity != DETACHED) {
            throw new CallException(
                ErrorClass.BUFFER, "a buffer is attached already; detach it first");
          }
          capacity = bytes;
        });
  }

  /** Waits until every buffered message has left. */
  public void detach() {
    for (Pending next = engine.get(_ -> pending.pollFirst());
        next != null;
        next = engine.get(_ -> pending.pollFirst())) {
      engine.await(next.send());
      Pending sent = next;
      engine.run(_ -> retire(sent));
    }
    engine.run(_ -> capacity = DETACHED);
  }

  /** Copies a message, and has {@code send} start it from the copy. */
  void send(Memory message, long bytes, Function<Memory, Operation> send) {
    long cost = bytes + OVERHEAD;
    engine.poll();
    engine.run(_ -> reserve(cost));
    Memory copy = Memory.wrap(new byte[(int) bytes]);
    Memory.copy(message, 0, copy, 0, bytes);
    if (!message.isAlive()) {
      engine.run(_ -> used -= cost);
      PackedData.checkAlive("buffer", message);
    }
    Pending started = new Pending(send.apply(copy), cost);
    engine.run(_ -> pending.addLast(started));
  }

  private void reserve(long cost) {
    while (!pending.isEmpty() && pending.getFirst().send().isMet()) {
      retire(pending.removeFirst());
    }
    for (int left = used + cost > capacity ? pending.size() : 0; left > 0; left--) {
      Pending next = pending.removeFirst();
      if (next.send().isMet()) {
        retire(next);
      } else {
        pending.addLast(next);
      }
    }
    if (used + cost > capacity) {
      throw new CallException(
          ErrorClass.BUFFER,
          "the message needs %d bytes of the attached buffer, with BSEND_OVERHEAD, but %s"
              .formatted(
                  cost,
                  capacity == DETACHED
                      ? "there is none; call MPI.attachBuffer first"
                      : "only " + (capacity - used) + " of its " + capacity + " are free"));
    }
    used += cost;
  }

  private void retire(Pending sent) {
    used -= sent.cost();
    sent.send().release();
  }
}
