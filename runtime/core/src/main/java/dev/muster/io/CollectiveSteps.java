package dev.muster.io;

import static java.util.Objects.requireNonNull;

import dev.muster.communicator.Communicator;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;
import java.nio.ByteBuffer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Makes a collective call fail on every rank if it fails on one, so that none is left waiting. */
record CollectiveSteps(Communicator comm, String host) {
  /** Does each rank's work. If any fails, all throw the error of the lowest that did. */
  <T> T get(Supplier<T> work) {
    T result = null;
    CallException failure = null;
    try {
      result = work.get();
    } catch (CallException e) {
      failure = e;
    }
    long first = minima(failure == null ? comm.size() : comm.rank())[0];
    if (first < comm.size()) {
      CallException own = failure;
      comm.fromRoot(
          (int) first,
          () -> {
            throw attributed(requireNonNull(own));
          });
    }
    return requireNonNull(result);
  }

  void run(Runnable work) {
    get(
        () -> {
          work.run();
          return true;
        });
  }

  /** Runs some work on rank 0 alone, and gives every rank its result or its error. */
  long fromRankZero(LongSupplier work) {
    byte[] result =
        comm.fromRoot(0, () -> ByteBuffer.allocate(Long.BYTES).putLong(work.getAsLong()).array());
    return ByteBuffer.wrap(result).getLong();
  }

  void onRankZero(Runnable work) {
    fromRankZero(
        () -> {
          work.run();
          return 0;
        });
  }

  /** Refuses an argument that differs between the ranks. */
  void requireSame(String name, long value, ErrorClass error) {
    long[] bounds = minima(value, ~value);
    if (bounds[0] != ~bounds[1]) {
      throw new CallException(
          error,
          "%s must be the same on all ranks, but is %d on one and %d on another"
              .formatted(name, bounds[0], ~bounds[1]));
    }
  }

  /** Replaces each value by its minimum over the ranks. */
  long[] minima(long... values) {
    Memory memory = Memory.wrap(values);
    comm.collectives().allReduce(memory, memory, values.length, Primitive.LONG, PredefinedOp.MIN);
    return values;
  }

  /** The sum of the lower ranks' values. */
  long sumBefore(long value) {
    long[] sum = {value};
    Memory memory = Memory.wrap(sum);
    comm.collectives().scan(memory, memory, 1, Primitive.LONG, PredefinedOp.SUM, false);
    return sum[0] - value;
  }

  private CallException attributed(CallException error) {
    return comm.size() == 1
        ? error
        : new CallException(
            error.errorClass(), "rank " + comm.rank() + " on " + host + ": " + error.getMessage());
  }
}
