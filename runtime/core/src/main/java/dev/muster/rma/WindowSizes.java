package dev.muster.rma;

import dev.muster.communicator.Communicator;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.packing.PackedData;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.memory.Memory;

/** The size and unit of every rank's window, with which an origin checks its own accesses. */
final class WindowSizes {
  /** Each rank's size and unit, in bytes. A unit of 0 marks a rank whose arguments were wrong. */
  private final long[] table;

  private WindowSizes(long[] table) {
    this.table = table;
  }

  /** Tells every rank the size and unit of every other. This call is collective. */
  static WindowSizes exchange(Communicator comm, long bytes, long unit) {
    long[] table = new long[2 * comm.size()];
    table[2 * comm.rank()] = bytes;
    table[2 * comm.rank() + 1] = unit;
    Memory memory = Memory.wrap(table);
    comm.collectives().allReduce(memory, memory, table.length, Primitive.LONG, PredefinedOp.SUM);
    return new WindowSizes(table);
  }

  void requireAllValid() {
    for (int rank = 0; rank < table.length / 2; rank++) {
      if (unit(rank) == 0) {
        throw new CallException(
            ErrorClass.WIN, "no window was made, as rank " + rank + " gave a wrong argument");
      }
    }
  }

  long bytes(int rank) {
    return table[2 * rank];
  }

  long unit(int rank) {
    return table[2 * rank + 1];
  }

  /** The target's displacement in bytes, if its elements lie within its window. */
  long locate(TargetBuffer target) {
    long size = bytes(target.rank());
    long unit = unit(target.rank());
    long offset = target.displacement() * unit;
    if (target.displacement() > Long.MAX_VALUE / unit
        || !PackedData.fits(size, offset, target.count(), target.type())) {
      throw new CallException(
          ErrorClass.RMA_RANGE,
          ("targetDisp %d with targetCount %d of %s is outside the window of rank %d, which has %d"
                  + " bytes in units of %d")
              .formatted(
                  target.displacement(), target.count(), target.type(), target.rank(), size, unit));
    }
    return offset;
  }
}
