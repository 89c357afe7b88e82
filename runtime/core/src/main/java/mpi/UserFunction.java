package mpi;

import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.reduction.UserOp;
import dev.muster.memory.Memory;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/**
 * The function of an {@link Op}. Override one of the three methods to set {@code inOut[i] = in[i]
 * op inOut[i]}, where {@code in} comes from the lower ranks. A long vector arrives in several
 * calls, on any thread that is in MPI. The function must not communicate.
 */
public abstract class UserFunction {
  /** Creates a function. */
  public UserFunction() {}

  /**
   * Combines arrays of the datatype's base type, such as {@code double[]}, in which each of the
   * {@code count} elements takes {@link Datatype#getExtent} places.
   */
  public void call(Object inVec, Object inOutVec, int count, Datatype datatype) {
    throw new UnsupportedOperationException(
        getClass().getName() + " overrides no call method that fits " + datatype);
  }

  /**
   * Combines direct buffers in the host's byte order, which are valid until it returns. Unless it
   * is overridden, it copies them to arrays for the other method.
   */
  public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype) {
    Primitive base = datatype.evenIfFreed().base();
    Object inVec = base.element().newArray(Math.ceilDiv(in.capacity(), base.size()));
    Object inOutVec = base.element().newArray(Math.ceilDiv(inOut.capacity(), base.size()));
    Memory.copy(Memory.wrap(in), 0, Memory.wrap(inVec), 0, in.capacity());
    Memory.copy(Memory.wrap(inOut), 0, Memory.wrap(inOutVec), 0, inOut.capacity());
    call(inVec, inOutVec, count, datatype);
    Memory.copy(Memory.wrap(inOutVec), 0, Memory.wrap(inOut), 0, inOut.capacity());
  }

  /**
   * Combines native segments, which are valid until it returns. It suits any datatype. Unless it is
   * overridden, it passes the segments as buffers to the other method.
   *
   * @param origin the offset from which the datatype's displacements count. It is 0, unless some of
   *     them are negative.
   */
  public void call(
      MemorySegment in, MemorySegment inOut, long origin, int count, Datatype datatype) {
    Type type = datatype.evenIfFreed();
    call(UserOp.buffer(in, origin, type), UserOp.buffer(inOut, origin, type), count, datatype);
  }
}
