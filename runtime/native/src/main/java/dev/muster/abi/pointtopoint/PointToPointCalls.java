package dev.muster.abi.pointtopoint;

import static dev.muster.abi.constant.Constants.MPI_MESSAGE_NO_PROC;

import dev.muster.abi.argument.Buffers;
import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.communicator.Comm;
import dev.muster.abi.datatype.Datatype;
import dev.muster.abi.process.ThisRank;
import dev.muster.abi.request.Request;
import dev.muster.abi.request.RequestCalls;
import dev.muster.abi.request.StatusPointer;
import dev.muster.datatype.DerivedType;
import dev.muster.datatype.Primitive;
import dev.muster.engine.operation.Operation;
import dev.muster.pointtopoint.MatchedMessage;
import dev.muster.pointtopoint.SendMode;
import java.util.function.Supplier;

/** The calls that send, receive and probe for messages. */
public final class PointToPointCalls {
  public static final SendMode STANDARD = SendMode.STANDARD;
  public static final SendMode SYNCHRONOUS = SendMode.SYNCHRONOUS;
  public static final SendMode BUFFERED = SendMode.BUFFERED;

  private PointToPointCalls() {}

  public static void send(long buf, long count, Datatype type, int dest, int tag, Comm comm) {
    comm.core().pointToPoint().send(Buffers.at(buf), count, type.core, dest, tag, false);
  }

  public static void sendIn(
      SendMode mode, long buf, long count, Datatype type, int dest, int tag, Comm comm) {
    ThisRank.core().requests().await(start(mode, buf, count, type, dest, tag, comm));
  }

  public static Operation isend(long buf, long count, Datatype type, int dest, int tag, Comm comm) {
    return comm.core()
        .pointToPoint()
        .startSend(Buffers.at(buf), count, type.core, dest, tag, false);
  }

  public static Operation start(
      SendMode mode, long buf, long count, Datatype type, int dest, int tag, Comm comm) {
    return prepare(mode, buf, count, type, dest, tag, comm).get();
  }

  public static Supplier<Operation> prepare(
      SendMode mode, long buf, long count, Datatype type, int dest, int tag, Comm comm) {
    return comm.core()
        .pointToPoint()
        .prepareSend(Buffers.at(buf), count, type.core, dest, tag, mode);
  }

  public static void recv(
      long buf, long count, Datatype type, int source, int tag, Comm comm, StatusPointer status) {
    if (type.core instanceof DerivedType) {
      ThisRank.core().requests().await(irecv(buf, count, type, source, tag, comm), status);
    } else {
      comm.core().pointToPoint().receive(Buffers.at(buf), count, type.core, source, tag, status);
    }
  }

  public static Operation irecv(
      long buf, long count, Datatype type, int source, int tag, Comm comm) {
    Operation receive =
        comm.core().pointToPoint().startReceive(Buffers.at(buf), count, type.core, source, tag);
    return type.core instanceof Primitive
        ? receive
        : ScatteredReceive.ifGaps(receive, count, type.core);
  }

  public static Supplier<Operation> recvInit(
      long buf, long count, Datatype type, int source, int tag, Comm comm) {
    Supplier<Operation> starter =
        comm.core().pointToPoint().prepareReceive(Buffers.at(buf), count, type.core, source, tag);
    return type.core instanceof Primitive
        ? starter
        : () -> ScatteredReceive.ifGaps(starter.get(), count, type.core);
  }

  public static void sendrecv(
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
      StatusPointer status) {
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

  public static void sendrecvReplace(
      long buf,
      long count,
      Datatype type,
      int dest,
      int sendtag,
      int source,
      int tag,
      Comm comm,
      StatusPointer status) {
    comm.core()
        .pointToPoint()
        .sendReceiveReplace(Buffers.at(buf), count, type.core, dest, sendtag, source, tag, status);
  }

  public static Operation isendrecv(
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
      Comm comm) {
    return comm.core()
        .pointToPoint()
        .startSendReceive(
            Buffers.at(sendbuf),
            sendcount,
            sendtype.core,
            dest,
            sendtag,
            Buffers.at(buf),
            count,
            type.core,
            source,
            tag);
  }

  public static Operation isendrecvReplace(
      long buf, long count, Datatype type, int dest, int sendtag, int source, int tag, Comm comm) {
    return comm.core()
        .pointToPoint()
        .startSendReceiveReplace(Buffers.at(buf), count, type.core, dest, sendtag, source, tag);
  }

  public static void probe(int source, int tag, Comm comm, StatusPointer status) {
    comm.core().pointToPoint().probe(source, tag, status);
  }

  public static void iprobe(
      int source, int tag, Comm comm, IntegerPointer flag, StatusPointer status) {
    flag.set(comm.core().pointToPoint().tryProbe(source, tag, status) != null);
  }

  public static void mprobe(
      int source, int tag, Comm comm, IntegerPointer message, StatusPointer status) {
    describe(comm.core().pointToPoint().matchingProbe(source, tag), comm, message, status);
  }

  public static void improbe(
      int source,
      int tag,
      Comm comm,
      IntegerPointer flag,
      IntegerPointer message,
      StatusPointer status) {
    MatchedMessage matched = comm.core().pointToPoint().tryMatchingProbe(source, tag);
    flag.set(matched != null);
    if (matched != null) {
      describe(matched, comm, message, status);
    }
  }

  private static void describe(
      MatchedMessage matched, Comm comm, IntegerPointer message, StatusPointer status) {
    matched.status(status);
    message.set(
        matched.isFromProcNull()
            ? MPI_MESSAGE_NO_PROC
            : Message.HANDLES.export(new Message(matched, comm)));
  }

  public static void mrecv(
      long buf, long count, Datatype type, IntegerPointer message, StatusPointer status) {
    RequestCalls.complete(imrecv(buf, count, type, message), status);
  }

  public static Request imrecv(long buf, long count, Datatype type, IntegerPointer handle) {
    Message message = Message.HANDLES.get(handle.getInt(0));
    Request request =
        new Request(message.core.startReceive(Buffers.at(buf), count, type.core), message.comm);
    Message.HANDLES.release(message, handle, 0);
    return request;
  }
}
