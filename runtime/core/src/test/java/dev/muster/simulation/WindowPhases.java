package dev.muster.simulation;

import static dev.muster.datatype.Primitive.LONG;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.muster.comm.Members;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.memory.Memory;
import dev.muster.rma.Accesses;
import dev.muster.rma.Local;
import dev.muster.rma.Synchronisation;
import dev.muster.rma.Target;
import dev.muster.rma.Window;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Epochs on one window, and a model of all ranks' parts. A part has a block that all add to, a
 * block that each origin has to itself, and a counter that needs the exclusive lock.
 */
final class WindowPhases {
  private static final int BLOCK = 256;

  private final Caller caller;
  private final int counter;
  private final long[][] model;
  private final Memory part;
  private final Window window;
  private final Accesses accesses;
  private final Synchronisation epochs;

  WindowPhases(Caller caller) {
    this.caller = caller;
    this.counter = BLOCK * (1 + caller.size);
    this.model = new long[caller.size][counter + 1];
    this.part = Longs.in(caller.storage(), model[caller.me]);
    this.window =
        Window.create(
            caller.rank.engine, caller.comm, () -> Window.Part.of(part, part.size(), Long.BYTES));
    this.accesses = window.accesses();
    this.epochs = window.synchronisation();
  }

  void runOne() {
    int origin = caller.agreed.nextInt(caller.size);
    int target = caller.agreed.nextInt(caller.size);
    switch (caller.agreedChoice(6)) {
      case 0 -> {
        epochs.fence(true);
        IntStream.range(0, caller.size).forEach(each -> write(each, target));
        epochs.fence(false);
      }
      case 1 -> posted(origin, target);
      case 2 -> increment(target);
      default -> locked(origin, target);
    }
  }

  /** Has the origin put into its own block or add to the common one, and notes it in the model. */
  private void write(int origin, int target) {
    boolean adds = caller.agreed.nextBoolean();
    long[] values = caller.agreed.longs(caller.agreedLength(8)).toArray();
    int start = adds ? 0 : BLOCK * (1 + origin);
    for (int i = 0; i < values.length; i++) {
      model[target][start + i] = values[i] + (adds ? model[target][start + i] : 0);
    }
    if (caller.me == origin) {
      Local data = new Local(Longs.in(caller.storage(), values), values.length, LONG);
      Target place = new Target(target, start, values.length, LONG);
      caller.rank.requests.abandon(
          adds ? accesses.accumulate(data, place, PredefinedOp.SUM) : accesses.put(data, place));
    }
  }

  private long[] read(int target, int start, int count) {
    Memory result = Longs.in(caller.storage(), new long[count]);
    caller.rank.requests.await(
        accesses.get(new Local(result, count, LONG), new Target(target, start, count, LONG)));
    return Longs.of(result);
  }

  private void locked(int origin, int target) {
    if (caller.me == origin) {
      epochs.lock(target, caller.own.nextBoolean(), false);
    }
    write(origin, target);
    if (caller.me == origin) {
      int start = BLOCK * (1 + origin);
      epochs.flush(target, false);
      assertArrayEquals(
          Arrays.copyOfRange(model[target], start, start + BLOCK), read(target, start, BLOCK));
      epochs.unlock(target);
    }
  }

  /** Every rank adds one, with a get and a put. */
  private void increment(int target) {
    model[target][counter] += caller.size;
    epochs.lock(target, true, false);
    Memory next = Longs.in(caller.storage(), read(target, counter, 1)[0] + 1);
    accesses.put(new Local(next, 1, LONG), new Target(target, counter, 1, LONG));
    epochs.unlock(target);
  }

  private void posted(int origin, int target) {
    if (caller.me == target) {
      epochs.post(Members.of(origin));
    }
    if (caller.me == origin) {
      epochs.start(Members.of(target));
    }
    write(origin, target);
    if (caller.me == origin) {
      epochs.complete();
    }
    if (caller.me == target) {
      epochs.await();
    }
  }

  void free() {
    window.free();
    assertArrayEquals(model[caller.me], Longs.of(part));
  }
}
