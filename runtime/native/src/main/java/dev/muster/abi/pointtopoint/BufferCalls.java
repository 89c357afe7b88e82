package dev.muster.abi.pointtopoint;

import dev.muster.abi.argument.Buffers;
import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.communicator.Comm;
import dev.muster.abi.constant.ProgramAbi;
import dev.muster.abi.process.ThisRank;
import dev.muster.abi.session.Session;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.pointtopoint.BufferedSends;

/** The calls on the buffers for buffered sends: the process's, a communicator's and a session's. */
public final class BufferCalls {
  /** A buffer as the program gave it. */
  private record Attached(long address, long size) {}

  /** The least {@code MPI_BSEND_OVERHEAD} that a program may have been built with: Intel MPI's. */
  private static final int LEAST_OVERHEAD = 88;

  private BufferCalls() {}

  public static void bufferAttach(long buffer, long size) {
    attach(ThisRank.core().bufferedSends(), buffer, size);
  }

  public static void bufferDetach(IntegerPointer buffer, IntegerPointer size) {
    detach(ThisRank.core().bufferedSends(), buffer, size);
  }

  public static void bufferFlush() {
    ThisRank.core().bufferedSends().flush();
  }

  public static Operation bufferIflush() {
    return ThisRank.core().bufferedSends().startFlush();
  }

  public static void commAttachBuffer(Comm comm, long buffer, long size) {
    attach(of(comm), buffer, size);
  }

  public static void commDetachBuffer(Comm comm, IntegerPointer buffer, IntegerPointer size) {
    detach(of(comm), buffer, size);
  }

  public static void commFlushBuffer(Comm comm) {
    of(comm).flush();
  }

  public static Operation commIflushBuffer(Comm comm) {
    return of(comm).startFlush();
  }

  public static void sessionAttachBuffer(Session session, long buffer, long size) {
    attach(session.core().bufferedSends(), buffer, size);
  }

  public static void sessionDetachBuffer(
      Session session, IntegerPointer buffer, IntegerPointer size) {
    detach(session.core().bufferedSends(), buffer, size);
  }

  public static void sessionFlushBuffer(Session session) {
    session.core().bufferedSends().flush();
  }

  public static Operation sessionIflushBuffer(Session session) {
    return session.core().bufferedSends().startFlush();
  }

  private static BufferedSends of(Comm comm) {
    return comm.core().pointToPoint().bufferedSends();
  }

  private static void attach(BufferedSends sends, long buffer, long size) {
    boolean automatic = buffer == ProgramAbi.BUFFER_AUTOMATIC;
    if (size < 0 && !automatic) {
      throw new CallException(ErrorClass.ARG, "size " + size + " is negative");
    }
    if (sends.isAttached()) { // MPICH's class is not the core's
      throw new CallException(ErrorClass.OTHER, "a buffer is attached already; detach it first");
    }
    if (automatic) {
      sends.attach(BufferedSends.AUTOMATIC, new Attached(buffer, 0));
      return;
    }
    // The program allowed for the ABI's overhead per message, which may be less than the core's.
    long more = size / LEAST_OVERHEAD * (BufferedSends.OVERHEAD - LEAST_OVERHEAD);
    sends.attach(
        size + Math.min(more, Long.MAX_VALUE - size), new Attached(Buffers.start(buffer), size));
  }

  private static void detach(BufferedSends sends, IntegerPointer buffer, IntegerPointer size) {
    Attached detached = sends.detach() instanceof Attached was ? was : new Attached(0, 0);
    buffer.set(detached.address());
    size.setCount(detached.size());
  }
}
