package dev.muster.abi.collective;

import dev.muster.abi.argument.Buffers;
import dev.muster.abi.argument.Pointers;
import dev.muster.communicator.Communicator;
import dev.muster.context.CollectiveMode;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.packing.Packing;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.memory.Memory;
import java.util.Arrays;

/**
 * MPICH's operation MPIX_EQUAL. Its result is one int, which says whether all ranks' data agree.
 */
final class EqualReduction {
  private EqualReduction() {}

  static CallException misused() {
    return new CallException(
        ErrorClass.OP,
        "MPIX_EQUAL is only for MPI_Reduce and MPI_Allreduce, on an intracommunicator");
  }

  /** The data agree if each bit that any rank has is one that all have. */
  static Operation run(
      long sendbuf,
      long recvbuf,
      long count,
      Type type,
      int root,
      Communicator comm,
      CollectiveMode mode) {
    if (mode != CollectiveMode.BLOCKING || comm.isInter()) {
      throw misused();
    }
    if (root < 0 || root >= comm.size()) {
      throw new CallException(ErrorClass.ROOT, "root " + root + " is no rank of the communicator");
    }
    byte[] any = new byte[Packing.size(count, type)];
    Memory data = Buffers.at(sendbuf == Buffers.IN_PLACE ? recvbuf : sendbuf);
    Packing.pack(data, count, type, Memory.wrap(any), 0);
    byte[] all = any.clone();
    combine(any, PredefinedOp.BOR, comm);
    combine(all, PredefinedOp.BAND, comm);
    if (root == comm.rank()) {
      Pointers.setInt(Pointers.checked(recvbuf, "recvbuf"), Arrays.equals(any, all) ? 1 : 0);
    }
    return Operation.DONE;
  }

  private static void combine(byte[] bytes, PredefinedOp op, Communicator comm) {
    Memory inPlace = Memory.wrap(bytes);
    var _ = comm.collectives().allReduce(inPlace, inPlace, bytes.length, Primitive.BYTE, op);
  }
}
