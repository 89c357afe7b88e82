package dev.muster.abi;

import static dev.muster.abi.Abi.MPI_BSEND_OVERHEAD;
import static dev.muster.abi.Abi.MPI_MESSAGE_NO_PROC;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.Operation;
import dev.muster.pointtopoint.BufferedSends;
import dev.muster.pointtopoint.MatchedMessage;
import dev.muster.pointtopoint.SendMode;
import java.util.function.Supplier;

/** Sends, receives and probes. */
final class PointToPointCalls {
  static final SendMode STANDARD = SendMode.STANDARD;
  static final SendMode SYNCHRONOUS = SendMode.SYNCHRONOUS;
  static final SendMode BUFFERED = SendMode.BUFFERED;

  private static volatile long attached;
  private static volatile long attachedBytes;

  private PointToPointCalls() {}

  static void send(long buf, long count, Datatype type, int dest, int tag, Comm comm) {
    comm.core().pointToPoint().send(Buffers.at(buf), count, type.core, dest, tag, false);
  }

  static void sendIn(
      SendMode mode, long buf, long count, Datatype type, int dest, int tag, Comm comm) {
    Session.rank().requests().await(start(mode, buf, count, type, dest, tag, comm));
  }

  static Operation isend(long buf, long count, Datatype type, int dest, int tag, Comm comm) {
    return comm.core()
        .pointToPoint()
        .startSend(Buffers.at(buf), count, type.core, dest, tag, false);
  }

  static Operation start(
      SendMode mode, long buf, long count, Datatype type, int dest, int tag, Comm comm) {
    return prepare(mode, buf, count, type, dest, tag, comm).get();
  }

  static Supplier<Operation> prepare(
      SendMode mode, long buf, long count, Datatype type, int dest, int tag, Comm comm) {
    return comm.core()
        .pointToPoint()
        .prepareSend(Buffers.at(buf), count, type.core, dest, tag, mode);
  }

  static void recv(
      long buf, long count, Datatype type, int source, int tag, Comm comm, Status status) {
    comm.core().pointToPoint().receive(Buffers.at(buf), count, type.core, source, tag, status);
  }

  static Operation irecv(long buf, long count, Datatype type, int source, int tag, Comm comm) {
    return comm.core().pointToPoint().startReceive(Buffers.at(buf), count, type.core, source, tag);
  }

  static Supplier<Operation> recvInit(
      long buf, long count, Datatype type, int source, int tag, Comm comm) {
    return comm.core()
        .pointToPoint()
        .prepareReceive(Buffers.at(buf), count, type.core, source, tag);
  }

  static void sendrecv(
      long sendbuf,
      long sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      long buf,
      long count,
      Datatype type,
      int source,
      int tag,
      Comm comm,
      Status status) {
    comm.core()
        .pointToPoint()
        .sendReceive(
            Buffers.at(sendbuf),
            sendcount,
            sendtype.core,
            dest,
            sendtag,
            Buffers.at(buf),
            count,
            type.core,
            source,
            tag,
            status);
  }

  static void sendrecvReplace(
      long buf,
      long count,
      Datatype type,
      int dest,
      int sendtag,
      int source,
      int tag,
      Comm comm,
      Status status) {
    comm.core()
        .pointToPoint()
        .sendReceiveReplace(Buffers.at(buf), count, type.core, dest, sendtag, source, tag, status);
  }

  static void probe(int source, int tag, Comm comm, Status status) {
    comm.core().pointToPoint().probe(source, tag, status);
  }

  static void iprobe(int source, int tag, Comm comm, Numbers flag, Status status) {
    flag.set(comm.core().pointToPoint().tryProbe(source, tag, status) != null);
  }

  static void mprobe(int source, int tag, Comm comm, Numbers message, Status status) {
    describe(comm.core().pointToPoint().matchingProbe(source, tag), comm, message, status);
  }

  static void improbe(
      int source, int tag, Comm comm, Numbers flag, Numbers message, Status status) {
    MatchedMessage claim = comm.core().pointToPoint().tryMatchingProbe(source, tag);
    flag.set(claim != null);
    if (claim != null) {
      describe(claim, comm, message, status);
    }
  }

  private static void describe(MatchedMessage claim, Comm comm, Numbers message, Status status) {
    claim.status(status);
    message.set(
        claim.isFromProcNull()
            ? MPI_MESSAGE_NO_PROC
            : Message.HANDLES.export(new Message(claim, comm)));
  }

  static void mrecv(long buf, long count, Datatype type, Numbers message, Status status) {
    RequestCalls.complete(imrecv(buf, count, type, message), status);
  }

  static Request imrecv(long buf, long count, Datatype type, Numbers handle) {
    Message message = Message.HANDLES.get(handle.getInt(0));
    Request request =
        new Request(message.claim.startReceive(Buffers.at(buf), count, type.core), message.comm);
    Message.HANDLES.release(message, handle, 0);
    return request;
  }

  static void bufferAttach(long buffer, long size) {
    if (size < 0) {
      throw new CallException(ErrorClass.ARG, "size " + size + " is negative");
    }
    // The program has reckoned with the ABI's overhead, which is less than the core's.
    long room = size + size / MPI_BSEND_OVERHEAD * (BufferedSends.OVERHEAD - MPI_BSEND_OVERHEAD);
    Session.rank().bufferedSends().attach(room);
    attached = buffer;
    attachedBytes = size;
  }

  static long bufferDetach(Numbers buffer) {
    Session.rank().bufferedSends().detach();
    long size = attachedBytes;
    buffer.set(attached);
    attached = 0;
    attachedBytes = 0;
    return size;
  }
}
