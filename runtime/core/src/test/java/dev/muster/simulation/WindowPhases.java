package dev.muster.simulation;

import static dev.muster.datatype.Primitive.LONG;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.group.ProcessGroup;
import dev.muster.memory.Memory;
import dev.muster.rma.LocalBuffer;
import dev.muster.rma.RmaCommunication;
import dev.muster.rma.RmaSynchronization;
import dev.muster.rma.TargetBuffer;
import dev.muster.rma.Window;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Epochs on one window, and a model of all ranks' parts. A part has a block that all add to, a
 * block that each origin has to itself, and a counter that needs the exclusive lock.
 */
final class WindowPhases {
  private static final int BLOCK = 256;

  private final ProgramThread thread;
  private final int counter;
  private final long[][] model;
  private final Memory part;
  private final Window window;
  private final RmaCommunication accesses;
  private final RmaSynchronization epochs;

  WindowPhases(ProgramThread thread) {
    this.thread = thread;
    this.counter = BLOCK * (1 + thread.size);
    this.model = new long[thread.size][counter + 1];
    this.part = Longs.in(thread.storage(), model[thread.me]);
    this.window =
        Window.create(
            thread.rank.engine, thread.comm, () -> Window.Part.of(part, part.size(), Long.BYTES));
    this.accesses = window.communication();
    this.epochs = window.synchronization();
  }

  void runOne() {
    int origin = thread.agreed.nextInt(thread.size);
    int target = thread.agreed.nextInt(thread.size);
    switch (thread.agreedChoice(6)) {
      case 0 -> {
        epochs.fence(true);
        IntStream.range(0, thread.size).forEach(each -> write(each, target));
        epochs.fence(false);
      }
      case 1 -> posted(origin, target);
      case 2 -> increment(target);
      default -> locked(origin, target);
    }
  }

  /** Has the origin put into its own block or add to the common one, and notes it in the model. */
  private void write(int origin, int target) {
    boolean adds = thread.agreed.nextBoolean();
    long[] values = thread.agreed.longs(thread.agreedLength(8)).toArray();
    int start = adds ? 0 : BLOCK * (1 + origin);
    for (int i = 0; i < values.length; i++) {
      model[target][start + i] = values[i] + (adds ? model[target][start + i] : 0);
    }
    if (thread.me == origin) {
      LocalBuffer data = new LocalBuffer(Longs.in(thread.storage(), values), values.length, LONG);
      TargetBuffer place = new TargetBuffer(target, start, values.length, LONG);
      thread.rank.requests.abandon(
          adds ? accesses.accumulate(data, place, PredefinedOp.SUM) : accesses.put(data, place));
    }
  }

  private long[] read(int target, int start, int count) {
    Memory result = Longs.in(thread.storage(), new long[count]);
    thread.rank.requests.await(
        accesses.get(
            new LocalBuffer(result, count, LONG), new TargetBuffer(target, start, count, LONG)));
    return Longs.of(result);
  }

  private void locked(int origin, int target) {
    if (thread.me == origin) {
      epochs.lock(target, thread.own.nextBoolean(), false);
    }
    write(origin, target);
    if (thread.me == origin) {
      int start = BLOCK * (1 + origin);
      epochs.flush(target, false);
      assertArrayEquals(
          Arrays.copyOfRange(model[target], start, start + BLOCK), read(target, start, BLOCK));
      epochs.unlock(target);
    }
  }

  /** Every rank adds one, with a get and a put. */
  private void increment(int target) {
    model[target][counter] += thread.size;
    epochs.lock(target, true, false);
    Memory next = Longs.in(thread.storage(), read(target, counter, 1)[0] + 1);
    accesses.put(new LocalBuffer(next, 1, LONG), new TargetBuffer(target, counter, 1, LONG));
    epochs.unlock(target);
  }

  private void posted(int origin, int target) {
    if (thread.me == target) {
      epochs.post(ProcessGroup.of(origin));
    }
    if (thread.me == origin) {
      epochs.start(ProcessGroup.of(target));
    }
    write(origin, target);
    if (thread.me == origin) {
      epochs.complete();
    }
    if (thread.me == target) {
      epochs.await();
    }
  }

  void free() {
    window.free();
    assertArrayEquals(model[thread.me], Longs.of(part));
  }
}
