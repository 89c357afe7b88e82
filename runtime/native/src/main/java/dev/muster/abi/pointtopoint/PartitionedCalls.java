package dev.muster.abi.pointtopoint;

import dev.muster.abi.argument.Buffers;
import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.communicator.Comm;
import dev.muster.abi.datatype.Datatype;
import dev.muster.abi.request.Request;
import dev.muster.diagnosis.CallException;
import dev.muster.engine.operation.Operation;
import dev.muster.pointtopoint.PartitionedReceive;
import dev.muster.pointtopoint.PartitionedSend;
import java.util.function.Supplier;

/** The calls of partitioned communication. */
public final class PartitionedCalls {
  private PartitionedCalls() {}

  public static Supplier<Operation> psendInit(
      long buf, int partitions, long count, Datatype type, int dest, int tag, Comm comm) {
    return comm.core()
        .pointToPoint()
        .preparePartitionedSend(Buffers.at(buf), partitions, count, type.core, dest, tag);
  }

  public static Supplier<Operation> precvInit(
      long buf, int partitions, long count, Datatype type, int source, int tag, Comm comm) {
    return comm.core()
        .pointToPoint()
        .preparePartitionedReceive(Buffers.at(buf), partitions, count, type.core, source, tag);
  }

  public static void pready(int partition, Request request) {
    preadyRange(partition, partition, request);
  }

  public static void preadyRange(int low, int high, Request request) {
    try {
      PartitionedSend.of(request.state).markReady(low, high);
    } catch (CallException e) {
      throw request.raise(e);
    }
  }

  public static void preadyList(int length, IntegerPointer partitions, Request request) {
    try {
      PartitionedSend.of(request.state).markReady(partitions.ints(length));
    } catch (CallException e) {
      throw request.raise(e);
    }
  }

  public static boolean parrived(int handle, int partition) {
    Request request = Request.of(handle);
    if (request == null) {
      return true;
    }
    try {
      return PartitionedReceive.of(request.state).hasArrived(partition);
    } catch (CallException e) {
      throw request.raise(e);
    }
  }
}
